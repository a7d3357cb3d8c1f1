// Package disk lists the files at some paths, as input for the core. It lists links and special files as what they
// are, follows no link out of the bundle, and opens only regular files.
package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core"
)

const separator = string(filepath.Separator)

// Listing is a bundle on disk.
type Listing struct {
	Input core.Input
	// LeftOut names the links and special files that have no content, each with the reason.
	LeftOut []string
	// Revision is the commit that the files are from, or empty for the working copy.
	Revision string

	root string
	// given holds the real locations of the paths. A link may lead only into them.
	given []string
	// paths holds where each file's content is, or "" if it has none.
	paths []string
	// seen holds the location of each file. It is nil for a single path, which cannot give a file twice.
	seen map[string]bool
	// named holds the bundle's paths of the files that were given by name.
	named map[string]bool
}

// Root is the folder that the bundle's paths start from.
func (l *Listing) Root() string { return l.root }

// List finds the files at the paths. A lone folder is the bundle's root;
// otherwise the root is the deepest folder that holds all of them.
func List(paths []string) (*Listing, error) {
	l := &Listing{named: map[string]bool{}}
	if len(paths) > 1 {
		l.seen = map[string]bool{}
	}
	absolute, infos := make([]string, len(paths)), make([]fs.FileInfo, len(paths))
	for i, path := range paths {
		var err error
		if infos[i], err = os.Stat(path); err != nil {
			return nil, unreadable(path, err)
		}
		if !infos[i].IsDir() && !infos[i].Mode().IsRegular() {
			return nil, fmt.Errorf("%s is neither a file nor a folder; save it to a file first", path)
		}
		if absolute[i], err = absoluteOf(path, infos[i]); err != nil {
			return nil, unreadable(path, err)
		}
		location, err := filepath.EvalSymlinks(absolute[i])
		if err != nil {
			return nil, unreadable(path, err)
		}
		l.given = append(l.given, location)

		holder := absolute[i]
		if !infos[i].IsDir() {
			holder = filepath.Dir(holder)
		}
		if i == 0 {
			l.root = holder
		}
		for !isInside(holder, l.root) && l.root != filepath.Dir(l.root) {
			l.root = filepath.Dir(l.root)
		}
	}
	l.Input.Loose = !slices.ContainsFunc(infos, fs.FileInfo.IsDir)
	for i, path := range absolute {
		if !infos[i].IsDir() {
			l.named[l.name(path)] = true
			l.add(path, core.File{})
		} else if err := l.walk(path); err != nil {
			return nil, err
		}
	}
	return l, l.attachContent()
}

// absoluteOf gives a path from the root to the file that the system finds at path.
func absoluteOf(path string, found fs.FileInfo) (string, error) {
	absolute, err := filepath.Abs(path)
	if info, statErr := os.Stat(absolute); err != nil || statErr == nil && os.SameFile(info, found) {
		return absolute, err
	}
	// Abs takes ".." off as text, which after a link leads to another place.
	if !filepath.IsAbs(path) {
		working, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = working + separator + path
	}
	return filepath.EvalSymlinks(path)
}

// attachContent looks up each file, and sets how the core opens it. A look-up takes as long as hashing a small file,
// so all cores share the work.
func (l *Listing) attachContent() error {
	failures := make([]error, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for w := range failures {
		workers.Go(func() {
			for i := w * len(l.paths) / len(failures); i < (w+1)*len(l.paths)/len(failures); i++ {
				path := l.paths[i]
				if path == "" {
					continue
				}
				listed, err := stampAt(path)
				if err != nil && !l.mayVanish(path) {
					failures[w] = unreadable(l.name(path), err)
					return
				}
				l.Input.Files[i].Size = listed.size
				l.Input.Files[i].Open = func() (core.Content, error) { return open(path, listed) }
			}
		})
	}
	workers.Wait()
	return cmp.Or(failures...)
}

func (l *Listing) walk(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return unreadable(l.name(folder)+"/", err)
	}
	l.Input.Files, l.paths = slices.Grow(l.Input.Files, len(entries)), slices.Grow(l.paths, len(entries))
	prefix := strings.TrimSuffix(folder, separator) + separator
	for _, entry := range entries {
		path := prefix + entry.Name()
		switch {
		case entry.IsDir():
			if err := l.walk(path); err != nil && !l.mayVanish(path) {
				return err
			}
		case entry.Type().IsRegular():
			l.add(path, core.File{})
		case inGit(l.name(path)): // only a regular file there can be evidence
		case entry.Type() == fs.ModeSymlink:
			if err := l.addLink(path); err != nil {
				return err
			}
		default:
			l.addWithoutContent(path, core.File{Special: true}, "not a regular file")
		}
	}
	return nil
}

// mayVanish is true in .git: git moves its files about, and they count only where a claim names them.
func (l *Listing) mayVanish(path string) bool {
	return inGit(l.name(path) + "/")
}

func inGit(name string) bool { return strings.Contains("/"+name, "/.git/") }

func (l *Listing) addLink(link string) error {
	target, err := os.Readlink(link)
	if err != nil {
		return unreadable(l.name(link), err)
	}
	file := core.File{Link: filepath.ToSlash(target)}
	if reason := l.whyNoContent(link); reason != "" {
		l.addWithoutContent(link, file, reason)
	} else {
		l.add(link, file)
	}
	return nil
}

// whyNoContent gives the reason that a link has no content to read, or "" if it has.
func (l *Listing) whyNoContent(link string) string {
	// Stat goes first, since EvalSymlinks follows more links than the system does.
	info, err := os.Stat(link)
	if err != nil {
		return "a broken link"
	}
	target, err := filepath.EvalSymlinks(link)
	holder := slices.IndexFunc(l.given, func(given string) bool { return isInside(target, given) })
	switch {
	case err != nil:
		return "a broken link"
	case holder < 0:
		return "a link out of the bundle"
	case !info.Mode().IsRegular():
		return "a link to something other than a regular file"
	case inGit(filepath.ToSlash(strings.TrimPrefix(target, l.given[holder]))):
		return "a link into .git"
	}
	return ""
}

// add reports whether the file is new: it may be given twice.
func (l *Listing) add(path string, file core.File) bool {
	if l.seen[path] {
		return false
	} else if l.seen != nil {
		l.seen[path] = true
	}
	file.Path = l.name(path)
	l.Input.Files, l.paths = append(l.Input.Files, file), append(l.paths, path)
	return true
}

func (l *Listing) addWithoutContent(path string, file core.File, reason string) {
	if l.add(path, file) {
		l.paths[len(l.paths)-1] = ""
		l.LeftOut = append(l.LeftOut, l.name(path)+" ("+reason+")")
	}
}

func (l *Listing) name(path string) string {
	if path == l.root {
		return filepath.ToSlash(path)
	}
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, l.root)), "/")
}

func isInside(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, separator)+separator)
}

func unreadable(path string, err error) error {
	return fmt.Errorf("%s cannot be read: %w", path, Cause(err))
}

// Cause strips the system call and the path from an error, for a message that names the file itself.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
