package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/check"
)

// referenceIntro ends with the header of the table of formats.
//
//go:embed reference_intro.md
var referenceIntro string

const checksIntro = `
## Checks

The checks are listed by ID. Each entry gives the check's default severity, what it looks for, and what to do about a finding.
`

var escapeMarkdown = strings.NewReplacer("<", `\<`, "*", `\*`, "_", `\_`)

// reference writes the manual's page on formats and checks.
func reference() []byte {
	page := bytes.NewBufferString(referenceIntro)
	for _, f := range core.Formats() {
		fmt.Fprintf(page, "| %s | [%s](../schemas/%[2]s.schema.json) |\n", f.Title, f.Name)
	}
	page.WriteString(checksIntro)
	checks := core.Checks()
	slices.SortFunc(checks, func(a, b check.Description) int { return strings.Compare(a.ID, b.ID) })
	for _, c := range checks {
		kind := c.Severity
		if c.Integrity {
			kind += ", integrity"
		}
		fmt.Fprintf(page, "\n### %s\n\n**%s** (%s). %s\n", c.ID, c.Title, kind, escapeMarkdown.Replace(c.Doc+" "+c.Remedy))
	}
	return page.Bytes()
}
