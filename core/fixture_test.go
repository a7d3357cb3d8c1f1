package core_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
)

// files is a bundle in memory: the content by path. A content of "link: TARGET" stands for a symbolic link.
type files map[string]string

func (f files) paths() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) target(path string) string {
	if target, isLink := strings.CutPrefix(f[path], "link: "); isLink {
		return strings.TrimSpace(target)
	}
	return ""
}

func (f files) input() core.Input {
	var in core.Input
	for _, path := range f.paths() {
		file := core.NewFile(path, []byte(f[path]))
		if f.target(path) != "" {
			file = core.File{Path: path, Link: f.target(path)}
		}
		in.Files = append(in.Files, file)
	}
	return in
}

// alone gives one file as a user would who names nothing else.
func alone(name, data string) core.Input {
	in := files{name: data}.input()
	in.Loose = true
	return in
}

func (f files) zip(prefix string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, path := range f.paths() {
		entry, _ := w.Create(prefix + path)
		_, _ = entry.Write([]byte(f[path]))
	}
	_ = w.Close()
	return out.String()
}

func (f files) tar(prefix string, more ...*tar.Header) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, path := range f.paths() {
		if f.target(path) != "" {
			_ = w.WriteHeader(&tar.Header{Name: prefix + path, Typeflag: tar.TypeSymlink, Linkname: f.target(path)})
			continue
		}
		_ = w.WriteHeader(&tar.Header{Name: prefix + path, Size: int64(len(f[path])), Mode: 0o644})
		_, _ = w.Write([]byte(f[path]))
	}
	for _, header := range more {
		_ = w.WriteHeader(header)
	}
	_ = w.Close()
	return out.String()
}

func gzipped(data string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(data))
	_ = w.Close()
	return out.String()
}

func verify(t testing.TB, in core.Input, opts core.Options) *core.Report {
	t.Helper()
	result, err := core.Verify(t.Context(), in, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result.Report
}

func encode(t testing.TB, report *core.Report) string {
	t.Helper()
	var out bytes.Buffer
	if err := core.WriteJSON(&out, report); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
