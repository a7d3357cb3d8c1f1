package repo

import (
	"bytes"
	"compress/zlib"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
)

func deflated(content string) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write([]byte(content)) // a buffer takes everything
	w.Close()
	return out.Bytes()
}

func storeWith(t *testing.T, files map[string][]byte) *objectStore {
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	s, err := openObjects(folder)
	if t.Cleanup(s.close); err != nil {
		t.Fatal(err)
	}
	return s
}

var (
	someID    = plumbing.NewHash(strings.Repeat("ab", 20))
	somePlace = "ab/" + strings.Repeat("ab", 19)
)

func TestALargeObjectIsNotRead(t *testing.T) {
	s := storeWith(t, map[string][]byte{somePlace: deflated("blob 9000000000\x00")})
	if _, err := s.read(someID); !errors.Is(err, errObjectLarge) {
		t.Errorf("got %v", err)
	}
}

func TestADeltaOnItselfEnds(t *testing.T) {
	const header, refDeltaOfTwoBytes = "PACK\x00\x00\x00\x02\x00\x00\x00\x01", "\x72"
	var writer idxfile.Writer
	err := errors.Join(writer.OnHeader(1), writer.OnInflatedObjectContent(someID, int64(len(header)), 0, nil), writer.OnFooter(someID))
	index, indexErr := writer.Index()
	if err := errors.Join(err, indexErr); err != nil {
		t.Fatal(err)
	}
	var encoded bytes.Buffer
	if _, err := idxfile.NewEncoder(&encoded).Encode(index); err != nil {
		t.Fatal(err)
	}
	pack := append([]byte(header+refDeltaOfTwoBytes+string(someID[:])), deflated("\x01\x01")...)
	s := storeWith(t, map[string][]byte{"pack/a.idx": encoded.Bytes(), "pack/a.pack": pack})
	if _, err := s.read(someID); err == nil || !strings.Contains(err.Error(), "has no end") {
		t.Errorf("got %v", err)
	}
}

func TestATreeThatHoldsItselfEnds(t *testing.T) {
	s := storeWith(t, map[string][]byte{somePlace: deflated("tree 28\x0040000 a\x00" + string(someID[:]))})
	comparison := treeComparison{objects: s, enters: func(string) bool { return true }}
	if err := comparison.compare("", someID, plumbing.ZeroHash); err == nil || !strings.Contains(err.Error(), "too deeply") {
		t.Errorf("got %v", err)
	}
	s.bytesLeft = 1000
	if err := comparison.compare("", someID, plumbing.ZeroHash); !errors.Is(err, errBytesSpent) {
		t.Errorf("past the budget, got %v", err)
	}
}
