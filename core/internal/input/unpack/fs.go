package unpack

import (
	"errors"
	"io"
	"io/fs"
	"sync"

	"github.com/assay-verify/assay/core/bundle"
)

// FromFS lists the files of a file system. It reads no link through fsys, which might follow it out of the bundle.
func FromFS(fsys fs.FS) (bundle.Input, error) {
	var files []bundle.File
	var folders []string
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case name == "." && !entry.IsDir():
			err = errors.New("it is a file, and FromFS takes a folder")
		case name == ".":
		case entry.IsDir():
			folders = append(folders, name)
		default:
			var file bundle.File
			if file, err = fileIn(fsys, name, entry); err == nil {
				files = append(files, file)
			}
		}
		if InGit(name + "/") { // git moves its files about, and they count only where a claim names them
			return nil
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		if name == "." {
			name = "the folder"
		}
		return unreadable(name, err)
	})
	if err != nil {
		return bundle.Input{}, err
	}
	giveLinksContent(files, folders)
	return bundle.Input{Files: files}, nil
}

func fileIn(fsys fs.FS, name string, entry fs.DirEntry) (bundle.File, error) {
	switch {
	case entry.Type() == fs.ModeSymlink:
		if _, canRead := fsys.(fs.ReadLinkFS); !canRead {
			return bundle.File{}, errors.New("it is a symbolic link, and the file system does not implement fs.ReadLinkFS")
		}
		target, err := fs.ReadLink(fsys, name)
		return bundle.File{Path: name, Link: target}, err
	case !entry.Type().IsRegular():
		return bundle.File{Path: name, Special: true}, nil
	}
	listed, err := entry.Info()
	if err != nil {
		return bundle.File{}, err
	}
	return bundle.File{Path: name, Size: listed.Size(), Open: func() (bundle.Content, error) {
		file, err := fsys.Open(name)
		if err != nil {
			return nil, err
		}
		return &fsFile{fsys: fsys, name: name, listed: listed, file: file}, nil
	}}, nil
}

// giveLinksContent gives each link that leads to one of the regular files that file's size and bytes.
func giveLinksContent(files []bundle.File, folders []string) {
	members := make([]Member, len(files))
	for i, f := range files {
		members[i] = memberOf(f, i)
	}
	links := sync.OnceValue(func() *resolver { return newResolver(members, folders) })
	for i := range members {
		if members[i].kind != symbolicLink {
			continue
		}
		if target, _ := links().fileOf(&members[i]); target != nil {
			files[i].Size, files[i].Open = target.Size, files[target.Index].Open
		}
	}
}

// An fsFile is an open file of a file system, and knows how it looked when it was listed.
type fsFile struct {
	fsys   fs.FS
	name   string
	listed fs.FileInfo

	// mu guards the file and its offset where it can only be read from front to back.
	mu     sync.Mutex
	file   fs.File
	offset int64
}

func (f *fsFile) ReadAt(p []byte, offset int64) (int, error) {
	f.mu.Lock()
	if random, ok := f.file.(io.ReaderAt); ok {
		f.mu.Unlock()
		return random.ReadAt(p, offset)
	}
	defer f.mu.Unlock()
	if err := f.moveTo(offset); err != nil {
		return 0, err
	}
	n, err := io.ReadFull(f.file, p)
	if f.offset += int64(n); errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

// moveTo opens the file anew where it has to go back and cannot seek.
func (f *fsFile) moveTo(offset int64) (err error) {
	if seeker, ok := f.file.(io.Seeker); ok && offset != f.offset {
		f.offset, err = seeker.Seek(offset, io.SeekStart)
		return err
	}
	if offset < f.offset {
		again, err := f.fsys.Open(f.name)
		if err != nil {
			return err
		}
		_ = f.file.Close() // it was only read
		f.file, f.offset = again, 0
	}
	skipped, err := io.CopyN(io.Discard, f.file, offset-f.offset)
	f.offset += skipped
	return err
}

func (f *fsFile) Close() error {
	now, err := f.file.Stat()
	if err == nil && (now.Size() != f.listed.Size() || !now.ModTime().Equal(f.listed.ModTime())) {
		err = errors.New("it changed while it was read; verify again once nothing writes to it")
	}
	return errors.Join(err, f.file.Close())
}
