package repo

import (
	"bytes"
	"errors"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// A treeEntry is the first entry of what is left of a tree. Its raw form is empty at the tree's end.
type treeEntry struct {
	raw, name        []byte
	id               plumbing.Hash
	isFolder, isFile bool
}

func firstEntry(tree []byte) (treeEntry, error) {
	if len(tree) == 0 {
		return treeEntry{}, nil
	}
	space, end := bytes.IndexByte(tree, ' '), bytes.IndexByte(tree, 0)
	length := end + 1 + len(plumbing.ZeroHash)
	if space < 0 || end < space || length > len(tree) {
		return treeEntry{}, errors.New("a tree is malformed")
	}
	mode := bytes.TrimPrefix(tree[:space], []byte("0"))
	return treeEntry{tree[:length], tree[space+1 : end], plumbing.Hash(tree[end+1 : length]), string(mode) == "40000", bytes.HasPrefix(mode, []byte("100"))}, nil
}

// sortKey gives git's order, in which a folder's name ends with a slash.
func (e treeEntry) sortKey() string {
	if e.isFolder {
		return string(e.name) + "/"
	}
	return string(e.name)
}

// A treeComparison finds the regular files that differ between two trees. It opens only
// the folders whose hashes differ and that it is asked to enter. A missing side has the zero hash.
type treeComparison struct {
	objects *objectStore
	enters  func(folder string) bool
	found   func(path string, old, now plumbing.Hash)
}

func (c treeComparison) compare(folder string, oldTree, newTree plumbing.Hash) error {
	const deepest = 256
	if oldTree == newTree {
		return nil
	} else if strings.Count(folder, "/") > deepest {
		return errors.New("its folders are nested too deeply")
	}
	before, oldErr := c.objects.readTree(oldTree)
	after, newErr := c.objects.readTree(newTree)
	for oldErr == nil && newErr == nil && len(before)+len(after) > 0 {
		var old, now treeEntry
		if old, oldErr = firstEntry(before); len(old.raw) > 0 && bytes.HasPrefix(after, old.raw) {
			before, after = before[len(old.raw):], after[len(old.raw):]
			continue
		}
		if now, newErr = firstEntry(after); oldErr != nil || newErr != nil {
			break
		}
		switch order := strings.Compare(old.sortKey(), now.sortKey()); {
		case old.raw == nil || now.raw != nil && order > 0:
			old = treeEntry{}
		case now.raw == nil || order < 0:
			now = treeEntry{}
		}
		before, after = before[len(old.raw):], after[len(now.raw):]
		oldErr = c.compareEntries(folder, old, now)
	}
	if oldErr != nil {
		return oldErr
	}
	return newErr
}

func (c treeComparison) compareEntries(folder string, old, now treeEntry) error {
	path := folder + now.sortKey()
	if now.raw == nil {
		path = folder + old.sortKey()
	}
	// A few small trees that name each other many times can hold billions of paths.
	const costOfAPath = 64
	if err := c.objects.spend(int64(costOfAPath + len(path))); err != nil {
		return err
	}
	if old.isFolder || now.isFolder {
		if !c.enters(path) {
			return nil
		}
		return c.compare(path, old.id, now.id)
	}
	if old.fileID() != now.fileID() {
		c.found(path, old.fileID(), now.fileID())
	}
	return nil
}

// fileID is zero for a link or a submodule.
func (e treeEntry) fileID() plumbing.Hash {
	if e.isFile {
		return e.id
	}
	return plumbing.ZeroHash
}

func (s *objectStore) readTree(id plumbing.Hash) ([]byte, error) {
	if id.IsZero() {
		return nil, nil
	}
	return s.read(id)
}
