package core

import "github.com/assay-verify/assay/core/internal/input/digest"

// NewHash starts a hash of an algorithm that a [File]'s Digest is asked for, or returns nil for any other name.
// Its state can be saved, so that a file can be hashed in several steps.
//
// Deprecated: It serves assay's own service, and is of little use elsewhere.
func NewHash(algorithm string) digest.Resumable { return digest.Algorithm(algorithm).NewResumable() }
