package render

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Baseline is an earlier report, whose problems are put up with.
type Baseline struct {
	known map[problem]int
	// own is the digest of the baseline's file, which may lie in the bundle.
	own     string
	covered map[string]bool
}

// A problem is an item without its line, which moves.
type problem struct {
	id, file, what string
	// bytes is the digest of a file that is at fault, so that a further edit is a new problem.
	bytes string
}

// NewBaseline reads a stored report.
func NewBaseline(data []byte) (*Baseline, error) {
	r, err := report.Decode(data)
	if err != nil {
		return nil, err
	}
	b := &Baseline{known: map[problem]int{}, own: digest.Sum(data), covered: map[string]bool{}}
	for _, f := range r.Files {
		if f.Covered {
			b.covered[f.Path] = true
		}
	}
	identify := identifier(r)
	for _, g := range Arrange(r).Groups {
		for _, item := range g.Items {
			if g.Level != LevelAllowed {
				b.known[identify(g, item)]++
			}
		}
	}
	return b, nil
}

// lineNumbers are those of another file that a message points to.
var lineNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([A-Za-z]\w*):\d+`) })

func withoutLines(message string) string { return lineNumbers().ReplaceAllString(message, "$1") }

func identifier(r *report.Report) func(Group, Item) problem {
	digests := make(map[string]string, len(r.Files))
	for _, f := range r.Files {
		digests[f.Path] = f.SHA256
	}
	return func(g Group, item Item) problem {
		return problem{g.ID, item.File, cmp.Or(item.identity, withoutLines(item.Message)), digests[item.atFault]}
	}
}

// sift gives a report's groups with only their new items. Without a baseline, all are new.
func (b *Baseline) sift(r *report.Report, groups []Group) []Group {
	if b == nil {
		return groups
	}
	left, identify, own := maps.Clone(b.known), identifier(r), map[string]bool{}
	for _, f := range r.Files {
		if f.SHA256 == b.own {
			own[f.Path] = true
		}
	}
	sifted := slices.Clone(groups)
	for i, g := range sifted {
		sifted[i].Items = slices.DeleteFunc(slices.Clone(g.Items), func(item Item) bool {
			p := identify(g, item)
			left[p]--
			return left[p] >= 0 || own[item.File]
		})
	}
	return sifted
}

// Judge gives the verdict that a report's new problems earn by themselves, and those problems in words.
func (b *Baseline) Judge(r *report.Report) (report.Verdict, []string) {
	verdict, problems := report.Pass, []string{}
	add := func(earned report.Verdict, words string) {
		if problems = append(problems, words); verdict != report.Fail {
			verdict = earned
		}
	}
	// Requirements are judged apart: one that stays unmet can still hide new problems.
	noWarnings := false
	for _, q := range r.Requirements {
		noWarnings = noWarnings || q.Name == policy.NoWarnings
		isKnown := q.Name == policy.Signed && b.known[problem{id: requirementTopic, what: withoutLines(q.Message)}] > 0
		if !q.Met && q.Name != policy.NoWarnings && !isKnown {
			add(report.Fail, q.Message)
		}
	}
	for _, g := range b.sift(r, Arrange(r).Groups) {
		for _, item := range g.Items {
			switch words := strings.TrimSuffix(phrase.Place(item.File, item.Line)+": "+item.Message, ": ") + " [" + g.ID + "]"; {
			case g.ID == requirementTopic:
			case g.Level == LevelFailure, g.Level == LevelWarning && noWarnings:
				add(report.Fail, words)
			case g.Level == LevelReservation:
				add(report.Qualified, words)
			}
		}
	}
	for _, f := range r.Files {
		if f.Status == report.FileRoot && b.covered[f.Path] {
			add(report.Qualified, f.Path+" was vouched for, and no longer is")
		}
	}
	if r.Bundle.Covered == 0 && r.Verdict != report.Pass && len(b.covered) > 0 {
		add(report.Unproven, "nothing vouches for any file now")
	}
	return verdict, problems
}
