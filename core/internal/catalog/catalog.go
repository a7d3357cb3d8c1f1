// Package catalog lists every typed format and every check. Adding one touches
// a list here, and nothing else.
package catalog

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/bagit"
	"github.com/assay-verify/assay/core/internal/check"
	"github.com/assay-verify/assay/core/internal/check/hygiene"
	"github.com/assay-verify/assay/core/internal/check/integrity"
	"github.com/assay-verify/assay/core/internal/check/pullrequest"
	"github.com/assay-verify/assay/core/internal/check/statistics"
	"github.com/assay-verify/assay/core/internal/check/writeup"
	"github.com/assay-verify/assay/core/internal/signed"
	"github.com/assay-verify/assay/core/internal/typed"
	"github.com/assay-verify/assay/core/internal/typed/artifactset"
	"github.com/assay-verify/assay/core/internal/typed/envelope"
	"github.com/assay-verify/assay/core/internal/typed/hardware"
	"github.com/assay-verify/assay/core/internal/typed/incident"
	"github.com/assay-verify/assay/core/internal/typed/llmbench"
	"github.com/assay-verify/assay/core/internal/typed/redaction"
	"github.com/assay-verify/assay/core/internal/typed/samplingfix"
)

// Formats lists the typed formats.
var Formats = slices.Concat(
	incident.Formats,
	samplingfix.Formats,
	hardware.Formats,
	artifactset.Formats,
	envelope.Formats,
	llmbench.Formats,
	redaction.Formats,
)

// Checks lists the checks, in the order in which a reader should hear of them.
var Checks = check.Suite(slices.Concat(
	writeup.Checks,
	pullrequest.Checks,
	checksOf(Formats),
	bagit.Checks,
	signed.Checks,
	integrity.Checks,
	statistics.Checks,
	hygiene.Checks,
	typed.Checks,
))

func checksOf(formats typed.Formats) []*check.Check {
	var checks []*check.Check
	for _, f := range formats {
		checks = append(checks, f.Checks...)
	}
	return checks
}
