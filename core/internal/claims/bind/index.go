package bind

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// mostTwins bounds the files of one digest or one name that are considered for
// a claim, which keeps binding linear in a bundle of identical files.
const mostTwins = 32

// An index finds files by path, by the end of their path, and by digest.
type index struct {
	files  []*evidence.File
	byPath map[string]*evidence.File
	// respelt holds the paths that are not in their plain form, by that form.
	respelt map[string]*evidence.File
	// The rest is built on first use: an honest list needs none of it.
	bySuffix map[string][]*evidence.File
	byDigest map[string][]*evidence.File
	folders  map[string]bool
}

func newIndex(files []*evidence.File) *index {
	x := &index{files: files, byPath: make(map[string]*evidence.File, len(files)), respelt: map[string]*evidence.File{}}
	for _, f := range files {
		x.byPath[f.Path] = f
		if spelling := plain(f.Path); spelling != f.Path && x.respelt[spelling] == nil {
			x.respelt[spelling] = f
		}
	}
	return x
}

// plain removes the differences between two spellings of a path that do not count.
func plain(name string) string {
	if isPlain(name) {
		return name
	}
	name = strings.TrimPrefix(strings.TrimSpace(name), "file://")
	return path.Clean(norm.NFC.String(strings.ReplaceAll(text.FromWindows(name), `\`, "/")))
}

// isPlain is a quick test that holds of most names, and only of plain ones.
func isPlain(name string) bool {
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

// at gives the file at a plain path.
func (x *index) at(plainPath string) *evidence.File {
	if f := x.byPath[plainPath]; f != nil {
		return f
	}
	return x.respelt[plainPath]
}

// suffixes gives a path, and then the path less each leading folder in turn.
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

// namesakes gives the files whose path ends in the longest part of name that any does, in any letter case.
func (x *index) namesakes(name string) (files []*evidence.File, shared string) {
	if x.bySuffix == nil {
		x.bySuffix = make(map[string][]*evidence.File, len(x.files))
		for _, f := range x.files {
			for _, suffix := range suffixes(strings.ToLower(plain(f.Path))) {
				x.bySuffix[suffix] = append(x.bySuffix[suffix], f)
			}
		}
	}
	for _, suffix := range suffixes(strings.ToLower(name)) {
		if files := x.bySuffix[suffix]; files != nil {
			return files, suffix
		}
	}
	return nil, ""
}

// twins gives files that have the claim's digest, those of its base name first. The source is never one.
func (x *index) twins(c *binding) []*evidence.File {
	if x.byDigest == nil {
		x.byDigest = make(map[string][]*evidence.File, 2*len(x.files))
		for _, f := range x.files {
			x.addDigest(f.SHA256, f)
			for _, other := range f.Others {
				if other != f.SHA256 {
					x.addDigest(other, f)
				}
			}
		}
	}
	if x.byDigest[c.Digest] == nil {
		return nil
	}
	var twins []*evidence.File
	seen := map[*evidence.File]bool{c.Source: true}
	add := func(files ...*evidence.File) {
		for _, f := range files {
			if c.Holds(f) && !seen[f] {
				twins, seen[f] = append(twins, f), true
			}
		}
	}
	for _, folder := range ancestors(c.Source) {
		for _, suffix := range suffixes(c.path) {
			add(x.at(path.Join(folder, suffix)))
		}
	}
	add(x.byDigest[c.Digest+strings.ToLower(path.Base(c.path))]...)
	add(x.byDigest[c.Digest]...)
	return twins
}

func (x *index) addDigest(digest string, f *evidence.File) {
	for _, key := range []string{digest, digest + strings.ToLower(path.Base(plain(f.Path)))} {
		if len(x.byDigest[key]) < mostTwins {
			x.byDigest[key] = append(x.byDigest[key], f)
		}
	}
}

// isFolder reports whether the last part of name is that of a folder in the bundle.
func (x *index) isFolder(name string) bool {
	if x.folders == nil {
		x.folders = map[string]bool{".": true}
		for _, f := range x.files {
			for folder := range strings.SplitSeq(f.Folder(), "/") {
				x.folders[folder] = true
			}
		}
	}
	return x.folders[path.Base(name)]
}

func plainFolder(f *evidence.File) string {
	return strings.TrimSuffix(strings.TrimPrefix(path.Dir("/"+plain(f.Path)), "/"), "/")
}

// ancestors gives the plain path of the file's folder, and of each one above it up to the root.
func ancestors(f *evidence.File) []string {
	var folders []string
	for folder := path.Dir(plain(f.Path)); folder != "." && folder != "/"; folder = path.Dir(folder) {
		folders = append(folders, folder)
	}
	return append(folders, "")
}
