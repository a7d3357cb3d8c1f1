package verdict

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// Caveat says what even a pass does not show.
const Caveat = "Matching hashes show that files are unchanged, not that a measurement was honest."

const mostNamed = 3

// headline says why the bundle fails, or what a lone document or the figures show, and then how much is vouched for and by what.
func (j *judge) headline() string {
	sentences := []string{j.failure(), "", "", j.coverage(), ""}
	if LeadsWithFigures(j.report) {
		sentences[2] = figures.Headline(*j.report.Figures)
	}
	if j.Trust.IsPiecemeal && j.report.Verdict != report.Fail {
		sentences[4] = "What is signed or expected is as its author had it, but nothing pins which files there are or where they stand."
	}
	if len(j.Files) == 1 && len(j.Summaries) == 1 {
		s := j.Summaries[0]
		if sentences[1] = s.Shows; len(s.Missing) > 0 {
			sentences[4] = "To check it, add " + phrase.List(s.Missing, 2*mostNamed) + "."
		}
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func (j *judge) failure() string {
	var changed, contradicting []string
	for _, f := range j.report.Files {
		if f.Status == report.FileChanged {
			changed = append(changed, f.Path)
		}
	}
	for _, f := range j.Findings {
		if f.Severity == report.Error && f.File != "" {
			contradicting = append(contradicting, f.File)
		}
	}
	contradicting = slices.Compact(slices.Sorted(slices.Values(contradicting)))
	var broken []string
	for _, s := range j.report.Signatures {
		if s.Status == report.Invalid {
			broken = append(broken, s.Source)
		}
	}
	unmet := slices.IndexFunc(j.report.Requirements, func(q report.Requirement) bool { return !q.Met })
	switch {
	case len(broken) == 1:
		return "The signature in " + broken[0] + " does not hold."
	case len(broken) > 1:
		return phrase.Number(len(broken)) + " signatures do not hold."
	case len(changed) == 1:
		return changed[0] + " has changed since it was hashed."
	case len(changed) > 1:
		return phrase.Number(len(changed)) + " files have changed since they were hashed."
	case len(contradicting) == 1:
		return contradicting[0] + " fails a check."
	case len(contradicting) > 1:
		return phrase.Number(len(contradicting)) + " files fail a check."
	case unmet >= 0:
		return phrase.Sentence(j.report.Requirements[unmet].Message)
	}
	return ""
}
