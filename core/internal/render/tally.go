package render

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// claimOutcomes says in plain words what each status of a claim means. The words follow a count of checksums.
var claimOutcomes = []struct {
	status    report.Status
	one, many string
}{
	{report.Match, "matches", "match"},
	{report.Changed, "does not match", "do not match"},
	{report.Explained, "differs for a known reason", "differ for a known reason"},
	{report.Redacted, "is of a private original", "are of private originals"},
	{report.Absent, "is for a file that was not found", "are for files that were not found"},
	{report.Opaque, "could not be matched to a file here", "could not be matched to a file here"},
}

// claimTally counts the claims by status.
func claimTally(r *report.Report) string {
	if len(r.Claims) == 0 {
		return "No checksums were found in the files."
	}
	counts := map[report.Status]int{}
	for _, c := range r.Claims {
		counts[c.Status]++
	}
	var parts []string
	for _, outcome := range claimOutcomes {
		if n := counts[outcome.status]; n > 0 {
			part := phrase.Count(n, outcome.one, outcome.many)
			if outcome.status != report.Match {
				part += " (" + string(outcome.status) + ")"
			}
			parts = append(parts, part)
		}
	}
	return phrase.Count(len(r.Claims), "checksum", "checksums") + " found: " + strings.Join(parts, ", ") + "."
}

// figureTally says how many figures were stated, traced and found to differ, or that none could be compared.
func figureTally(c report.FigureCounts) string {
	if c.Stated == 0 {
		return "No reported numbers were found, so none was compared with data."
	}
	parts := []string{phrase.Count(c.Traced, "agrees", "agree") + " with the data (traced)", phrase.Count(c.Differs, "differs", "differ")}
	if c.Traced+c.Differs == 0 {
		parts = []string{"none could be compared with data"}
	}
	if c.Consistent > 0 {
		parts = append(parts, phrase.Count(c.Consistent, "agrees", "agree")+" only with other reported numbers (consistent)")
	}
	if c.Untraced > 0 && c.Traced+c.Differs > 0 {
		parts = append(parts, phrase.Number(c.Untraced)+" could not be compared (untraced)")
	}
	if c.Exempt > 0 {
		parts = append(parts, phrase.Count(c.Exempt, "is", "are")+" skipped on request (exempt)")
	}
	return phrase.Count(c.Stated, "reported number", "reported numbers") + " found: " + strings.Join(parts, ", ") + "."
}

// digestRemark explains the bundle's digest to a reader who gave the checksum of a file or an archive, and would take
// this other digest for a mismatch. It gives "" for any other reader.
func digestRemark(r *report.Report) string {
	if slices.ContainsFunc(r.Requirements, func(q report.Requirement) bool { return q.Found != "" && q.Found != r.Bundle.Digest }) {
		return " (of the list of file names and checksums, so it differs from yours)"
	}
	return ""
}
