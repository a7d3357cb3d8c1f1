// Package checks lists every typed format and every check. Adding one touches
// a list here, and nothing else.
package checks

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/checks/bagit"
	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/hygiene"
	"github.com/assay-verify/assay/core/internal/checks/integrity"
	"github.com/assay-verify/assay/core/internal/checks/pullrequest"
	"github.com/assay-verify/assay/core/internal/checks/statistics"
	"github.com/assay-verify/assay/core/internal/checks/tracing"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/checks/typed/artifactset"
	"github.com/assay-verify/assay/core/internal/checks/typed/envelope"
	"github.com/assay-verify/assay/core/internal/checks/typed/hardware"
	"github.com/assay-verify/assay/core/internal/checks/typed/incident"
	"github.com/assay-verify/assay/core/internal/checks/typed/links"
	"github.com/assay-verify/assay/core/internal/checks/typed/llmbench"
	"github.com/assay-verify/assay/core/internal/checks/typed/redaction"
	"github.com/assay-verify/assay/core/internal/checks/typed/samplingfix"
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
	links.Formats,
)

// All lists the checks, in the order in which a reader should hear of them.
var All = check.Suite(slices.Concat(
	tracing.Checks,
	pullrequest.Checks,
	checksOf(Formats),
	bagit.Checks,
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
