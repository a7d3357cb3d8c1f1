package bind

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// normalised removes the differences between spellings of one path: backslashes, "./", "file://" and Unicode normalisation.
func normalised(name string) string {
	if isNormalised(name) {
		return name
	}
	name = strings.TrimPrefix(strings.TrimSpace(name), "file://")
	return path.Clean(norm.NFC.String(strings.ReplaceAll(text.FromWindows(name), `\`, "/")))
}

// isNormalised is a quick test that spares most names the work. It may be false for a normalised name, but never
// true for another.
func isNormalised(name string) bool {
	previous := byte('/')
	for i := range len(name) {
		c := name[i]
		if c <= ' ' || c > '~' || c == '\\' || previous == '/' && (c == '/' || c == '.') {
			return false
		}
		previous = c
	}
	return previous != '/'
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~/") || len(name) > 2 && name[1:3] == ":/"
}

// suffixes gives a path, and then the path without each leading folder in turn: a/b/c, b/c and c.
func suffixes(name string) []string {
	all := []string{name}
	for {
		_, rest, more := strings.Cut(name, "/")
		if !more || rest == "" {
			return all
		}
		name, all = rest, append(all, rest)
	}
}

func normalisedFolder(f *evidence.File) string {
	return strings.TrimSuffix(strings.TrimPrefix(path.Dir("/"+normalised(f.Path)), "/"), "/")
}

// ancestors gives the normalised path of the file's folder, and of each one above it up to the root.
func ancestors(f *evidence.File) []string {
	var folders []string
	for folder := path.Dir(normalised(f.Path)); folder != "." && folder != "/"; folder = path.Dir(folder) {
		folders = append(folders, folder)
	}
	return append(folders, "")
}
