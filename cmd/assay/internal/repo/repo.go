// Package repo reads a git repository. It runs nothing that the repository names, and never goes online.
package repo

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/go-git/go-git/v5"
)

// ErrNone says that a folder lies in no repository.
var ErrNone = errors.New("it is not in a git repository")

// Repository is the one around a folder.
type Repository struct {
	git *git.Repository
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
	opened, err := git.PlainOpenWithOptions(folder, &git.PlainOpenOptions{DetectDotGit: true, EnableDotGitCommonDir: true})
	if errors.Is(err, git.ErrRepositoryNotExists) {
		return nil, ErrNone
	} else if err != nil {
		return nil, fmt.Errorf("its git repository cannot be read: %w", err)
	}
	tree, err := opened.Worktree()
	if err != nil {
		return nil, ErrNone
	}
	r := &Repository{git: opened, Root: tree.Filesystem.Root()}
	if way, err := filepath.Rel(r.Root, folder); err == nil && way != "." {
		r.Prefix = filepath.ToSlash(way)
	}
	return r, nil
}
