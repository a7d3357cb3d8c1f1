package render

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/verdict"
)

// openings are the first words of the reports in text and Markdown.
var openings = []string{"PASS  ", "FAIL  ", "QUALIFIED  ", "UNPROVEN  ", "DIFFERS  ", "TRACED  ", "UNTRACED  ", "## assay"}

// IsReport reports whether a text is a whole report of assay's, in any form. A write-up that quotes one is not.
func IsReport(text string) bool {
	const reach = 400
	start, end := text[:min(len(text), reach)], text[max(0, len(text)-reach):]
	switch {
	case strings.HasPrefix(start, "{"):
		return strings.Contains(start, `"schema": "assay.`) || strings.Contains(start, sarifSchema) && strings.Contains(text, homePage)
	case strings.HasPrefix(start, "<!doctype html>"):
		return strings.Contains(start, "<title>assay")
	}
	return slices.ContainsFunc(openings, func(opening string) bool { return strings.HasPrefix(start, opening) }) &&
		(strings.Contains(end, verdict.Caveat) || strings.Contains(end, figuresCaveat))
}
