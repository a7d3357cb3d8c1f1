package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// The budgets for the files that checks want again, in bytes, spent in the order of the paths.
const largestWanted, allWanted = 32 << 20, 256 << 20

var severities = []report.Severity{report.Error, report.Warning, report.Note}

// Suite is some checks, in the order in which a reader should hear of them.
type Suite []*Check

// scanned is what the scans of one file left.
type scanned struct {
	examined []*Check
	findings []report.Finding
}

// FoundNothing reports whether the scans of a file left no finding, and no fact other than which checks examined it.
func FoundNothing(facts evidence.Facts) bool {
	seen := evidence.Kept[scanned](facts)
	return len(facts) == 0 || len(facts) == 1 && seen != nil && len(seen.findings) == 0
}

func appendOnce(checks []*Check, c *Check) []*Check {
	if slices.Contains(checks, c) {
		return checks
	}
	return append(checks, c)
}

// ByID gives a check, or nil.
func (s Suite) ByID(id string) *Check {
	if i := slices.IndexFunc(s, func(c *Check) bool { return c.ID == id }); i >= 0 {
		return s[i]
	}
	return nil
}

// Validate reports a setting of the policy that the checks do not admit.
func (s Suite) Validate(p policy.Policy) error {
	for id, setting := range p.Checks {
		switch c := s.ByID(id); {
		case c == nil:
			return fmt.Errorf("the policy sets the check %q, which does not exist; assay checks lists them", id)
		case c.Integrity && setting != policy.Setting(c.Severity) && setting != policy.Setting(report.Error):
			return fmt.Errorf("the policy sets %s to %q, but an integrity check cannot be switched off or given a lower severity", id, setting)
		}
	}
	return nil
}

// Scan shows a text to every check, and gives the document's facts with theirs added.
// Those that are switched off see it too, since others may use their facts.
func (s Suite) Scan(src *syntax.Source, size int64, doc evidence.Document, writeUp func() *writeup.Document) evidence.Facts {
	scan := Scan{Source: src, Size: size, Claims: doc.Claims, WriteUp: writeUp, Facts: &doc.Facts}
	for _, c := range s {
		if scan.check = c; c.Scan != nil && !src.Cancelled() {
			c.Scan(&scan)
		}
	}
	return doc.Facts
}

// Wants gives the files that have to be read again for Run.
func (s Suite) Wants(bundle *evidence.Bundle, p policy.Policy) []*evidence.File {
	wanted := map[*evidence.File]bool{}
	for _, c := range s {
		if c.Wants != nil && p.Checks[c.ID] != policy.Off {
			for _, f := range c.Wants(bundle) {
				wanted[f] = true
			}
		}
	}
	var files []*evidence.File
	budget := int64(allWanted)
	for _, f := range bundle.Files {
		if wanted[f] && f.IsText && f.Size <= min(largestWanted, budget, p.Limits.DocumentBytes) {
			files, budget = append(files, f), budget-f.Size
		}
	}
	return files
}

// Run runs the checks, and adds what their scans found. The findings are sorted, worst first.
func (s Suite) Run(ctx context.Context, bundle *evidence.Bundle, sources map[*evidence.File]*syntax.Source, p policy.Policy) ([]report.Finding, []report.Check, error) {
	passes := map[string]*Pass{}
	for _, c := range s {
		passes[c.ID] = &Pass{Bundle: bundle, Severity: cmp.Or(report.Severity(p.Checks[c.ID]), c.Severity), sources: sources, check: c}
	}
	for f, seen := range evidence.With[scanned](bundle) {
		for _, c := range seen.examined {
			passes[c.ID].examined = true
		}
		for _, finding := range seen.findings {
			finding.File = f.Path
			passes[finding.Check].findings = append(passes[finding.Check].findings, finding)
		}
	}

	findings, outcomes := []report.Finding{}, []report.Check{}
	for _, c := range s {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		pass, setting := passes[c.ID], p.Checks[c.ID]
		if setting == policy.Off {
			outcomes = append(outcomes, report.Check{ID: c.ID, Outcome: report.Off})
			continue
		}
		if c.Run != nil {
			c.Run(pass)
		}
		for _, finding := range pass.findings {
			finding.Severity = pass.Severity
			findings = append(findings, finding)
		}
		if len(pass.findings) > 0 {
			outcomes = append(outcomes, report.Check{ID: c.ID, Outcome: report.Found})
		} else if pass.examined {
			outcomes = append(outcomes, report.Check{ID: c.ID, Outcome: report.Held})
		}
	}
	findings, outcomes = InOrder(findings, outcomes)
	return findings, outcomes, ctx.Err()
}

// InOrder sorts findings and outcomes in place as a report lists them, and drops a finding that repeats another.
func InOrder(findings []report.Finding, outcomes []report.Check) ([]report.Finding, []report.Check) {
	slices.SortFunc(findings, func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(slices.Index(severities, a.Severity), slices.Index(severities, b.Severity)),
			strings.Compare(a.Check, b.Check), strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), strings.Compare(a.Message, b.Message),
			strings.Compare(a.Identity, b.Identity))
	})
	slices.SortFunc(outcomes, func(a, b report.Check) int { return strings.Compare(a.ID, b.ID) })
	return slices.Compact(findings), outcomes
}
