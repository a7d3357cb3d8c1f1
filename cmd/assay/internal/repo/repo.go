// Package repo reads a git repository. It runs nothing that the repository names, and never goes online.
package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/config"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// ErrNone says that a folder lies in no repository.
var ErrNone = errors.New("it is not in a git repository")

// Repository is the one around a folder.
type Repository struct {
	git *git.Repository
	// common is the folder that holds the objects. All working copies of a repository share it.
	common string
	// Root is the top of its working copy, and Prefix the way from there to the folder, with slashes. At the top that is empty.
	Root, Prefix string
}

// Around finds the repository that a folder lies in.
func Around(folder string) (*Repository, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	r := &Repository{Root: folder}
	for !isPresent(filepath.Join(r.Root, git.GitDirName)) {
		if r.Root == filepath.Dir(r.Root) {
			return nil, ErrNone
		}
		r.Root = filepath.Dir(r.Root)
	}
	if err := r.openStorage(); errors.Is(err, git.ErrRepositoryNotExists) {
		return nil, ErrNone
	} else if err != nil {
		return nil, fmt.Errorf("its git repository cannot be read: %w", err)
	}
	if way, err := filepath.Rel(r.Root, folder); err == nil && way != "." {
		r.Prefix = filepath.ToSlash(way)
	}
	return r, nil
}

func isPresent(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (r *Repository) openStorage() (err error) {
	own := filepath.Join(r.Root, git.GitDirName)
	own = pointedTo(own, "gitdir: ", own)
	r.common = pointedTo(filepath.Join(own, "commondir"), "", own)
	// Opening a named pipe would never return.
	for _, name := range []string{"HEAD", "config", "packed-refs", "shallow"} {
		for _, folder := range []string{own, r.common} {
			if info, err := os.Stat(filepath.Join(folder, name)); err == nil && !info.Mode().IsRegular() {
				return errors.New(name + " is not a regular file")
			}
		}
	}
	storage := filesystem.NewStorage(dotgit.NewRepositoryFilesystem(osfs.New(own), osfs.New(r.common)), cache.NewObjectLRUDefault())
	if r.git, err = git.Open(readOnlyStorage{storage}, osfs.New(r.Root)); err == nil {
		r.git.Storer = storage
	}
	return err
}

// pointedTo gives the folder that a small file names after a prefix, or the fallback if there is no such file.
func pointedTo(file, prefix, fallback string) string {
	const longest = 4096
	content, err := readRegular(file, longest)
	target, hasPrefix := strings.CutPrefix(strings.TrimSpace(string(content)), prefix)
	switch {
	case err != nil || !hasPrefix:
		return fallback
	case filepath.IsAbs(target):
		return target
	}
	return filepath.Join(filepath.Dir(file), target)
}

// readRegular reads a regular file of up to so many bytes.
func readRegular(path string, most int64) ([]byte, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > most {
		return nil, fs.ErrInvalid
	}
	return os.ReadFile(path)
}

// readOnlyStorage hides the extensions that do not matter to a reader. go-git would refuse a sparse or a partial clone for them.
type readOnlyStorage struct{ *filesystem.Storage }

func (s readOnlyStorage) Config() (*config.Config, error) {
	c, err := s.Storage.Config()
	if err == nil && c.Raw.HasSection("extensions") {
		for _, name := range []string{"worktreeConfig", "partialClone", "preciousObjects", "relativeWorktrees"} {
			c.Raw.Section("extensions").RemoveOption(name)
		}
	}
	return c, err
}
