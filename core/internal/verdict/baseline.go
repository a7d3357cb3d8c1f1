package verdict

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Baseline is an earlier report, whose problems are put up with.
type Baseline struct {
	known  map[fingerprint]int
	checks []check.Description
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
	r, err := ParseReport(data)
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
	for i, f := range fingerprints(r, problems) {
		if problems[i].Level != LevelAllowed {
			b.known[f]++
		}
	}
	return b, nil
}

// lineNumbers are those of another file that a message points to.
var lineNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([A-Za-z]\w*):\d+`) })

func withoutLines(message string) string { return lineNumbers().ReplaceAllString(message, "$1") }

func fingerprints(r *report.Report, problems []Problem) []fingerprint {
	digests := make(map[string]string, len(r.Files))
	for _, f := range r.Files {
		digests[f.Path] = f.SHA256
	}
	prints := make([]fingerprint, len(problems))
	for i, p := range problems {
		prints[i] = fingerprint{p.ID, p.File, cmp.Or(p.identity, withoutLines(p.Message)), digests[p.atFault]}
	}
	return prints
}

// Fingerprints gives each of a report's problems a text that it keeps from one run to the next.
func Fingerprints(r *report.Report, problems []Problem) []string {
	texts, seen := make([]string, len(problems)), map[fingerprint]int{}
	for i, f := range fingerprints(r, problems) {
		seen[f]++
		texts[i] = fmt.Sprintf("%s:%d", digest.Sum(fmt.Appendf(nil, "%q", f)), seen[f])
	}
	return texts
}

// AreNew tells, for each of a report's problems, whether the baseline lacks it.
func AreNew(b *Baseline, r *report.Report, problems []Problem) []bool {
	left, own := maps.Clone(b.known), map[string]bool{}
	for _, f := range r.Files {
		if f.SHA256 == b.own {
			own[f.Path] = true
		}
	}
	areNew := make([]bool, len(problems))
	for i, f := range fingerprints(r, problems) {
		left[f]--
		areNew[i] = left[f] < 0 && !own[problems[i].File]
	}
	return areNew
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
		isKnown := q.Name == policy.Signed && b.known[fingerprint{id: Requirement, what: withoutLines(q.Message)}] > 0
		if !q.Met && q.Name != policy.NoWarnings && !isKnown {
			add(report.Fail, q.Message)
		}
	}
	all := Problems(r, b.checks)
	for i, isNew := range AreNew(b, r, all) {
		p := all[i]
		switch words := strings.TrimSuffix(phrase.Place(p.File, p.Line)+": "+p.Message, ": ") + " [" + p.ID + "]"; {
		case !isNew, p.ID == Requirement:
		case p.Level == LevelFailure, p.Level == LevelWarning && noWarnings:
			add(report.Fail, words)
		case p.Level == LevelReservation:
			add(report.Qualified, words)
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
