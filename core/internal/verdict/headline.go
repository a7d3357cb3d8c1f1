package verdict

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

const (
	caveat    = "Matching hashes show that files are unchanged, not that a measurement was honest."
	mostNamed = 3
)

// headline says why the bundle fails, or what a lone document shows, and then how much is vouched for and by what.
func (j *judge) headline() string {
	sentences := []string{j.failure(), "", j.coverage(), ""}
	if len(j.Files) == 1 && len(j.Summaries) == 1 {
		s := j.Summaries[0]
		if sentences[1] = s.Shows; len(s.Missing) > 0 {
			sentences[3] = "To check it, add " + phrase.List(s.Missing, 2*mostNamed) + "."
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

func (j *judge) coverage() string {
	files, covered := j.report.Bundle.Files, j.report.Bundle.Covered
	switch {
	case files == 0:
		return "There are no files here."
	case covered == 0 && files == 1:
		return "Nothing vouches for " + j.report.Files[0].Path + " as it is."
	case covered == 0:
		return "Nothing vouches for any of the " + phrase.Number(files) + " files as they are."
	case files == 1:
		return j.report.Files[0].Path + " is vouched for by " + j.vouchers() + "."
	}
	return phrase.Number(covered) + " of " + phrase.Number(files) + " files " + phrase.Agree(covered, "is", "are") +
		" vouched for by " + j.vouchers() + "."
}

// vouchers names what the coverage finally rests on, the strongest first.
func (j *judge) vouchers() string {
	var vouchers []string
	signatures, strangers := map[report.SignatureStatus]int{}, 0
	for _, s := range j.report.Signatures {
		if s.Status == report.UnknownSigner && !strings.HasPrefix(s.Signer, "key ") {
			strangers++
		} else {
			signatures[s.Status]++
		}
	}
	if n := signatures[report.Trusted]; n > 0 {
		vouchers = append(vouchers, phrase.Agree(n, "a signature", phrase.Number(n)+" signatures")+" that you trust")
	}
	if j.expected {
		vouchers = append(vouchers, "the digest that you expected")
	}
	if n := signatures[report.UnknownSigner]; n > 0 {
		vouchers = append(vouchers, phrase.Agree(n, "a self-signed signature", phrase.Number(n)+" self-signed signatures")+", which anyone could have made")
	}
	if strangers > 0 {
		vouchers = append(vouchers, phrase.Agree(strangers, "a signature", phrase.Number(strangers)+" signatures")+" whose signer you have not said that you trust")
	}
	unchecked := map[string]bool{}
	for _, s := range j.report.Signatures {
		unchecked[s.Source] = s.Status == report.Unsupported || s.Status == report.Invalid
	}
	switch roots := j.roots(); {
	case slices.ContainsFunc(roots, func(root string) bool { return unchecked[root] }):
		vouchers = append(vouchers, phrase.List(roots, mostNamed)+", with no signature that is shown to hold")
	case len(roots) > mostNamed:
		vouchers = append(vouchers, phrase.Number(len(roots))+" documents, none of which is signed")
	case len(roots) > 0:
		vouchers = append(vouchers, phrase.List(roots, mostNamed)+phrase.Agree(len(roots), ", which is not signed", ", which are not signed"))
	case len(vouchers) == 0:
		return "one another, and none is signed"
	}
	return strings.Join(vouchers, ", and by ")
}

// roots gives the files that cover others and are not covered themselves.
func (j *judge) roots() []string {
	var roots []string
	for i, c := range j.Claims {
		source := j.standings[c.Source]
		if covers := c.Target != nil && (c.Status == report.Match || j.report.Claims[i].Allowed); covers && source.vouches && !source.covered {
			roots = append(roots, c.Source.Path)
		}
	}
	return slices.Compact(roots)
}
