package writeup

import "github.com/assay-verify/assay/core/internal/check"

var Checks = []*check.Check{}
