// Package disk offers the files at some paths to the core. It follows no link
// out of the bundle, and opens nothing but regular files.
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

// Listing is a bundle on disk.
type Listing struct {
	Input core.Input
	// LeftOut names what was passed over, each with the reason.
	LeftOut []string

	root string
	// given holds the real locations of the paths. A link may lead only into them.
	given []string
	// paths holds where each file is, and seen the same as a set.
	paths []string
	seen  map[string]bool
}

// List finds the files at the paths. A lone folder is the bundle's root;
// otherwise the root is the deepest folder that holds all of them.
func List(paths []string) (*Listing, error) {
	l := &Listing{seen: map[string]bool{}}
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
			l.add(path)
		} else if err := l.walk(path); err != nil {
			return nil, err
		}
	}
	return l, l.offer()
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
		path = working + string(filepath.Separator) + path
	}
	return filepath.EvalSymlinks(path)
}

// offer makes the input. Looking a file up takes as long as hashing a small one, so all cores do it.
func (l *Listing) offer() error {
	l.Input.Files = make([]core.File, len(l.paths))
	failures := make([]error, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for w := range failures {
		workers.Go(func() {
			for i := w * len(l.paths) / len(failures); i < (w+1)*len(l.paths)/len(failures); i++ {
				path := l.paths[i]
				listed, err := stampAt(path)
				if err != nil && !l.mayVanish(path) {
					failures[w] = unreadable(l.name(path), err)
					return
				}
				l.Input.Files[i] = core.File{Path: l.name(path), Size: listed.size, Open: func() (core.Content, error) { return open(path, listed) }}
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
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case entry.IsDir():
			if err := l.walk(path); err != nil && !l.mayVanish(path) {
				return err
			}
		case entry.Type().IsRegular():
			l.add(path)
		case entry.Type() == fs.ModeSymlink:
			l.follow(path)
		default:
			l.leaveOut(path, "not a regular file")
		}
	}
	return nil
}

// mayVanish is true in .git: git moves its files about, and they count only where a claim names them.
func (l *Listing) mayVanish(path string) bool {
	return strings.Contains("/"+l.name(path)+"/", "/.git/")
}

func (l *Listing) follow(link string) {
	target, err := filepath.EvalSymlinks(link)
	if err != nil {
		l.leaveOut(link, "a link to nothing")
		return
	}
	if !slices.ContainsFunc(l.given, func(given string) bool { return isInside(target, given) }) {
		l.leaveOut(link, "a link out of the bundle")
		return
	}
	if info, err := os.Stat(target); err == nil && info.Mode().IsRegular() {
		l.add(link)
	} else {
		l.leaveOut(link, "a link to no regular file")
	}
}

func (l *Listing) add(path string) {
	if !l.seen[path] { // it may be given twice
		l.seen[path], l.paths = true, append(l.paths, path)
	}
}

func (l *Listing) leaveOut(path, reason string) {
	l.LeftOut = append(l.LeftOut, l.name(path)+" ("+reason+")")
}

func (l *Listing) name(path string) string {
	if path == l.root {
		return filepath.ToSlash(path)
	}
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, l.root)), "/")
}

func isInside(path, folder string) bool {
	const separator = string(filepath.Separator)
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
