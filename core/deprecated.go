package core

import (
	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/internal/checks"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/policy"
)

// Check describes a built-in check.
//
// Deprecated: Use [check.Description]. To add a check of your own, use [check.Check].
type Check = check.Description

// Reservations lists what a policy can allow.
//
// Deprecated: Use [policy.Reservations].
func Reservations() []string { return policy.Reservations() }

// TarGlue gives the pieces that make a tar of some files, for sending them: one goes before each file, and one after the last.
//
// Deprecated: It serves assay's own uploads, and is of little use elsewhere. Use package archive/tar.
func TarGlue(files []File) ([][]byte, error) { return unpack.TarGlue(files) }

// Format describes a kind of JSON document that assay has rules for.
//
// Deprecated: It serves assay's own schema generator, and is of little use elsewhere. Package schemas has the schemas.
type Format struct {
	// Name is that of its schema, and the kind in a report's summaries.
	Name, Title string
	// Value points to the zero value of its struct, from which its schema is generated.
	Value any
}

// Formats lists every [Format].
//
// Deprecated: It serves assay's own schema generator, and is of little use elsewhere. Package schemas has the schemas.
func Formats() []Format {
	formats := make([]Format, len(checks.Formats))
	for i, f := range checks.Formats {
		formats[i] = Format{f.Name, f.Title, f.New()}
	}
	return formats
}
