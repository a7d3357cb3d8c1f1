package llmbench

import "github.com/assay-verify/assay/core/internal/typed"

var Formats = typed.Formats{}
