// Package disk offers the files at some paths to the core. It follows no link
// out of the bundle, and opens nothing but regular files.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	infos map[string]fs.FileInfo
}

// List finds the files at the paths. A lone folder is the bundle's root;
// otherwise the root is the deepest folder that holds all of them.
func List(paths []string) (*Listing, error) {
	l := &Listing{infos: map[string]fs.FileInfo{}}
	absolute, infos := make([]string, len(paths)), make([]fs.FileInfo, len(paths))
	for i, path := range paths {
		var err error
		if infos[i], err = os.Stat(path); err != nil {
			return nil, unreadable(path, err)
		}
		if !infos[i].IsDir() && !infos[i].Mode().IsRegular() {
			return nil, fmt.Errorf("%s is neither a file nor a folder; save it to a file first", path)
		}
		if absolute[i], err = filepath.Abs(path); err != nil {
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
			l.add(path, infos[i])
		} else if err := l.walk(path); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// Holds reports whether the file at path is one of the bundle.
func (l *Listing) Holds(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	for _, listed := range l.infos {
		if os.SameFile(info, listed) {
			return true
		}
	}
	return false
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
			// Git moves its files about, and they count only where a claim names them.
			if err := l.walk(path); err != nil && entry.Name() != ".git" {
				return err
			}
		case entry.Type().IsRegular():
			info, err := entry.Info()
			if err != nil {
				return unreadable(l.name(path), err)
			}
			l.add(path, info)
		case entry.Type() == fs.ModeSymlink:
			l.follow(path)
		default:
			l.leaveOut(path, "not a regular file")
		}
	}
	return nil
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
		l.add(link, info)
	} else {
		l.leaveOut(link, "a link to no regular file")
	}
}

func (l *Listing) add(path string, info fs.FileInfo) {
	if l.infos[path] != nil { // given twice
		return
	}
	l.infos[path] = info
	l.Input.Files = append(l.Input.Files, core.File{Path: l.name(path), Size: info.Size(), Open: func() (core.Content, error) {
		return open(path, info)
	}})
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
