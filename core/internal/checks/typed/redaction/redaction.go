// Package redaction is the record that assay seal --originals writes: for each file
// that was scrubbed before it was published, its digest before and after.
//
// The search for claims reads it as it does any sanitization receipt.
package redaction

import (
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// Schema names the stored format of the record.
const Schema = "assay.redactions/v1"

// Formats lists this package's one format.
var Formats = typed.Formats{{
	Name:       "redactions.v1",
	Title:      "Redaction record",
	Recognises: typed.HasSchema(Schema),
	New:        func() typed.Document { return new(Record) },
}}

// Record links private originals to the copies that were published.
type Record struct {
	// The format of this document and its version.
	Schema string `json:"schema" jsonschema:"enum=assay.redactions/v1"`
	// The files that differ from their originals.
	Files []File `json:"files"`
}

// File is one file that was scrubbed.
type File struct {
	// Relative to the record's folder.
	Path string `json:"path"`
	// The SHA-256 of the original.
	Private string `json:"private_sha256" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// The SHA-256 of the published copy.
	Public string `json:"public_sha256" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// The same in other algorithms, where a claim in the folder uses them.
	Others []Digests `json:"other_algorithms,omitempty"`
}

// Digests are a file's before and after.
type Digests struct {
	// The hash function, such as sha512.
	Algorithm string `json:"algorithm"`
	// The digest of the original.
	Private string `json:"private_digest"`
	// The digest of the published copy.
	Public string `json:"public_digest"`
}

// Summary says how much was scrubbed.
func (r *Record) Summary(*evidence.File, *evidence.Bundle) report.Summary {
	return report.Summary{
		Shows:  "The author declares that " + phrase.Count(len(r.Files), "file was", "files were") + " scrubbed before publishing.",
		Limits: []string{"The record does not show what was removed."},
	}
}
