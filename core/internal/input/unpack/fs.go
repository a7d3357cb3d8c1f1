package unpack

import (
	"errors"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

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
		if err == nil && target == "" {
			err = errors.New("it is a symbolic link without a target")
		}
		return bundle.File{Path: name, Link: target}, err
	case !entry.Type().IsRegular():
		return bundle.File{Path: name, Special: true}, nil
	}
	listed, err := entry.Info()
	if err != nil {
		return bundle.File{}, err
	}
	// Some file systems, such as fstest.MapFS, give an fs.FileInfo that follows later changes.
	size, modified := listed.Size(), listed.ModTime()
	return bundle.File{Path: name, Size: size, Open: func() (bundle.Content, error) {
		file, err := fsys.Open(name)
		if err != nil {
			return nil, err
		}
		return &fsFile{fsys: fsys, name: name, size: size, modified: modified, file: file}, nil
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
	fsys     fs.FS
	name     string
	size     int64
	modified time.Time
	// reachedEnd says that the last of the listed bytes has been read.
	reachedEnd atomic.Bool

	// mu guards the file and its offset where it can only be read from front to back.
	mu     sync.Mutex
	file   fs.File
	offset int64
}

func (f *fsFile) ReadAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) >= f.size {
		f.reachedEnd.Store(true)
	}
	f.mu.Lock()
	if random, ok := f.file.(io.ReaderAt); ok {
		f.mu.Unlock()
		return random.ReadAt(p, offset)
	}
	defer f.mu.Unlock()
	if err := f.moveTo(offset); err != nil {
		return 0, err
	}
	// io.ReadFull would drop an error that comes with the last bytes, such as a zip's for a wrong CRC.
	var filled int
	for filled < len(p) {
		n, err := f.file.Read(p[filled:])
		filled, f.offset = filled+n, f.offset+int64(n)
		if err != nil {
			return filled, err
		}
	}
	return filled, nil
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
	if err == nil && (now.Size() != f.size || !now.ModTime().Equal(f.modified)) {
		err = errors.New("it changed while it was read; verify again once nothing writes to it")
	}
	if err == nil && (f.reachedEnd.Load() || f.size == 0) {
		err = f.checkEnd()
	}
	return errors.Join(err, f.file.Close())
}

// checkEnd makes sure that no byte follows those that were listed. A file system may state a wrong size, as a zip's header can.
func (f *fsFile) checkEnd() error {
	n, err := f.ReadAt(make([]byte, 1), f.size)
	if n > 0 {
		return errors.New("it is longer than the file system lists it")
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
