package core

import (
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/report"
)

// Result is what [Verify] gives: the report, and what is left out of the report so that it is the same for a folder and its archive.
type Result struct {
	// Report holds the verdict, and all that it rests on.
	Report *Report
	// LeftOut names what was in the input but is no part of the bundle, such as .git, a device, or a link that leads outside.
	LeftOut []string
	// IsArchive says that the input was one archive, whose content is the bundle.
	IsArchive bool

	input  Input
	limits Limits
	files  []*evidence.File
	links  []input.Link
	// figures is nil for a stored report.
	figures  func() *report.Figures
	writeUps documentsByPath
}
