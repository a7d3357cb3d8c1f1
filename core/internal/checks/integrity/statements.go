package integrity

import (
	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/trust/signed"
	"github.com/assay-verify/assay/core/report"
)

var invalidStatement = &check.Check{
	ID:        "invalid-statement",
	Severity:  report.Error,
	Integrity: true,
	Title:     "In-toto statements that break their own format",
	Remedy:    "No signing tool writes this. Get the file again from its author.",
	Doc: `An in-toto statement is the signed part of an attestation. It must be JSON, and each of its subjects (the files that it
is about) must have checksums of the right length. In an OpenSSF model signature, the subject must be the SHA-256 of the checksums
of the model's files.`,
	Run: func(p *check.Pass) {
		for file, found := range evidence.With[signed.Faults](p.Bundle) {
			p.Examined()
			for _, fault := range *found {
				p.Reportf(file, check.Line(fault.Line, file.SHA256), "%s", fault.Message)
			}
		}
	},
}
