//go:build linux

package guarantee_test

import (
	"context"
	"os"
	"path/filepath"
	"syscall"

	"pgregory.net/rapid"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/core"
)

// A workspace is the source of random choices and the temporary folder of one case.
type workspace struct {
	scratch
	random *rapid.T
}

// pick draws each option equally often. rapid.SampledFrom favours the first few,
// which would starve the end of a long table.
func pick[T any](w workspace, options ...T) T {
	indexes := make([]int, len(options))
	for i := range indexes {
		indexes[i] = i
	}
	first := rapid.Map(rapid.Permutation(indexes), func(shuffled []int) int { return shuffled[0] })
	return options[first.Draw(w.random, "option")]
}

func (w workspace) oneIn(n int) bool { return pick(w, append(make([]bool, n-1), true)...) }

// A scratch is a temporary folder, and the test that fails if it cannot be used.
type scratch struct {
	test
	folder string
}

// test is the part that testing.T and rapid.T share.
type test interface {
	Fatal(args ...any)
	Context() context.Context
}

func (s scratch) check(err error) {
	if err != nil {
		s.Fatal(err)
	}
}

func (s scratch) remove() { s.check(os.RemoveAll(s.folder)) }

func (s scratch) freshFolder() string {
	folder, err := os.MkdirTemp(s.folder, "")
	s.check(err)
	return folder
}

// write puts a bundle in a fresh folder and returns its path.
func (s scratch) write(p packed) string {
	root := filepath.Join(s.freshFolder(), "bundle")
	if p.form != asFolder {
		root += "." + string(p.form)
		s.check(os.WriteFile(root, []byte(p.archive), 0o600))
		return root
	}
	s.check(os.Mkdir(root, 0o700))
	for _, m := range p.files.members() {
		at := filepath.Join(root, m.name)
		s.check(os.MkdirAll(filepath.Dir(at), 0o700))
		switch {
		case m.hardLink != "":
			s.check(os.Link(filepath.Join(root, m.hardLink), at))
		case m.kind == symlink:
			s.check(os.Symlink(m.data, at))
		case m.kind == fifo:
			s.check(syscall.Mkfifo(at, 0o600))
		case m.kind == folder:
			s.check(os.Mkdir(at, 0o700))
		default:
			s.check(os.WriteFile(at, []byte(m.data), os.FileMode(m.permissions())))
		}
	}
	return root
}

func (s scratch) input(p packed) core.Input {
	listing, err := disk.List([]string{s.write(p)})
	s.check(err)
	return listing.Input
}

// passes is false for a bundle that is refused, too.
func (s scratch) passes(p packed, policy core.Policy) bool {
	listing, err := disk.List([]string{s.write(p)})
	if err != nil {
		return false
	}
	result, err := core.Verify(s.Context(), listing.Input, core.Options{Policy: policy})
	return err == nil && result.Report.Verdict == core.Pass
}
