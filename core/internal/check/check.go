// Package check holds the named rules that report findings.
package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/report"
)

// Check is a named rule.
type Check struct {
	// ID never changes: policies and scripts refer to it.
	ID       string
	Severity report.Severity
	// Title says in a few words what a finding means.
	Title string
	// Remedy says what to do about one.
	Remedy string
	// Doc is a paragraph on what is checked, and why.
	Doc string
	Run func(*Pass)
}

// All lists every check.
var All = []*Check{weakAlgorithm}

// ByID gives a check, or nil.
func ByID(id string) *Check {
	if i := slices.IndexFunc(All, func(c *Check) bool { return c.ID == id }); i >= 0 {
		return All[i]
	}
	return nil
}

// Pass is one check's run over a bundle.
type Pass struct {
	*evidence.Bundle
	check    *Check
	examined bool
	findings []report.Finding
}

// Examined notes that the check had something to look at, so that the report can say that it held.
func (p *Pass) Examined() { p.examined = true }

// Reportf records a finding.
func (p *Pass) Reportf(file *evidence.File, line int, format string, args ...any) {
	p.findings = append(p.findings, report.Finding{
		Check: p.check.ID, Severity: p.check.Severity, File: file.Path, Line: line, Message: fmt.Sprintf(format, args...),
	})
}

// Run runs every check. The findings are sorted, worst first.
func Run(bundle *evidence.Bundle) ([]report.Finding, []report.Check) {
	findings, outcomes := []report.Finding{}, []report.Check{}
	for _, c := range All {
		pass := &Pass{Bundle: bundle, check: c}
		c.Run(pass)
		if findings = append(findings, pass.findings...); len(pass.findings) > 0 {
			outcomes = append(outcomes, report.Check{ID: c.ID, Outcome: report.Found})
		} else if pass.examined {
			outcomes = append(outcomes, report.Check{ID: c.ID, Outcome: report.Held})
		}
	}
	rank := func(f report.Finding) int {
		return slices.Index([]report.Severity{report.Error, report.Warning, report.Note}, f.Severity)
	}
	slices.SortFunc(findings, func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a.Check, b.Check), strings.Compare(a.File, b.File),
			cmp.Compare(a.Line, b.Line), strings.Compare(a.Message, b.Message))
	})
	slices.SortFunc(outcomes, func(a, b report.Check) int { return strings.Compare(a.ID, b.ID) })
	return findings, outcomes
}
