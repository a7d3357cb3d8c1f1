package evidence

import (
	"crypto/sha256"
	"strings"

	"github.com/assay-verify/assay/core/internal/input/digest"
)

var escapeAsCoreutils = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`)

// ListingLine is what sha256sum prints for a file.
func ListingLine(sha256, path string) string { return string(appendListingLine(nil, sha256, path)) }

func appendListingLine(line []byte, sha256, path string) []byte {
	escaped := escapeAsCoreutils.Replace(path)
	if escaped != path {
		line = append(line, '\\')
	}
	return append(append(append(append(line, sha256...), "  "...), escaped...), '\n')
}

// ListingDigest is the SHA-256 of what sha256sum prints for the files.
func ListingDigest(files []*File) string {
	listing := sha256.New()
	var line []byte
	for _, f := range files {
		line = appendListingLine(line[:0], f.SHA256, f.Path)
		listing.Write(line)
	}
	return digest.Hex(listing)
}
