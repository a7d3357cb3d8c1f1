// Package core verifies evidence: files in, report out.
//
// It finds every digest that the files state, binds each to a file, and says
// what holds, what does not and why, and what nothing vouches for. It also
// traces the figures that write-ups state to their data. It has no
// network, clock, environment or file system of its own, so the same files and
// policy give the same report, byte for byte, on every host.
package core

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/assay-verify/assay/core/internal/checks"
	"github.com/assay-verify/assay/core/internal/input/bundle"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/render"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Version is that of this release.
const Version = "0.2.0"

// Rules is the version of the rules, which every report names.
const Rules = report.Rules

type (
	// Input is the files under test, as a host offers them.
	Input = bundle.Input
	// File is one file that a host offers.
	File = bundle.File
	// Content is an open file.
	Content = bundle.Content
	// Refusal is the error for a bundle that cannot be verified as it is.
	Refusal = bundle.Refusal
	// Policy says whom the user trusts, and what they allow or require.
	Policy = policy.Policy
	// Limits bound the work that a bundle can cause.
	Limits = policy.Limits
	// Report is all that assay concluded about one bundle under one policy.
	Report = report.Report
	// Verdict is the conclusion about a bundle.
	Verdict = report.Verdict
	// Review is a report arranged for a reader.
	Review = render.Review
	// Voucher is one node of the map of what vouches for what.
	Voucher = render.Voucher
	// Receipt is a service's word that it verified a bundle.
	Receipt = intoto.Receipt
	// Baseline is an earlier report, whose problems are put up with.
	Baseline = verdict.Baseline
	// Style shapes the forms of a report that are for people.
	Style = render.Style
)

// The verdicts, worst first.
const (
	Fail      = report.Fail
	Unproven  = report.Unproven
	Qualified = report.Qualified
	Pass      = report.Pass
)

// ParsePolicy reads a policy from JSON, and checks it.
func ParsePolicy(data []byte) (Policy, error) {
	p, err := policy.Parse(data)
	if err != nil {
		return Policy{}, err
	}
	return canonical(p)
}

func canonical(p Policy) (Policy, error) {
	if err := checks.All.Validate(p); err != nil {
		return Policy{}, err
	}
	return p.Canonical()
}

// Forms lists the forms that [Write] knows.
func Forms() []string { return slices.Sorted(maps.Keys(writers)) }

var writers = map[string]func(io.Writer, *Report, []Check, Style) error{
	"text":     render.Text,
	"markdown": render.Markdown,
	"html":     render.HTML,
	"sarif":    render.SARIF,
	"json":     func(w io.Writer, r *Report, _ []Check, _ Style) error { return WriteJSON(w, r) },
}

// Write writes a report in one of the [Forms].
func Write(w io.Writer, form string, r *Report, style Style) error {
	if writers[form] == nil {
		return fmt.Errorf("a report has no form %q", form)
	}
	return writers[form](w, r, Checks(), style)
}

// WriteJSON writes a report in its one JSON form.
func WriteJSON(w io.Writer, r *Report) error { return render.JSON(w, r) }

// ParseReport reads a report from its JSON form.
func ParseReport(data []byte) (*Report, error) { return verdict.ParseReport(data) }

// ParseBaseline reads a report, or a report on figures, from its JSON form, to judge later ones by.
func ParseBaseline(data []byte) (*Baseline, error) { return verdict.NewBaseline(data, Checks()) }

// Reservations lists what a policy can allow.
func Reservations() []string { return policy.Reservations() }

// NewFile offers a file that is in memory.
func NewFile(path string, content []byte) File { return bundle.InMemory(path, content) }

// TarGlue gives the pieces that make a tar of some files, for sending them: one goes before each file, and one after the last.
func TarGlue(files []File) ([][]byte, error) { return bundle.TarGlue(files) }

// Vouchers gives the trees of what vouches for what.
func Vouchers(r *Report) []*Voucher { return render.Map(r) }

// NewReview arranges a report for a reader.
func NewReview(r *Report) Review { return render.Arrange(r, Checks()) }

// Visible escapes what would steer a terminal or reorder a line, for a message that may hold a file's name.
func Visible(s string) string { return phrase.Visible(s) }
