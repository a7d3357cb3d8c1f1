package bind

import (
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
)

// mostTwins bounds the files of one digest or one name that are considered for
// a claim, which keeps binding linear in a bundle of identical files.
const mostTwins = 32

// An index finds files by path, by the end of their path, and by digest.
type index struct {
	files  []*evidence.File
	byPath map[string]*evidence.File
	// byNormalised holds the files whose paths change when they are normalised, keyed by the normalised path.
	byNormalised map[string]*evidence.File
	// The rest is built on first use: an honest list needs none of it.
	bySuffix map[string][]*evidence.File
	byDigest map[string][]*evidence.File
	folders  map[string]bool
}

func newIndex(files []*evidence.File) *index {
	x := &index{files: files, byPath: make(map[string]*evidence.File, len(files)), byNormalised: map[string]*evidence.File{}}
	for _, f := range files {
		x.byPath[f.Path] = f
		if spelling := normalised(f.Path); spelling != f.Path && x.byNormalised[spelling] == nil {
			x.byNormalised[spelling] = f
		}
	}
	return x
}

// at gives the file at a normalised path, or nil.
func (x *index) at(normalisedPath string) *evidence.File {
	if f := x.byPath[normalisedPath]; f != nil {
		return f
	}
	return x.byNormalised[normalisedPath]
}

// namesakes finds the longest ending of name that some file's path ends with, ignoring letter case. It gives those
// files and that ending.
func (x *index) namesakes(name string) (files []*evidence.File, shared string) {
	if x.bySuffix == nil {
		x.bySuffix = make(map[string][]*evidence.File, len(x.files))
		for _, f := range x.files {
			for _, suffix := range suffixes(strings.ToLower(normalised(f.Path))) {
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
	for _, key := range []string{digest, digest + strings.ToLower(path.Base(normalised(f.Path)))} {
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
