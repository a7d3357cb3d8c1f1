package repo

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"

	"github.com/assay-verify/assay/core"
)

// Snapshot is some paths as a commit has them. Its files are the stored bytes: no attribute or filter is applied.
type Snapshot struct {
	Input core.Input
	// Commit is the full name of the commit.
	Commit string
	// Root is where the folder that the files' paths start from is, or would be, in the working copy.
	Root string
	// LeftOut names the submodules and the links that have no content, each with the reason.
	LeftOut []string
	// Submodules and Pointers name the submodules, and the files that only point to content in Git LFS.
	Submodules, Pointers []string

	repository *Repository
	top        *object.Tree
	// base is the root, and given the paths after their links, from the top of the repository.
	base    string
	given   []string
	seen    map[string]bool
	reading sync.Mutex // go-git's storage is not safe for several readers
}

// A tree can name another many times over, so a small repository can hold any number of paths.
const mostTreeEntries, longestTreePath = 4_000_000, 4096

// SnapshotAt finds the files at some paths of the working copy as a revision has them. The paths need not exist today.
func SnapshotAt(revision string, paths []string) (*Snapshot, error) {
	s, names := &Snapshot{seen: map[string]bool{}}, make([]string, len(paths))
	for i, given := range paths {
		r, name, err := locateInRepository(given)
		if err != nil {
			return nil, fmt.Errorf("%s has no revision %s: %w", given, revision, err)
		}
		if s.repository = cmp.Or(s.repository, r); r.Root != s.repository.Root {
			return nil, fmt.Errorf("%s and %s are in different repositories", paths[0], given)
		}
		names[i] = name
	}
	commit, err := s.repository.commitAt(revision)
	if err != nil {
		return nil, err
	}
	if s.top, err = commit.Tree(); err != nil {
		return nil, unreadableObject(revision, err)
	}
	s.Commit, s.Input.Loose = commit.Hash.String(), true
	entries := make([]object.TreeEntry, len(names))
	for i, name := range names {
		place, entry, isThere := s.follow(name)
		if !isThere {
			return nil, fmt.Errorf("%s is not in the revision %s", paths[i], revision)
		}
		holder := path.Dir(name)
		if entry.Mode == filemode.Dir {
			holder, s.Input.Loose = name, false
		}
		for s.base = cmp.Or(s.base, holder); !isInFolder(holder, s.base); {
			s.base = path.Dir(s.base)
		}
		s.given, entries[i] = append(s.given, place), entry
	}
	s.Root = filepath.Join(s.repository.Root, filepath.FromSlash(s.base))
	for i, name := range names {
		if err := s.add(name, entries[i]); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// locateInRepository gives the repository around a path, and the way to the path from its top.
func locateInRepository(given string) (*Repository, string, error) {
	folder, err := filepath.Abs(given)
	if err != nil {
		return nil, "", err
	}
	// A path that is a link today may have been a folder then, so it is followed only if it lies in no repository.
	if info, err := os.Lstat(folder); err == nil && info.Mode()&os.ModeSymlink != 0 && filepath.Clean(given) != "." {
		if r, err := Around(filepath.Dir(folder)); err == nil {
			return r, path.Join(r.Prefix, filepath.Base(folder)), nil
		}
	}
	rest := "."
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			break
		}
		rest = path.Join(filepath.Base(folder), rest)
	}
	r, err := Around(folder)
	if err != nil {
		return nil, "", err
	}
	return r, path.Join(r.Prefix, rest), nil
}

func isInFolder(name, folder string) bool {
	return folder == "." || name == folder || strings.HasPrefix(name, folder+"/")
}

// Has reports whether the commit has a file at a path from the top of the repository.
func (s *Snapshot) Has(name string) bool {
	_, entry, isThere := s.follow(name)
	return isThere && entry.Mode.IsFile()
}

// follow goes along a path and its links as the system would in a checkout. It gives where that ends.
func (s *Snapshot) follow(name string) (place string, entry object.TreeEntry, isThere bool) {
	const mostHops = 40
	folder := object.TreeEntry{Mode: filemode.Dir}
	place, entry = ".", folder
	for rest, hops := strings.Split(name, "/"), 0; len(rest) > 0; {
		next := path.Join(place, rest[0])
		if rest = rest[1:]; entry.Mode != filemode.Dir || next == ".." {
			return "", entry, false
		}
		if next == "." {
			place, entry = next, folder
			continue
		}
		found, err := s.top.FindEntry(next)
		if err != nil {
			return "", entry, false
		}
		if found.Mode != filemode.Symlink {
			place, entry = next, *found
			continue
		}
		target, err := s.read(found.Hash)
		if hops++; err != nil || hops > mostHops || path.IsAbs(string(target)) {
			return "", entry, false
		}
		rest = append(strings.Split(string(target), "/"), rest...)
	}
	if place == "." {
		entry.Hash = s.top.Hash
	}
	return place, entry, true
}

func (s *Snapshot) add(name string, entry object.TreeEntry) error {
	if s.seen[name] {
		return nil
	}
	if s.seen[name] = true; len(s.seen) > mostTreeEntries || len(name) > longestTreePath {
		return errors.New("the revision has too many paths, or one that is too long")
	}
	file := core.File{Path: strings.TrimPrefix(name, s.base+"/")}
	switch entry.Mode {
	case filemode.Dir:
		return s.addFolder(name, entry.Hash)
	case filemode.Submodule:
		s.Submodules, s.LeftOut = append(s.Submodules, file.Path), append(s.LeftOut, file.Path+" (a submodule)")
		return nil
	case filemode.Symlink:
		target, err := s.read(entry.Hash)
		if err != nil || len(target) == 0 {
			return unreadableObject(name, cmp.Or(err, errors.New("it is a link without a target")))
		}
		file.Link = string(target)
		var reason string
		if entry, reason = s.resolveLink(name); reason != "" {
			s.Input.Files, s.LeftOut = append(s.Input.Files, file), append(s.LeftOut, file.Path+" ("+reason+")")
			return nil
		}
	}
	return s.addFile(file, entry.Hash)
}

// resolveLink gives the file that a link leads to, or the reason that it has no content.
func (s *Snapshot) resolveLink(name string) (_ object.TreeEntry, whyNoContent string) {
	place, entry, isThere := s.follow(name)
	switch {
	case !isThere:
		return entry, "a broken link in this revision"
	case !slices.ContainsFunc(s.given, func(given string) bool { return isInFolder(place, given) }):
		return entry, "a link out of the bundle"
	case !entry.Mode.IsFile():
		return entry, "a link to something other than a regular file"
	}
	return entry, ""
}

func (s *Snapshot) addFolder(name string, hash plumbing.Hash) error {
	tree, err := s.repository.git.TreeObject(hash)
	if err != nil {
		return unreadableObject(name, err)
	}
	taken := make(map[string]bool, len(tree.Entries))
	for _, entry := range tree.Entries {
		if taken[entry.Name] || strings.Contains(entry.Name, "/") || slices.Contains([]string{"", ".", "..", ".git"}, strings.ToLower(entry.Name)) {
			return fmt.Errorf("the revision has an entry %q in %s that git would not check out", entry.Name, name)
		}
		taken[entry.Name] = true
		if err := s.add(path.Join(name, entry.Name), entry); err != nil {
			return err
		}
	}
	return nil
}

type storedContent struct{ *bytes.Reader }

func (storedContent) Close() error { return nil }

func (s *Snapshot) addFile(file core.File, hash plumbing.Hash) error {
	blob, err := s.repository.git.BlobObject(hash)
	if err != nil {
		return unreadableObject(file.Path, err)
	}
	file.Size = blob.Size
	file.Open = func() (core.Content, error) {
		data, err := s.read(hash)
		return storedContent{bytes.NewReader(data)}, err
	}
	const largestPointer = 1024
	if file.Size < largestPointer {
		if data, err := s.read(hash); err == nil && bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")) {
			s.Pointers = append(s.Pointers, file.Path)
		}
	}
	s.Input.Files = append(s.Input.Files, file)
	return nil
}

func (s *Snapshot) read(hash plumbing.Hash) ([]byte, error) {
	s.reading.Lock()
	defer s.reading.Unlock()
	blob, err := s.repository.git.BlobObject(hash)
	if err != nil {
		return nil, err
	}
	content, err := blob.Reader()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(content)
	return data, errors.Join(err, content.Close())
}

func unreadableObject(name string, err error) error {
	if errors.Is(err, plumbing.ErrObjectNotFound) {
		return fmt.Errorf("the repository lacks the content of %s; if it is a partial clone, fetch the rest of it", name)
	}
	return fmt.Errorf("%s cannot be read from the repository: %w", name, err)
}
