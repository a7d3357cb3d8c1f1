package core

import (
	"io/fs"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Version is the version of this release of assay.
const Version = "0.2.0"

// Rules is the version of the rules by which evidence is judged. Every report names it.
const Rules = report.Rules

// These are short names for the types that most programs use.
type (
	// Input is the files under test. See [bundle.Input] for its fields.
	Input = bundle.Input
	// File is one file of an [Input]. See [bundle.File] for its fields.
	File = bundle.File
	// Content is an open [File]. See [bundle.Content] for how it is read.
	Content = bundle.Content
	// Refusal is the error for a bundle that is damaged or past a limit. See [bundle.Refusal] for its fields.
	Refusal = bundle.Refusal
	// Policy says whom the user trusts, and what they allow or require. See [policy.Policy] for its fields.
	Policy = policy.Policy
	// Limits bound the work that a bundle can cause. See [policy.Limits] for the fields.
	Limits = policy.Limits
	// Report is all that assay concluded about one bundle under one policy. See [report.Report] for its fields.
	Report = report.Report
	// Verdict is the conclusion about a bundle. See [report.Verdict] for what each one means.
	Verdict = report.Verdict
	// Difference is all that differs between two bundles. See [report.Difference] for its fields.
	Difference = report.Difference
)

// The verdicts, worst first.
const (
	Fail      = report.Fail
	Unproven  = report.Unproven
	Qualified = report.Qualified
	Pass      = report.Pass
)

// FromFS offers all files of a file system as one folder. It lists them now, and they are read when the input is used.
//
// A symbolic link is followed only as far as it stays inside fsys, which must then implement [fs.ReadLinkFS].
// An fs.FS cannot hold a name that is not UTF-8, so such a name is an error. With an embed.FS, write
// "//go:embed all:FOLDER", or files whose names start with a dot or an underscore are missing.
//
// To verify the content of one zip or tar, make the archive the input's only [File] and set the input's Loose field.
// Prefer that to a zip.Reader as fsys: assay then refuses an archive that other programs would unpack differently.
func FromFS(fsys fs.FS) (Input, error) { return unpack.FromFS(fsys) }

// NewFile offers a file that is in memory. The path is relative to the bundle's root, with forward slashes.
func NewFile(path string, content []byte) File { return unpack.InMemory(path, content) }

// ParsePolicy reads a policy from JSON, and refuses one that names a check which assay does not have.
// For a policy that also names checks of your own, use [policy.Parse].
func ParsePolicy(data []byte) (Policy, error) {
	p, err := policy.Parse(data)
	if err != nil {
		return Policy{}, err
	}
	return Options{Policy: p}.canonicalPolicy()
}

// ParseReport reads a report that was saved as JSON.
func ParseReport(data []byte) (*Report, error) { return verdict.ParseReport(data) }
