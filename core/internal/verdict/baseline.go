package verdict

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/verdict/reworded"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Baseline is an earlier report, whose problems are put up with.
type Baseline struct {
	known  map[fingerprint]int
	checks []check.Description
	// isUnidentified says that it was written before findings had identities.
	isUnidentified bool
	// untraced holds the files' digests if it was written before figures were traced, when their findings had other identities.
	untraced map[string]string
	// own is the digest of the baseline's file, which may lie in the bundle.
	own     string
	covered map[string]bool
}

// A fingerprint is a problem without its line, which moves.
type fingerprint struct {
	id, file, what string
	// bytes is the digest of a file that is at fault, so that a further edit is a new problem.
	bytes string
}

// NewBaseline reads a stored report.
func NewBaseline(data []byte, checks []check.Description) (*Baseline, error) {
	r, err := parseEitherReport(data)
	if err != nil {
		return nil, err
	}
	b := &Baseline{known: map[fingerprint]int{}, checks: checks, own: digest.Sum(data), covered: map[string]bool{}}
	for _, f := range r.Files {
		if f.Covered {
			b.covered[f.Path] = true
		}
	}
	problems := Problems(r, checks)
	b.isUnidentified = slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Identity == "" })
	digests := digestsOf(r)
	if r.Figures == nil {
		b.untraced = digests
	}
	for _, p := range problems {
		for _, f := range b.knowsBy(p, digests) {
			if p.Level != LevelAllowed {
				b.known[f]++
			}
		}
	}
	return b, nil
}

func digestsOf(r *report.Report) map[string]string {
	digests := make(map[string]string, len(r.Files))
	for _, f := range r.Files {
		digests[f.Path] = f.SHA256
	}
	return digests
}

func (p Problem) fingerprint(digests map[string]string) fingerprint {
	return fingerprint{p.ID, p.File, p.identity, digests[p.atFault]}
}

// lineNumbers are those of another file that a message points to.
var lineNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([A-Za-z]\w*):\d+`) })

// knowsBy gives the fingerprints by which the baseline can know a problem. Without identities, it knows a
// finding by its words or, since those may have changed, by its line in a file that has not.
func (b *Baseline) knowsBy(p Problem, digests map[string]string) []fingerprint {
	if !p.isFinding || !b.isUnidentified && (b.untraced == nil || !IsFigureCheck(p.ID)) {
		return []fingerprint{p.fingerprint(digests)}
	}
	return []fingerprint{
		{p.ID, p.File, lineNumbers().ReplaceAllString(reworded.Message(p.Message), "$1"), ""},
		{p.ID, p.File, strconv.Itoa(p.Line), digests[p.File]},
	}
}

// AreNew tells, for each of a report's problems, whether the baseline lacks it.
func AreNew(b *Baseline, r *report.Report, problems []Problem) []bool {
	own := slices.IndexFunc(r.Files, func(f report.File) bool { return f.SHA256 == b.own })
	areNew := b.lacks(problems, digestsOf(r))
	for i, p := range problems {
		areNew[i] = areNew[i] && (own < 0 || p.File != r.Files[own].Path)
	}
	return areNew
}

func (b *Baseline) lacks(problems []Problem, digests map[string]string) []bool {
	left, areNew := maps.Clone(b.known), make([]bool, len(problems))
	for i, p := range problems {
		areNew[i] = true
		for _, f := range b.knowsBy(p, digests) {
			if left[f]--; left[f] >= 0 {
				areNew[i] = false
			}
		}
	}
	return areNew
}

// Fingerprints gives each of a report's problems a text that it keeps from one run to the next.
func Fingerprints(r *report.Report, problems []Problem) []string {
	texts, seen := make([]string, len(problems)), map[fingerprint]int{}
	digests := digestsOf(r)
	for i, p := range problems {
		f := p.fingerprint(digests)
		seen[f]++
		texts[i] = fmt.Sprintf("%s:%d", digest.Sum(fmt.Appendf(nil, "%q", f)), seen[f])
	}
	return texts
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
		isKnown := q.Name == policy.Signed && b.known[fingerprint{id: Requirement, what: q.Name}] > 0
		if !q.Met && q.Name != policy.NoWarnings && !isKnown {
			add(report.Fail, q.Message)
		}
	}
	all := Problems(r, b.checks)
	for i, isNew := range AreNew(b, r, all) {
		p := all[i]
		switch words := p.words() + " [" + p.ID + "]"; {
		case !isNew, p.ID == Requirement:
		case p.Level == LevelFailure, p.Level == LevelWarning && noWarnings:
			add(report.Fail, words)
		case p.Level == LevelReservation:
			add(report.Qualified, words)
		}
	}
	for _, f := range r.Files {
		if f.Status == report.FileRoot && b.covered[f.Path] {
			add(report.Qualified, f.Path+" was covered by a checksum or signature, and no longer is")
		}
	}
	if _, covered := inScope(r); covered == 0 && r.Verdict != report.Pass && len(b.covered) > 0 {
		add(report.Unproven, "no file is covered by a checksum or signature any more")
	}
	return verdict, problems
}
