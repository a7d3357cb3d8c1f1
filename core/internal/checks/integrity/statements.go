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
	Doc: `A payload that is declared to be an in-toto statement must be JSON, and each subject must have digests of the right
length. The subject of an OpenSSF model signature must be the SHA-256 of its resources' digests.`,
	Run: func(p *check.Pass) {
		for file, found := range evidence.With[signed.Faults](p.Bundle) {
			p.Examined()
			for _, fault := range *found {
				p.Reportf(file, check.Line(fault.Line, file.SHA256), "%s", fault.Message)
			}
		}
	},
}
