package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core"

	"github.com/assay-verify/assay/core/check"
)

const referenceIntro = `# Formats and checks

<!-- Generated from the code by go generate ./schemas. -->

A JSON document of a known format is recognised by its content, validated, and summed up in the report. Unknown fields are
tolerated. Any other document is only searched for [claims](claims.md).

| format | schema |
|---|---|
`

const checksIntro = `
## Checks

An *error* fails the bundle: it means that the evidence contradicts itself. A *warning* or a *note* leaves the verdict
alone, unless ` + "`--require no-warnings`" + ` is given. A [policy](verdicts.md#the-policy) can give a check another severity or
switch it off, except for the integrity checks. ` + "`assay checks ID`" + ` prints each paragraph below.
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
