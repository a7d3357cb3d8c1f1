package verdict

import (
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/report"
)

const caveat = "Matching hashes show that files are unchanged, not that a measurement was honest."

// headline says what has changed, and then how much is vouched for and by what.
func (j *judge) headline() string {
	var changed []string
	for _, f := range j.report.Files {
		if f.Status == report.FileChanged {
			changed = append(changed, f.Path)
		}
	}
	switch len(changed) {
	case 0:
		for _, q := range j.report.Requirements {
			if !q.Met {
				return phrase.Sentence(q.Message) + " " + j.coverage()
			}
		}
		return j.coverage()
	case 1:
		return changed[0] + " has changed since it was hashed. " + j.coverage()
	default:
		return phrase.Number(len(changed)) + " files have changed since they were hashed. " + j.coverage()
	}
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

// vouchers names what the coverage finally rests on.
func (j *judge) vouchers() string {
	var roots []string
	seen := map[string]bool{}
	for i, c := range j.Claims {
		out := j.report.Claims[i]
		if covers := c.Target != nil && (c.Status == report.Match || out.Allowed); covers && j.standings[c.Source].vouches && !j.standings[c.Source].covered && !seen[out.Source] {
			roots, seen[out.Source] = append(roots, out.Source), true
		}
	}
	const mostNamed = 3
	unsigned := phrase.List(roots, mostNamed) + phrase.Agree(len(roots), ", which is not signed", ", which are not signed")
	if len(roots) > mostNamed {
		unsigned = phrase.Number(len(roots)) + " documents, none of which is signed"
	}
	switch {
	case j.expected && len(roots) > 0:
		return "the digest that you expected, and by " + unsigned
	case j.expected:
		return "the digest that you expected"
	case len(roots) == 0:
		return "one another, and none is signed"
	}
	return unsigned
}
