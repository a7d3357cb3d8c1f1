// Package integrity checks the digests themselves: what they are worth, and whether they agree.
package integrity

import "github.com/assay-verify/assay/core/internal/check"

// Checks lists this package's checks.
var Checks = []*check.Check{weakAlgorithm}
