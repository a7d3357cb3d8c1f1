package render

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Arrange groups a report's problems, worst first. The checks give the titles of their findings.
func Arrange(r *report.Report, checks []check.Description) Review {
	checks = verdict.DescribeChecks(r, checks)
	groups, all := []Group{}, verdict.Problems(r, checks)
	claims := claimsOfProblems(r, all)
	for problems := range byKind(all) {
		groups, claims = append(groups, groupOf(problems, claims, checks)), claims[len(problems):]
	}
	if i := slices.IndexFunc(groups, func(g Group) bool { return g.ID == policy.Uncovered && g.Level == verdict.LevelReservation }); i >= 0 &&
		slices.ContainsFunc(r.Claims, func(c report.Claim) bool { return c.Status != report.Opaque }) {
		groups[i].Remedy = unlistedRemedy
	}
	review := Review{Verdict: r.Verdict, Meaning: meaningOf(r, groups), Headline: r.Headline, Caveat: r.Caveat,
		Tally: claimTally(r), Coverage: coverage(r), Groups: groups, Chains: chains(r), Notes: append(notes(r), buildSources(r)...), Missing: missingPaths(r)}
	if verdict.LeadsWithFigures(r) {
		review.leadWithFigures()
	} else if r.Figures != nil {
		review.Figures = figureTally(*r.Figures)
	}
	return review
}

// leadWithFigures rearranges the review of a bundle in which no file is covered. Figures that differ move to the
// top. The list of uncovered files is folded, since it would name every file.
func (r *Review) leadWithFigures() {
	leads := func(g Group) bool {
		return g.Level == verdict.LevelFailure || g.Level == verdict.LevelWarning && verdict.IsFigureCheck(g.ID)
	}
	slices.SortStableFunc(r.Groups, func(a, b Group) int { return trueFirst(leads(a), leads(b)) })
	for i, g := range r.Groups {
		r.Groups[i].IsFolded = g.ID == policy.Uncovered
	}
}

// byKind yields each run of problems with one ID and level.
func byKind(problems []verdict.Problem) iter.Seq[[]verdict.Problem] {
	return func(yield func([]verdict.Problem) bool) {
		for start, end := 0, 0; start < len(problems); start = end {
			for end < len(problems) && problems[end].ID == problems[start].ID && problems[end].Level == problems[start].Level {
				end++
			}
			if !yield(problems[start:end]) {
				return
			}
		}
	}
}

func groupOf(problems []verdict.Problem, claims []*report.Claim, checks []check.Description) Group {
	g, subjects := Group{ID: problems[0].ID, Level: problems[0].Level, Items: make([]Item, len(problems))}, map[string]bool{}
	for i, p := range problems {
		item := Item{File: p.File, Line: p.Line, Message: p.Message, About: p.About, History: claimHistory(claims[i]), countedAs: p.Subject}
		if p.IsClaim {
			item.Subject = p.Subject
		}
		if p.Level == verdict.LevelReservation {
			item.Allowance = allowanceFor(p, claims[i])
		}
		g.Items[i], subjects[p.Subject] = item, true
	}
	if listsFiles(g.ID) {
		g.Items = dataFirst(g.Items)
	}
	if t, isTopic := topics[g.ID]; isTopic {
		g.Title, g.Remedy = phrase.Count(len(subjects), t.one, t.many), t.remedy
	} else {
		c := checkOf(g.ID, checks)
		g.Title, g.Remedy = c.Title+" ("+phrase.Number(len(problems))+")", c.Remedy
	}
	if g.Level == verdict.LevelAllowed {
		g.Remedy = "You have accepted this, so it does not affect the verdict."
	}
	return g
}

// literalGlob escapes what a glob or a list of allowances would read as its own.
var literalGlob = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, "!", `\!`, ",", "{\\,}")

// allowanceFor gives "" for a reservation that is about no path.
func allowanceFor(p verdict.Problem, c *report.Claim) string {
	file := p.File
	if c != nil {
		file = cmp.Or(c.Target, c.Wanted, c.Namesake)
	}
	if file == "" {
		return ""
	}
	if !strings.Contains(file, "/") { // a bare name would stand for its namesakes in every folder
		file = "./" + file
	}
	return p.ID + "=" + literalGlob.Replace(file)
}

func checkOf(id string, checks []check.Description) check.Description {
	return checks[slices.IndexFunc(checks, func(c check.Description) bool { return c.ID == id })]
}

func notes(r *report.Report) []string {
	notes := append([]string{}, r.Narrowed...)
	for _, s := range r.Signatures {
		if s.Status == report.Trusted && s.Message != "" {
			notes = append(notes, s.Source+": "+s.Message+".")
		}
	}
	for _, a := range r.Archives {
		if a.Verdict == report.Unproven {
			notes = append(notes, "The files inside "+a.Path+" have no checksums of their own that hold.")
		} else if a.Headline != "" && a.Verdict != report.Fail {
			notes = append(notes, "The content of "+a.Path+", verified by itself, gets the verdict "+string(a.Verdict)+": "+a.Headline)
		}
	}
	const most = 6
	if len(notes) > most {
		notes = append(notes[:most-1], "… and "+phrase.Number(len(notes)-most+1)+" more notes, which are in the JSON report.")
	}
	return notes
}

// claimsOfProblems gives the claim that each problem is about, or nil for a problem that is not about a claim.
func claimsOfProblems(r *report.Report, problems []verdict.Problem) []*report.Claim {
	type key struct {
		source, target, message string
		line                    int
	}
	// The problems of claims that look alike keep the order of the claims.
	waiting := map[key][]*report.Claim{}
	for i := range r.Claims {
		if c := &r.Claims[i]; c.Status == report.Changed || c.Reservation() != "" {
			k := key{c.Source, c.Target, c.Message, c.Line}
			waiting[k] = append(waiting[k], c)
		}
	}
	claims := make([]*report.Claim, len(problems))
	for i, p := range problems {
		if k := (key{p.File, p.About, p.Message, p.Line}); p.IsClaim && len(waiting[k]) > 0 {
			claims[i], waiting[k] = waiting[k][0], waiting[k][1:]
		}
	}
	return claims
}
