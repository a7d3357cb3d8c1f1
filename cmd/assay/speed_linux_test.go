package main

import (
	"archive/tar"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"github.com/assay-verify/assay/internal/testkit/bench"
)

// output runs a program in a folder. It must exit with status 0.
func output(b *testing.B, folder string, args ...string) string {
	b.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	var said strings.Builder
	cmd.Dir, cmd.Stderr = folder, &said
	printed, err := cmd.Output()
	if err != nil {
		b.Fatalf("%s: %v\n%.2000s\n%.2000s", args[0], err, &said, printed)
	}
	return string(printed)
}

func program(b *testing.B, folder string, args ...string) bench.Contender {
	return bench.Contender{Run: func() string { return output(b, folder, args...) }}
}

func buildAssay(b *testing.B) string {
	assay := filepath.Join(b.TempDir(), "assay")
	output(b, ".", "go", "build", "-tags", "grpcnotrace", "-ldflags=-s -w", "-o", assay, ".") // as make build does
	return assay
}

// python gives the interpreter itself, since a version manager's shim would count as its time.
func python(b *testing.B) string {
	return strings.TrimSpace(output(b, ".", "python3", "-c", "import sys; print(sys.executable)"))
}

func BenchmarkCommand(b *testing.B) {
	assay := buildAssay(b)

	b.Run("1GiB.tar.gz", func(b *testing.B) {
		folder, digest := b.TempDir(), sha256.New()
		file, err := os.Create(filepath.Join(folder, "a.tar.gz"))
		compressor := gzip.NewWriter(file)
		archive := tar.NewWriter(io.MultiWriter(compressor, digest))
		if err := errors.Join(err, archive.AddFS(os.DirFS(bench.NewFolder(b, 1, bench.GiB).Path)), archive.Close(), compressor.Close(), file.Close()); err != nil {
			b.Fatal(err)
		}
		bench.Race(b, 1.5, []string{hex.EncodeToString(digest.Sum(nil))}, program(b, folder, assay, "verify", "a.tar.gz"),
			map[string]bench.Contender{"gzip": program(b, folder, "sh", "-c", "gzip -dc a.tar.gz | openssl dgst -sha256")})
	})

	b.Run("memory-5GiB", func(b *testing.B) {
		_, peak := cost(b, assay, bench.NewHole(b, 5*bench.GiB).Path)
		b.ReportMetric(peak, "peak-MiB")
		b.ReportMetric(64, "goal")
	})
}
