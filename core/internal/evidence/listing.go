package evidence

import (
	"crypto/sha256"
	"io"
	"strings"

	"github.com/assay-verify/assay/core/internal/input/digest"
)

var escapeAsCoreutils = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`)

// ListingLine is what sha256sum prints for a file.
func ListingLine(sha256, path string) string {
	if escaped := escapeAsCoreutils.Replace(path); escaped != path {
		return `\` + sha256 + "  " + escaped + "\n"
	}
	return sha256 + "  " + path + "\n"
}

// ListingDigest is the SHA-256 of what sha256sum prints for the files.
func ListingDigest(files []*File) string {
	listing := sha256.New()
	for _, f := range files {
		_, _ = io.WriteString(listing, ListingLine(f.SHA256, f.Path)) // a hash takes all
	}
	return digest.Hex(listing)
}
