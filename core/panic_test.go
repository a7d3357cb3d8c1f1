package core_test

import (
	"crypto/sha256"
	"hash"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/assay-verify/assay/core"
)

// A fuse panics at one of the calls that the core makes to its host.
type fuse struct{ left atomic.Int64 }

func (f *fuse) burn() {
	if f.left.Add(-1) == 0 {
		panic("the fuse blew")
	}
}

type fusedContent struct {
	core.Content
	*fuse
}

func (c fusedContent) ReadAt(p []byte, offset int64) (int, error) {
	c.burn()
	return c.Content.ReadAt(p, offset)
}

func (c fusedContent) Close() error {
	c.burn()
	return c.Content.Close()
}

type fusedHash struct {
	hash.Hash
	*fuse
}

func (h fusedHash) Write(p []byte) (int, error) {
	h.burn()
	return h.Hash.Write(p)
}

func TestAPanicAtAnyCallToTheHostNamesTheFile(t *testing.T) {
	skipIfShort(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4)) // with cores to spare, a long file is read ahead
	// The wrong digests have the file read again, for another algorithm and for an explanation.
	bundle := files{"culprit.bin": strings.Repeat("\x00\x01", 2<<20), "culprit.txt": "a\n",
		"culprit.sha256": sum("b") + "  culprit.txt\n", "culprit.md5": sum("b")[:32] + "  culprit.bin\n"}
	hostHashes := bundle.input()
	for i := range hostHashes.Files {
		hostHashes.Files[i].SHA256 = func() ([32]byte, error) { return sha256.Sum256([]byte(bundle[hostHashes.Files[i].Path])), nil }
	}
	for name, in := range map[string]core.Input{"folder": bundle.input(), "host's digests": hostHashes,
		"zip": alone("culprit.zip", bundle.zip("")), "tar": alone("culprit.tar", bundle.tar(""))} {
		f := new(fuse)
		fused := core.Input{Loose: in.Loose}
		for _, file := range in.Files {
			open, digest := file.Open, file.SHA256
			file.Open = func() (core.Content, error) {
				f.burn()
				content, err := open()
				return fusedContent{content, f}, err
			}
			if digest != nil {
				file.SHA256 = func() ([32]byte, error) {
					f.burn()
					return digest()
				}
			}
			fused.Files = append(fused.Files, file)
		}
		for call := int64(1); ; call++ {
			f.left.Store(call)
			_, err := core.Verify(t.Context(), fused, core.Options{Workers: 2, NewSHA256: func() hash.Hash { return fusedHash{sha256.New(), f} }})
			if f.left.Load() > 0 && err == nil {
				break
			}
			if err == nil || !strings.HasPrefix(err.Error(), "culprit.") || !strings.Contains(err.Error(), "the fuse blew") {
				t.Fatalf("%s, call %d: got %v", name, call, err)
			}
		}
	}
}
