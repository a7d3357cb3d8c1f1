package policy

import "cmp"

// The most that the JSON parser can be allowed.
const (
	largestDocument = 1 << 30
	deepestNesting  = 9000
)

// Limits bound the work that a bundle can cause. A limit that is left out, or 0, has its default.
type Limits struct {
	// The most files in a bundle. Default: 1,000,000.
	Files int `json:"files,omitempty" jsonschema:"minimum=0"`
	// The most claims in a bundle, repeats included. Default: 2,000,000.
	Claims ClaimLimit `json:"claims,omitempty,omitzero" jsonschema:"minimum=0"`
	// An archive may unpack to this many times its own size. Default: 1,000.
	UnpackRatio int64 `json:"unpack_ratio,omitempty" jsonschema:"minimum=0"`
	// An archive may always unpack to this many bytes, however small it is. Default: 1 GiB.
	UnpackBytes int64 `json:"unpack_bytes,omitempty" jsonschema:"minimum=0"`
	// The largest document that is searched for claims; a larger one is only hashed. Default: 256 MiB.
	DocumentBytes int64 `json:"document_bytes,omitempty" jsonschema:"minimum=0"`
	// The deepest nesting of a JSON document. Default: 1,000.
	Nesting int `json:"nesting,omitempty" jsonschema:"minimum=0"`
}

// WithDefaults fills in every limit that is not set.
func (l Limits) WithDefaults() Limits {
	return Limits{
		Files:         cmp.Or(l.Files, 1_000_000),
		Claims:        cmp.Or(l.Claims, defaultClaims),
		UnpackRatio:   cmp.Or(l.UnpackRatio, 1000),
		UnpackBytes:   cmp.Or(l.UnpackBytes, 1<<30),
		DocumentBytes: cmp.Or(l.DocumentBytes, 256<<20),
		Nesting:       cmp.Or(l.Nesting, 1000),
	}
}

// ClaimLimit is a number of claims.
type ClaimLimit int

const defaultClaims ClaimLimit = 2_000_000

// IsZero reports whether the limit has its default, and so is left out of a policy's JSON. Version 0.1.0 refuses a policy
// with that field, and the digest of a policy that does not use it must stay the same.
func (l ClaimLimit) IsZero() bool { return l == 0 || l == defaultClaims }
