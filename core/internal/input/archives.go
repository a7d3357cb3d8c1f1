package input

import (
	"bytes"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/input/compression"
)

var compressedTarEndings = []string{".tgz", ".tzst", ".txz", ".tbz2", ".tar.gz", ".tar.zst", ".tar.xz", ".tar.bz2"}

// archiveKind tells an archive by its first bytes. Those of a compressed tar show only the compression, so its name has to tell.
func archiveKind(name string, head []byte) string {
	const tarMagicAt = 257
	hasEnding := func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) }
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return "zip"
	case bytes.HasPrefix(head, []byte("7z\xbc\xaf\x27\x1c")):
		return "7z"
	case bytes.HasPrefix(head, []byte("Rar!\x1a\x07")):
		return "RAR"
	case len(head) > tarMagicAt && head[tarMagicAt-1] == 0 && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")),
		compression.Of(head) != nil && slices.ContainsFunc(compressedTarEndings, hasEnding):
		return "tar"
	}
	return ""
}
