package find

import (
	"strings"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// A Git LFS pointer stands in for content that was not fetched. Its oid is no
// claim on another file; it explains why this one differs from what was hashed.

const longestPointer = 1024

func resemblesPointer(head *syntax.Source) bool {
	return len(head.Text) < longestPointer && strings.HasPrefix(head.Text, "version https://git-lfs.github.com/spec/")
}

func readPointer(src *syntax.Source, doc *Finder) bool {
	for _, line := range text.Lines(src.Text) {
		if oid, ok := strings.CutPrefix(line, "oid sha256:"); ok && digest.Is(oid) {
			doc.Pointer = strings.ToLower(oid)
			return true
		}
	}
	return false
}
