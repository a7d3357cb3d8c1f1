// Package check says what a check is, and runs them. The checks themselves
// stand in the packages below this one and beside each typed format; package
// checks lists them all.
package check

import (
	"fmt"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
	"github.com/assay-verify/assay/core/report"
)

// Check is a named rule. It has Scan, Run or both.
type Check struct {
	// ID never changes: policies and scripts refer to it.
	ID       string
	Severity report.Severity
	// Integrity checks find altered or self-contradicting evidence. A policy can neither switch them off nor soften them.
	Integrity bool
	// Title says in a few words what the findings are.
	Title string
	// Remedy says what to do about one.
	Remedy string
	// Doc is a paragraph on what is checked, and why.
	Doc string

	// Scan is called for each text file, or each piece of a long log, during the first read. Calls are concurrent, and
	// the file's path is not yet known. Scan runs on all text in the bundle, so it should return early if a file is
	// irrelevant.
	Scan func(*Scan)
	// Wants names the files whose text Run needs. They are read again.
	Wants func(*evidence.Bundle) []*evidence.File
	// Run is called once, with the whole bundle, after the claims are bound.
	Run func(*Pass)
}

// Scan is what a check's Scan function gets for one text. Clone any string that you keep, or it keeps the whole text
// in memory.
type Scan struct {
	*syntax.Source
	// Size is that of the whole file.
	Size int64
	// Claims are those that were found in the file.
	Claims []claim.Claim
	// WriteUp parses the text as a write-up, and caches the result for the other checks. It gives nil if the text is not
	// a write-up.
	WriteUp func() *writeup.Document
	// Facts keeps what Run needs later.
	Facts *evidence.Facts
	check *Check
}

// Examined notes that the check had something to look at, so that the report can say that it held.
func (s *Scan) Examined() {
	evidence.Update(s.Facts, func(seen *scanned) { seen.examined = appendOnce(seen.examined, s.check) })
}

// Reportf records a finding about the file.
func (s *Scan) Reportf(at Spot, format string, args ...any) {
	evidence.Update(s.Facts, func(seen *scanned) {
		seen.findings = append(seen.findings, s.check.finding("", at, fmt.Sprintf(format, args...)))
	})
}

// Pass is one check's run over a bundle.
type Pass struct {
	*evidence.Bundle
	// Severity is the one that the findings will have under the policy.
	Severity report.Severity
	sources  map[*evidence.File]*syntax.Source
	check    *Check
	examined bool
	findings []report.Finding
}

// Source gives the text of a file that the check wants, or nil where it is no text or too large.
func (p *Pass) Source(f *evidence.File) *syntax.Source { return p.sources[f] }

// Examined notes that the check had something to look at, so that the report can say that it held.
func (p *Pass) Examined() { p.examined = true }

// Reportf records a finding. A nil file stands for the bundle as a whole.
func (p *Pass) Reportf(file *evidence.File, at Spot, format string, args ...any) {
	path := ""
	if file != nil {
		path = file.Path
	}
	p.findings = append(p.findings, p.check.finding(path, at, fmt.Sprintf(format, args...)))
}

// Adopt records a finding whose message and identity an earlier stage has already set.
func (p *Pass) Adopt(f report.Finding) {
	f.Severity = p.check.Severity
	p.findings = append(p.findings, f)
}
