package web

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/gzip"
)

// listed makes a bundle that passes: files of the given sizes, and their SHA256SUMS.
func listed(sizes map[string]int) fstest.MapFS {
	random := rand.NewChaCha8([32]byte{})
	files := fstest.MapFS{}
	var list []byte
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		data := make([]byte, sizes[name])
		_, _ = random.Read(data)
		files[name] = &fstest.MapFile{Data: data}
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(data), name)
	}
	files["SHA256SUMS"] = &fstest.MapFile{Data: list}
	return files
}

// smallFiles gives the sizes of n files in one folder.
func smallFiles(n, size int) map[string]int {
	sizes := map[string]int{}
	for i := range n {
		sizes[fmt.Sprintf("runs/%05d.bin", i)] = size
	}
	return sizes
}

func asFolder(tb testing.TB, files fs.FS) (path string) {
	tb.Helper()
	path = filepath.Join(tb.TempDir(), "evidence")
	check(tb, os.CopyFS(path, files))
	return path
}

func asZip(tb testing.TB, files fs.FS) (path string) {
	tb.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	check(tb, errors.Join(archive.AddFS(files), archive.Close()))
	return asFile(tb, "evidence.zip", packed.Bytes())
}

func asTarGz(tb testing.TB, files fs.FS) (path string) {
	tb.Helper()
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	check(tb, errors.Join(archive.AddFS(files), archive.Close(), compressor.Close()))
	return asFile(tb, "evidence.tar.gz", packed.Bytes())
}

func asFile(tb testing.TB, name string, data []byte) (path string) {
	tb.Helper()
	path = filepath.Join(tb.TempDir(), name)
	check(tb, os.WriteFile(path, data, 0o600))
	return path
}
