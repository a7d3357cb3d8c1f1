package core

import (
	"strings"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/checks"
)

// Check describes a named rule that reports findings.
type Check = check.Description

// Checks lists every check, in the order in which a reader should hear of them.
func Checks() []Check {
	described := make([]Check, len(checks.All))
	for i, c := range checks.All {
		described[i] = Check{ID: c.ID, Severity: string(c.Severity), Integrity: c.Integrity, Title: c.Title,
			Doc: strings.Join(strings.Fields(c.Doc), " "), Remedy: c.Remedy}
	}
	return described
}

// Format describes a kind of typed document.
type Format struct {
	// Name is that of its schema, and the kind in a report's summaries.
	Name, Title string
	// Value points to the zero value of its struct, from which its schema is generated.
	Value any
}

// Formats lists every typed format.
func Formats() []Format {
	formats := make([]Format, len(checks.Formats))
	for i, f := range checks.Formats {
		formats[i] = Format{f.Name, f.Title, f.New()}
	}
	return formats
}
