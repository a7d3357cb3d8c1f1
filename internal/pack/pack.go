// Package pack makes reproducible archives: their bytes depend only on the files' names and contents.
package pack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
)

// Files holds contents by path.
type Files map[string][]byte

// epoch is the earliest time that a zip can state.
var epoch = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)

// Read returns the files of a folder, except hidden ones, with a prefix added to their paths.
func Read(folder, prefix string) (Files, error) {
	files := Files{}
	return files, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			files[prefix+name], err = os.ReadFile(filepath.Join(folder, name))
		}
		return err
	})
}

// modeOf makes a file executable if it starts like an ELF or Mach-O program.
func modeOf(content []byte) fs.FileMode {
	if bytes.HasPrefix(content, []byte("\x7fELF")) || bytes.HasPrefix(content, []byte("\xcf\xfa\xed\xfe")) {
		return 0o755
	}
	return 0o644
}

// Zip returns the files as a zip.
func (f Files) Zip() ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(modeOf(f[name]))
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(f[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// TarGz returns the files as a tar.gz.
func (f Files) TarGz() ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		err := archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(f[name])), Mode: int64(modeOf(f[name])), ModTime: epoch})
		if err == nil {
			_, err = archive.Write(f[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return out.Bytes(), err
}
