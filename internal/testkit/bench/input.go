package bench

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// The sizes of inputs.
const (
	KiB = 1 << 10
	MiB = 1 << 20
	GiB = 1 << 30
)

// Folder is a bundle that passes: some files and their SHA256SUMS.
type Folder struct {
	Path    string
	Names   []string
	Digests []string
}

// NewFolder writes files of random bytes that hold four bits each, so that gzip halves them.
func NewFolder(tb testing.TB, count int, size int64) Folder {
	tb.Helper()
	random, block := rand.NewChaCha8([32]byte{}), make([]byte, min(size, MiB))
	return newFolder(tb, count, func(file *os.File, digest io.Writer) (err error) {
		for left := size; left > 0 && err == nil; left -= MiB {
			_, _ = random.Read(block)
			for i := range block {
				block[i] &= 0x0f
			}
			_, err = io.MultiWriter(file, digest).Write(block[:min(left, MiB)])
		}
		return err
	})
}

// NewHole writes one sparse file of zeros, which takes no room on disk.
func NewHole(tb testing.TB, size int64) Folder {
	tb.Helper()
	return newFolder(tb, 1, func(file *os.File, digest io.Writer) (err error) {
		zeros := make([]byte, MiB)
		for left := size; left > 0 && err == nil; left -= MiB {
			_, err = digest.Write(zeros[:min(left, MiB)])
		}
		return errors.Join(err, file.Truncate(size))
	})
}

func newFolder(tb testing.TB, count int, fill func(file *os.File, digest io.Writer) error) Folder {
	f := Folder{Path: tb.TempDir()}
	var list []byte
	for i := range count {
		name, digest := fmt.Sprintf("%05d.bin", i), sha256.New()
		file, err := os.Create(filepath.Join(f.Path, name))
		if err = errors.Join(err, fill(file, digest), file.Close()); err != nil {
			tb.Fatal(err)
		}
		f.Names, f.Digests = append(f.Names, name), append(f.Digests, hex.EncodeToString(digest.Sum(nil)))
		list = fmt.Appendf(list, "%s  %s\n", f.Digests[i], name)
	}
	if err := os.WriteFile(filepath.Join(f.Path, "SHA256SUMS"), list, 0o600); err != nil {
		tb.Fatal(err)
	}
	return f
}
