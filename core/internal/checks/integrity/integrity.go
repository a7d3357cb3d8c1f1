// Package integrity checks the digests and signatures of a bundle for weaknesses: placeholders, weak algorithms,
// digests that disagree with one another, and data that documents rely on but that no digest covers.
package integrity

import "github.com/assay-verify/assay/core/internal/checks/check"

// Checks lists this package's checks.
var Checks = []*check.Check{invalidStatement, sharedWorkflow, signedName, severalDigests, placeholder, missingReference, weakAlgorithm, lfsPointer, faultyArchive, unvouchedReference,
	unopenedArchive, unsearchedFile}
