package trust

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/evidence"
)

// A fileIndex finds files by path, base name or digest. Each map is built on first use, so a run without anchors builds none.
type fileIndex struct {
	files  []*evidence.File
	byPath func() map[string]*evidence.File
	// byBaseName has its keys in lower case.
	byBaseName func() map[string][]*evidence.File
	byDigest   func() map[string][]*evidence.File
}

func newFileIndex(files []*evidence.File) *fileIndex {
	index := func(keysOf func(*evidence.File) []string) func() map[string][]*evidence.File {
		return sync.OnceValue(func() map[string][]*evidence.File {
			byKey := map[string][]*evidence.File{}
			for _, f := range files {
				for _, key := range keysOf(f) {
					byKey[key] = append(byKey[key], f)
				}
			}
			return byKey
		})
	}
	return &fileIndex{
		files: files,
		byPath: sync.OnceValue(func() map[string]*evidence.File {
			byPath := make(map[string]*evidence.File, len(files))
			for _, f := range files {
				byPath[f.Path] = f
			}
			return byPath
		}),
		byBaseName: index(func(f *evidence.File) []string { return []string{strings.ToLower(path.Base(f.Path))} }),
		byDigest:   index(func(f *evidence.File) []string { return append(slices.Collect(maps.Values(f.Others)), f.SHA256) }),
	}
}
