package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/assay-verify/assay/core"
)

// A file is open, and knows how it looked when it was listed.
type file struct {
	*os.File
	listed fs.FileInfo
}

func open(path string, listed fs.FileInfo) (core.Content, error) {
	// Should a FIFO have taken the file's place, opening it must not wait.
	opened, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, Cause(err)
	}
	return file{opened, listed}, nil
}

func (f file) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.File.ReadAt(p, offset)
	return n, Cause(err)
}

func (f file) Close() error {
	now, err := f.Stat()
	if err == nil && (!os.SameFile(now, f.listed) || now.Size() != f.listed.Size() || !now.ModTime().Equal(f.listed.ModTime())) {
		err = errors.New("it changed while it was read; verify again once nothing writes to it")
	}
	return errors.Join(err, f.File.Close())
}
