package unpack

import (
	"errors"
	"io"

	"github.com/assay-verify/assay/core/bundle"
)

type folder struct {
	files    []bundle.File
	progress *progress
	// goesFirst picks the files that are listed before the others. It may be nil.
	goesFirst func(size int64) bool
}

func (f folder) list(_ func(Member) bool, yield func(Member) error) error {
	for _, isFirstPass := range []bool{true, false} {
		for i := range f.files {
			if goesFirst := f.goesFirst != nil && f.goesFirst(f.files[i].Size); goesFirst != isFirstPass {
				continue
			}
			if err := yield(f.member(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f folder) member(index int) Member {
	file, progress := &f.files[index], f.progress
	m := memberOf(*file, index)
	m.Open = func() (io.ReadCloser, error) {
		content, err := openHost(file)
		if err != nil {
			return nil, unreadable(file.Path, err)
		}
		return &fileReader{file: file, content: content, progress: progress}, nil
	}
	if file.SHA256 != nil {
		m.SHA256 = func() ([32]byte, error) {
			sum, err := file.SHA256()
			return sum, unreadable(file.Path, err)
		}
	}
	return m
}

// joined lists the files that the user added to an archive, and then the archive's own.
type joined struct {
	given   folder
	archive container
}

func (j joined) list(want func(Member) bool, yield func(Member) error) error {
	added := 0
	err := j.given.list(want, func(m Member) error {
		if !m.Added {
			return nil
		}
		m.Index, added = added, added+1
		return yield(m)
	})
	if err != nil {
		return err
	}
	moved := func(m Member) Member {
		m.Index += added
		return m
	}
	return j.archive.list(func(m Member) bool { return want(moved(m)) }, func(m Member) error { return yield(moved(m)) })
}

// A fileReader reads a host's file from front to back, and fails if it is shorter than its stated size.
type fileReader struct {
	file     *bundle.File
	content  hostFile
	offset   int64
	progress *progress
}

func (r *fileReader) Read(p []byte) (int, error) {
	left := r.file.Size - r.offset
	if left == 0 {
		return 0, io.EOF
	}
	p = p[:min(int64(len(p)), left)]
	n, err := r.content.ReadAt(p, r.offset)
	r.offset += int64(n)
	r.progress.add(int64(n))
	switch {
	case n == len(p) && (err == nil || errors.Is(err, io.EOF)):
		return n, nil
	case err == nil || errors.Is(err, io.EOF):
		err = errChanged
	}
	return n, unreadable(r.file.Path, err)
}

func (r *fileReader) Close() error {
	r.progress.add(r.file.Size - r.offset)
	return unreadable(r.file.Path, r.content.Close())
}
