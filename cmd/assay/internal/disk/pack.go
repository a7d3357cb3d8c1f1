package disk

import (
	"archive/tar"
	"bytes"
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core"
)

// Packed is a bundle as one file: the one that was given, or a tar that is never written down.
type Packed struct {
	Name   string
	Size   int64
	pieces []piece

	mu      sync.Mutex
	current *piece
	open    core.Content
	fault   error
}

type piece struct {
	offset int64
	core.File
}

type inMemory struct{ *bytes.Reader }

func (inMemory) Close() error { return nil }

// Pack leaves out the files of .git that the report does not have.
func (l *Listing) Pack(report *core.Report) (*Packed, error) {
	p := &Packed{Name: filepath.Base(l.root) + ".tar"}
	add := func(f core.File) {
		if f.Size > 0 {
			p.pieces, p.Size = append(p.pieces, piece{p.Size, f}), p.Size+f.Size
		}
	}
	if files := l.Input.Files; l.Input.Loose && len(files) == 1 && files[0].Size > 0 {
		p.Name = files[0].Path
		add(files[0])
		return p, nil
	}
	reported := map[string]bool{}
	for _, f := range report.Files {
		reported[f.Path] = true
	}
	files := slices.DeleteFunc(slices.Clone(l.Input.Files), func(f core.File) bool { return inGit(f.Path) && !reported[f.Path] })
	glue, err := core.TarGlue(files)
	padding := int64(0)
	for i, data := range glue {
		add(core.File{Size: int64(len(data)), Open: func() (core.Content, error) { return inMemory{bytes.NewReader(data)}, nil }})
		if i < len(files) && (files[i].Link == "" || isPlainFile(data[padding:])) {
			add(files[i])
		}
		padding = -p.Size & (tarBlock - 1)
	}
	return p, err
}

const tarBlock = 512

// isPlainFile reports whether a tar's header is one that bytes follow.
func isPlainFile(header []byte) bool {
	parsed, _ := tar.NewReader(bytes.NewReader(header)).Next() // an error would only be about the name
	return parsed != nil && parsed.Typeflag == tar.TypeReg
}

// ReadAt implements [io.ReaderAt], with one file open at a time.
func (p *Packed) ReadAt(data []byte, offset int64) (n int, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for n < len(data) && p.fault == nil {
		if offset >= p.Size {
			return n, io.EOF
		}
		i, isStart := slices.BinarySearchFunc(p.pieces, offset, func(each piece, offset int64) int { return cmp.Compare(each.offset, offset) })
		if !isStart {
			i--
		}
		if p.switchToPiece(&p.pieces[i]); p.fault == nil {
			length := min(int64(len(data)-n), p.current.offset+p.current.Size-offset)
			read, err := p.open.ReadAt(data[n:n+int(length)], offset-p.current.offset)
			if n, offset = n+read, offset+int64(read); int64(read) < length {
				p.fault = unreadable(p.current.Path, err)
			}
		}
	}
	return n, p.fault
}

func (p *Packed) switchToPiece(next *piece) {
	if next == p.current {
		return
	}
	if p.open != nil {
		if err := p.open.Close(); err != nil {
			p.fault = unreadable(p.current.Path, err)
		}
	}
	if p.current, p.open = next, nil; next != nil {
		var err error
		if p.open, err = next.Open(); err != nil {
			p.fault = unreadable(next.Path, err)
		}
	}
}

// Close reports a file that could not be read, or that changed.
func (p *Packed) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.switchToPiece(nil)
	return p.fault
}
