package policy

import (
	"fmt"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
)

// IsChecksum reports whether a text is meant as a checksum to expect, be it well formed or not, and not as a document.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere.
func IsChecksum(text string) bool { return digest.IsChecksum(text) }

func canonicalChecksums(texts []string) ([]string, error) {
	var canonical []string
	for _, text := range texts {
		checksums, err := digest.ParseChecksums(text)
		if err != nil {
			return nil, fmt.Errorf("cannot expect %q: %w", phrase.Clip(text, 200), err)
		}
		for _, c := range checksums {
			canonical = append(canonical, c.String())
		}
	}
	return canonical, nil
}
