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

// headline joins the sentences that apply: why the bundle fails, that no listed file is here, what a lone document or
// the figures show, and how many files are covered and by what.
func (j *judge) headline() string {
	sentences := []string{j.failureSentence(), j.nothingListedSentence(), "", j.coverageSentence(), "", j.scopeHeadline(), j.allowanceSentence()}
	if LeadsWithFigures(j.report) {
		sentences[2] = figures.Headline(*j.report.Figures)
	}
	if j.Trust.IsPiecemeal && j.report.Verdict != report.Fail {
		sentences[4] = "Each signed or expected file is unchanged, but files could have been added, removed or moved unnoticed."
	}
	if len(j.Files) == 1 && len(j.report.Summaries) == 1 {
		s := j.Summaries[0]
		if sentences[1] = s.Shows; len(s.Missing) > 0 {
			sentences[4] = "To check it, add " + phrase.List(s.Missing, 2*mostNamed) + "."
		}
	}
	// A match comes after a failure, so that a headline never starts with better news than its verdict.
	sentences = slices.Concat(j.expectationSentences(false), sentences[:1], j.expectationSentences(true), sentences[1:])
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// expectationSentences gives a sentence for each of the first few expected checksums that match (isMet), or that do not.
func (j *judge) expectationSentences(isMet bool) (sentences []string) {
	for _, q := range j.report.Requirements {
		if q.Name != expect || q.Met != isMet || len(sentences) == mostNamed {
			continue
		}
		if q.File != "" { // a name keeps its letter case
			sentences = append(sentences, q.Message+".")
		} else {
			sentences = append(sentences, phrase.Sentence(q.Message))
		}
	}
	return sentences
}

// failureSentence gives the main reason why the bundle fails, or "".
func (j *judge) failureSentence() string {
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
	unmet := slices.IndexFunc(j.report.Requirements, func(q report.Requirement) bool { return !q.Met && q.Name != expect })
	switch {
	case len(broken) == 1:
		return "The signature in " + broken[0] + " is invalid."
	case len(broken) > 1:
		return phrase.Number(len(broken)) + " signatures are invalid."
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
