package render

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// buildSources says what the signed files were built from: once for each repository and commit, trusted signers first.
func buildSources(r *report.Report) []string {
	type source struct {
		rank int
		name string
	}
	var order []source
	files := map[source][]string{}
	for _, s := range r.Signatures {
		if s.Repository == "" {
			continue
		}
		from := source{name: s.Repository}
		if s.Commit != "" {
			from.name += " at commit " + s.Commit
		}
		if !s.SourceChecked {
			from.rank = 2
		} else if s.Status != report.Trusted {
			from.rank = 1
		}
		if files[from] == nil {
			order = append(order, from)
		}
		files[from] = append(files[from], s.Source)
	}
	slices.SortStableFunc(order, func(a, b source) int { return cmp.Compare(a.rank, b.rank) })
	checkedLabels := [...]string{"checked", "checked, but you have not said that you trust this signer for it", "only stated, and not checked"}
	lines := make([]string, len(order))
	for i, from := range order {
		where := files[from][0]
		if others := len(slices.Compact(files[from])) - 1; others > 0 {
			where += " and " + phrase.Count(others, "other file", "other files")
		}
		lines[i] = "Source of " + where + ": " + from.name + " (" + checkedLabels[from.rank] + ")."
	}
	return lines
}
