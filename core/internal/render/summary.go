package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// summaryLines says what the typed documents show: in full where they are few, and otherwise only how many there are.
func summaryLines(r *report.Report, all bool) []string {
	const mostInFull, smallBundle = 3, 50
	if len(r.Summaries) > 0 && !all && (len(r.Summaries) > mostInFull || r.Bundle.Files > smallBundle) {
		counts := map[string]int{}
		for _, s := range r.Summaries {
			counts[s.Title]++
		}
		var kinds []string
		for _, title := range slices.Sorted(maps.Keys(counts)) {
			kinds = append(kinds, title+" ("+phrase.Number(counts[title])+")")
		}
		return []string{"Documents in known formats: " + strings.Join(kinds, ", ") + "; --all summarises each."}
	}
	var lines []string
	for _, s := range r.Summaries {
		title := s.File + ": " + s.Title + "."
		if !strings.Contains(r.Headline, s.Shows) {
			title += " " + s.Shows
		}
		lines = append(lines, title)
		for _, fact := range s.Facts {
			last, stated := len(lines)-1, fact.Name+": "+fact.Value
			if lines[last] != title && screenHeight(lines[last]+" · "+stated) == 1 {
				lines[last] += " · " + stated
			} else {
				lines = append(lines, "  "+stated)
			}
		}
		for _, limit := range s.Limits {
			lines = append(lines, "  Limit: "+limit)
		}
	}
	return lines
}
