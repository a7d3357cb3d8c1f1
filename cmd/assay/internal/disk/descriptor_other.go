//go:build !unix

package disk

import (
	"io/fs"
	"os"
)

type descriptor struct{ file *os.File }

// A stamp differs once a file has been written to.
type stamp struct{ size, modified int64 }

func stampOf(info fs.FileInfo, err error) (stamp, error) {
	if err != nil {
		return stamp{}, err
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}, nil
}

func stampAt(path string) (stamp, error) { return stampOf(os.Stat(path)) }

func openDescriptor(path string) (descriptor, error) {
	opened, err := os.Open(path)
	return descriptor{opened}, Cause(err)
}

func (d descriptor) ReadAt(p []byte, offset int64) (int, error) {
	n, err := d.file.ReadAt(p, offset)
	return n, Cause(err)
}

func (d descriptor) stamp() (stamp, error) { return stampOf(d.file.Stat()) }

func (d descriptor) close() error { return d.file.Close() }
