package unpack

import (
	"bytes"

	"github.com/assay-verify/assay/core/bundle"
)

func hasBytes(f bundle.File) bool { return !f.Special && (f.Link == "" || f.Open != nil) }

// memberOf describes the file, without the means to read it.
func memberOf(f bundle.File, index int) Member {
	m := Member{Index: index, Path: f.Path, Size: f.Size, Added: f.Added, MayStayOpen: true, hasBytes: hasBytes(f), randomAccess: f.Open, digest: f.Digest}
	if f.Special {
		m.kind = special
	} else if f.Link != "" {
		m.kind, m.target = symbolicLink, f.Link
	}
	return m
}

// InMemory offers some bytes as a file.
func InMemory(path string, content []byte) bundle.File {
	return bundle.File{Path: path, Size: int64(len(content)), Open: func() (bundle.Content, error) { return inMemory{bytes.NewReader(content)}, nil }}
}

type inMemory struct{ *bytes.Reader }

func (inMemory) Close() error { return nil }
