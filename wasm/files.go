//go:build js && wasm

package main

import (
	"io"
	"syscall/js"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/wasm/internal/bridge"
)

// offer is one file of a request. JavaScript identifies it by its index in the list.
type offer struct {
	Path  string `json:"path"`
	Size  int64  `json:"size"`
	Added bool   `json:"added"`
	// Hashed says that JavaScript computes the file's SHA-256. The core reads and hashes the other files itself.
	Hashed bool `json:"hashed"`
}

func hostFiles(host js.Value, offers []offer) []core.File {
	files := make([]core.File, len(offers))
	for i, o := range offers {
		file := hostFile{host: host, index: i, size: o.Size}
		files[i] = core.File{
			Path:  o.Path,
			Size:  o.Size,
			Added: o.Added,
			Open:  file.open,
		}
		if o.Hashed {
			files[i].SHA256 = file.sha256
		}
	}
	return files
}

// hostFile is a file that JavaScript reads.
type hostFile struct {
	host  js.Value
	index int
	size  int64
}

func (f hostFile) open() (core.Content, error) {
	// A browser gives the size 0 for a file that it cannot find. Only a read tells such a file from an empty one.
	if f.size == 0 {
		if _, err := bridge.Await(f.host.Call("read", f.index, 0)); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f hostFile) ReadAt(p []byte, offset int64) (int, error) {
	n := 0
	for n < len(p) {
		at := offset + int64(n)
		if at >= f.size {
			return n, io.EOF
		}
		piece, err := bridge.Await(f.host.Call("read", f.index, at))
		if err != nil {
			return n, err
		}
		copied := js.CopyBytesToGo(p[n:], piece)
		if copied == 0 {
			return n, io.ErrUnexpectedEOF
		}
		n += copied
	}
	return n, nil
}

// Close has nothing to report: a browser fails the reads of a file that has changed.
func (hostFile) Close() error { return nil }

func (f hostFile) sha256() (digest [32]byte, err error) {
	array, err := bridge.Await(f.host.Call("sha256", f.index))
	if err == nil {
		js.CopyBytesToGo(digest[:], array)
	}
	return digest, err
}
