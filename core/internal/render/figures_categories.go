package render

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/report"
)

// A figureCategory is a figure's status as the reports show it. It splits "consistent" off traced, and "exempt" off untraced.
type figureCategory struct {
	name, meaning string
	count         func(report.FigureCounts) int
}

var figureCategories = []figureCategory{
	{"differs", "the data has a different value", func(c report.FigureCounts) int { return c.Differs }},
	{"traced", "it agrees with the data", func(c report.FigureCounts) int { return c.Traced }},
	{"consistent", "it agrees only with other reported numbers", func(c report.FigureCounts) int { return c.Consistent }},
	{"untraced", "it could not be compared", func(c report.FigureCounts) int { return c.Untraced }},
	{"exempt", "a comment in the write-up says to skip it", func(c report.FigureCounts) int { return c.Exempt }},
}

func categoryOf(f *report.Figure) string {
	switch {
	case f.Status == report.Traced && f.Consistent:
		return "consistent"
	case f.Status == report.Untraced && f.Exempt:
		return "exempt"
	}
	return string(f.Status)
}

// categoriesIn gives the categories that at least one figure has.
func categoriesIn(c report.FigureCounts) []figureCategory {
	return slices.DeleteFunc(slices.Clone(figureCategories), func(s figureCategory) bool { return s.count(c) == 0 })
}

// columnLegend explains the columns of a table of counts that the rest of a report does not. It gives "" if there are none.
func columnLegend(columns []figureCategory) string {
	var sentences []string
	for _, c := range columns {
		if c.name == "consistent" || c.name == "exempt" {
			sentences = append(sentences, "A number is "+c.name+" if "+c.meaning+".")
		}
	}
	return strings.Join(sentences, " ")
}
