// Package check lets a program add rules of its own to a verification.
//
// A [Check] has an ID, a severity and a function. Put it into the Checks field of core.Options. Its findings then
// stand in the report beside those of the built-in checks: they count towards the verdict, appear in every form of
// the report, and can be accepted by a baseline, or softened or switched off by a policy.
//
// A check can only add findings. It cannot vouch for a file or take a problem away, so it never makes a verdict better.
package check

import (
	"context"
	"io"

	"github.com/assay-verify/assay/core/report"
)

// Check is a rule of your own.
type Check struct {
	// ID names the check in reports, policies and baselines. It has the form OWNER/NAME, such as "acme/has-seed", in
	// lower-case letters, digits, dots and hyphens. Each part starts with a letter or a digit.
	// No built-in check has a slash, so none will ever take your ID.
	ID string
	// Severity is that of its findings, unless the policy sets another. Only [report.Error] fails a bundle.
	Severity report.Severity
	// Title says in a few words what the findings are, such as "Runs without a seed". The default is the ID.
	Title string
	// Remedy says what to do about a finding. It may be empty.
	Remedy string
	// Run examines the bundle and returns what is wrong with it.
	//
	// Set each finding's Message. Set its File, to a path as the report has it, and its Line where they apply.
	// A baseline recognises a finding by its File and its Identity, which is the Message unless you set it.
	// assay overwrites Check and Severity. Where the policy has a scope, a finding is left out if its File is a file
	// of the bundle that does not affect the verdict. One that names a folder, a missing file or nothing always stays.
	//
	// An error ends the verification without a report.
	//
	// Run is called once for the bundle, and before that once for each archive inside it whose content is verified too.
	// That is so where the policy sets OpenArchives, or the bundle is only one archive with its checksums or signatures.
	// The report shows what you find in there as findings about the archive, with the inner path in the message.
	// They count towards the bundle's verdict, and not towards the one in the archive's own entry.
	Run func(context.Context, *Pass) ([]report.Finding, error)
}

// Pass is what a [Check] sees of one bundle. Each check gets a copy, so changing it has no effect.
//
// Content is hashed again as it is read. If it is not what the report describes, or cannot be read, the verification
// ends with an error, even where the check ignores that error. ReadFile and ReadFiles may be called from several
// goroutines and from within a visit, until Run returns.
type Pass struct {
	// Archive is the path of the archive whose content this pass is about. It is empty for the bundle itself.
	Archive string
	// Report is the report as it would be without your checks: the files, claims, signatures and built-in findings.
	Report *report.Report
	// Figures holds every figure that the write-ups state, and what became of it.
	Figures *report.Figures
	// ReadFile gives the whole content of the file at a path. If the bundle has no such file, the error wraps
	// [io/fs.ErrNotExist], and the check may go on. For many files ReadFiles is faster, since a tar is read from its start each time.
	ReadFile func(path string) ([]byte, error)
	// ReadFiles calls visit with the content of each file that matches a glob, one file at a time and in no set order.
	// The content can be read until visit returns. If visit returns any error, even [io/fs.SkipAll], ReadFiles stops
	// and returns it. It is no error if no file matches.
	//
	// A glob without a slash, such as "*.json", matches a name in any folder. One with a slash, such as
	// "runs/**/*.json", matches the path from the bundle's root. A matching folder takes in all its files.
	ReadFiles func(glob string, visit func(path string, content io.Reader) error) error
}

// Description describes a built-in check. core.Checks lists them.
type Description struct {
	// ID never changes, since policies, baselines and scripts refer to it.
	ID string
	// Severity is that of its findings, unless a policy sets another: error, warning or note.
	Severity string
	// Integrity says that the check finds altered evidence. A policy can neither switch it off nor soften it.
	Integrity bool
	// Title says in a few words what the findings are.
	Title string
	// Doc is a paragraph on what is checked, and why.
	Doc string
	// Remedy says what to do about a finding.
	Remedy string
}
