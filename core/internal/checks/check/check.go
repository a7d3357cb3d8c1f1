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

	// Scan sees each text file, or each piece of a long log, during the first
	// read: several at once, and before their paths are known. It runs on every
	// byte of text, so it should give up early on what is not its business.
	Scan func(*Scan)
	// Wants names the files whose text Run needs. They are read again.
	Wants func(*evidence.Bundle) []*evidence.File
	// Run sees the whole bundle, bound.
	Run func(*Pass)
}

// Scan is one check's look at one text. Whatever outlives it must be cloned, or it keeps the whole text alive.
type Scan struct {
	*syntax.Source
	// Size is that of the whole file.
	Size int64
	// Claims are those that were found in the file.
	Claims []claim.Claim
	// WriteUp parses the text as a write-up, once for all who ask. It gives nil where the text is none.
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

// Adopt records a finding that an earlier stage has worded and identified.
func (p *Pass) Adopt(f report.Finding) {
	f.Severity = p.check.Severity
	p.findings = append(p.findings, f)
}
