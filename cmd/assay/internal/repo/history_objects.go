package repo

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

const (
	largestObject = 32 << 20
	// longestDeltaChain is the most that git writes. A longer chain is a cycle.
	longestDeltaChain = 4095
	// cacheBytes is the size of each of the cache's two generations.
	cacheBytes = 16 << 20
)

var (
	errObjectMissing = errors.New("some history is missing, as in a partial clone; a full clone has it")
	errObjectLarge   = fmt.Errorf("an earlier version was skipped, because reading it takes more than %d MiB", largestObject>>20)
	errBytesSpent    = errors.New("the search of history stopped at its limit of 2 GiB of git objects")
)

// An objectStore reads objects with go-git's decoders. It follows deltas itself, because go-git's
// storage bounds neither the size of a delta's base nor the length of a chain.
type objectStore struct {
	folder string
	packs  []*objectPack
	// bytesLeft is how much may still be unpacked.
	bytesLeft     int64
	recent, older map[packPlace][]byte
	recentBytes   int
}

type objectPack struct {
	index   *idxfile.MemoryIndex
	file    *os.File
	scanner *packfile.Scanner
}

type packPlace struct {
	pack   *objectPack
	offset int64
}

// openObjects gives a store that must be closed, even after an error.
func openObjects(folder string) (*objectStore, error) {
	s := &objectStore{folder: folder, bytesLeft: 2 << 30, recent: map[packPlace][]byte{}}
	entries, _ := os.ReadDir(filepath.Join(folder, "pack")) // a repository need not have packs
	for _, entry := range entries {
		if name, isIndex := strings.CutSuffix(entry.Name(), ".idx"); isIndex {
			if err := s.addPack(filepath.Join(folder, "pack", name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return s, err
			}
		}
	}
	return s, nil
}

func (s *objectStore) addPack(name string) error {
	listed, err := openRegular(name + ".idx")
	if err != nil {
		return err
	}
	defer listed.Close()
	pack := &objectPack{index: idxfile.NewMemoryIndex()}
	if err := idxfile.NewDecoder(listed).Decode(pack.index); err != nil {
		return err
	}
	if pack.file, err = openRegular(name + ".pack"); err == nil {
		pack.scanner, s.packs = packfile.NewScanner(pack.file), append(s.packs, pack)
	}
	return err
}

func openRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New(filepath.Base(path) + " is not a regular file")
	}
	return os.Open(path)
}

func (s *objectStore) close() {
	for _, pack := range s.packs {
		pack.file.Close()
	}
}

// read gives an object's content, which the caller must not change.
func (s *objectStore) read(id plumbing.Hash) ([]byte, error) {
	for _, pack := range s.packs {
		if offset, err := pack.index.FindOffset(id); err == nil {
			return s.readPacked(packPlace{pack, offset})
		}
	}
	file, err := openRegular(filepath.Join(s.folder, id.String()[:2], id.String()[2:]))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errObjectMissing
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	loose, err := objfile.NewReader(file)
	if err != nil {
		return nil, err
	}
	defer loose.Close()
	_, size, err := loose.Header()
	if err == nil {
		err = s.spend(size)
	}
	if err != nil {
		return nil, err
	}
	content := make([]byte, size)
	_, err = io.ReadFull(loose, content)
	return content, err
}

func (s *objectStore) spend(size int64) error {
	if size < 0 || size > largestObject {
		return errObjectLarge
	}
	if s.bytesLeft -= size; s.bytesLeft < 0 {
		return errBytesSpent
	}
	return nil
}

func (s *objectStore) readPacked(at packPlace) ([]byte, error) {
	type delta struct {
		at    packPlace
		patch []byte
	}
	var chain []delta
	content, held := s.cached(at), 0
	for content == nil {
		header, unpacked, err := s.unpack(at)
		if err != nil {
			return nil, err
		}
		if !header.Type.IsDelta() {
			content = s.keep(at, unpacked)
			break
		}
		if chain, held = append(chain, delta{at, unpacked}), held+len(unpacked); len(chain) > longestDeltaChain {
			return nil, errors.New("a chain of deltas has no end")
		} else if held > largestObject {
			return nil, errObjectLarge
		}
		if at.offset = header.OffsetReference; header.Type == plumbing.REFDeltaObject {
			if at.offset, err = at.pack.index.FindOffset(header.Reference); err != nil {
				return nil, err
			}
		}
		content = s.cached(at)
	}
	for _, d := range slices.Backward(chain) {
		// A delta starts with the size of its base and that of its result.
		_, skipped := binary.Uvarint(d.patch)
		size, _ := binary.Uvarint(d.patch[max(skipped, 0):])
		err := s.spend(int64(size))
		if err == nil {
			content, err = packfile.PatchDelta(content, d.patch)
		}
		if err != nil {
			return nil, err
		}
		s.keep(d.at, content)
	}
	return content, nil
}

func (s *objectStore) unpack(at packPlace) (*packfile.ObjectHeader, []byte, error) {
	header, err := at.pack.scanner.SeekObjectHeader(at.offset)
	if err == nil {
		err = s.spend(header.Length)
	}
	if err != nil {
		return nil, nil, err
	}
	// The scanner refuses an object that is longer than its header says.
	content := bytes.NewBuffer(make([]byte, 0, header.Length))
	_, _, err = at.pack.scanner.NextObject(content)
	return header, content.Bytes(), err
}

func (s *objectStore) cached(at packPlace) []byte {
	if content := s.recent[at]; content != nil {
		return content
	}
	if content := s.older[at]; content != nil {
		return s.keep(at, content)
	}
	return nil
}

func (s *objectStore) keep(at packPlace, content []byte) []byte {
	const overhead = 64
	if s.recentBytes > cacheBytes {
		s.older, s.recent, s.recentBytes = s.recent, map[packPlace][]byte{}, 0
	}
	s.recent[at], s.recentBytes = content, s.recentBytes+cap(content)+overhead
	return content
}
