// Package check describes the named rules that report findings about a bundle.
package check

// Description is what the manual says of a check.
type Description struct {
	// ID never changes: policies, baselines and scripts refer to it.
	ID string
	// Severity is that of its findings, unless a policy sets another: error, warning or note.
	Severity string
	// Integrity checks can be neither switched off nor softened.
	Integrity bool
	// Title says in a few words what the findings are.
	Title string
	// Doc is a paragraph on what is checked, and why.
	Doc string
	// Remedy says what to do about a finding.
	Remedy string
}
