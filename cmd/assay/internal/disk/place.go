package disk

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/assay-verify/assay/core"
)

// Holds reports whether the file at path is one of the bundle.
func (l *Listing) Holds(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	for i, f := range l.Input.Files {
		if f.Size != info.Size() {
			continue
		}
		if listed, err := os.Stat(l.paths[i]); err == nil && os.SameFile(info, listed) {
			return true
		}
	}
	return false
}

// FileWith gives the path of a file of the bundle that has this content, or "".
func (l *Listing) FileWith(content []byte) string {
	for i, f := range l.Input.Files {
		if f.Size != int64(len(content)) {
			continue
		}
		if data, err := os.ReadFile(l.paths[i]); err == nil && bytes.Equal(data, content) {
			return f.Path
		}
	}
	return ""
}

// Contains reports whether another listing's folder is this one's, or lies in it.
func (l *Listing) Contains(other *Listing) bool { return isInside(other.given[0], l.given[0]) }

// PathOf gives where a file of the bundle is, or would be.
func (l *Listing) PathOf(name string) string { return filepath.Join(l.root, filepath.FromSlash(name)) }

// WasOpened reports whether a report is about the content of the one archive that was listed.
func (l *Listing) WasOpened(report *core.Report) bool {
	files := l.Input.Files
	return l.Input.Loose && len(files) == 1 && (len(report.Files) != 1 || report.Files[0].Bytes != files[0].Size)
}

// FromWorkingFolder gives the way to what a report's paths are relative to: a folder, or the archive that was opened.
func (l *Listing) FromWorkingFolder(isArchive bool) string {
	way := l.root
	if isArchive {
		way = l.paths[0]
	}
	if working, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(working, way); err == nil {
			way = relative
		}
	}
	return filepath.ToSlash(way)
}
