package input

import (
	"bytes"
	"context"
	"errors"
	"hash"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/input/unpack"
)

// Again reads some files once more. It calls visit for several of them at once.
func (r *Reader) Again(ctx context.Context, files []*File, visit func(*File, io.Reader) error) error {
	// Links to one file share its content, which an archive yields only once in a pass. A small content is buffered and
	// given to all of them. A large one takes a pass for each.
	for sharers := byContent(files); len(sharers) > 0; {
		var mu sync.Mutex
		wereHeld := map[int]bool{}
		err := r.Bundle.Each(ctx, func(m unpack.Member) bool { return sharers[m.Index] != nil }, func() unpack.Visitor {
			return unpack.Visitor{Visit: recovering(func(m unpack.Member) (err error) {
				content, err := m.Open()
				if err != nil {
					return err
				}
				defer func() { err = errors.Join(err, content.Close()) }()
				if len(sharers[m.Index]) == 1 || m.Size > largestShared {
					return visit(sharers[m.Index][0], cancellable{ctx, content})
				}
				mu.Lock()
				wereHeld[m.Index] = true
				mu.Unlock()
				data, _, err := fill(content, make([]byte, m.Size))
				for i := 0; err == nil && i < len(sharers[m.Index]); i++ {
					err = visit(sharers[m.Index][i], cancellable{ctx, bytes.NewReader(data)})
				}
				return err
			})}
		})
		if err != nil {
			return err
		}
		for content, files := range sharers {
			if sharers[content] = files[1:]; len(files) == 1 || wereHeld[content] {
				delete(sharers, content)
			}
		}
	}
	return nil
}

// largestShared is the largest content that Again buffers. Every worker may hold one at the same time.
const largestShared = 8 << 20

func byContent(files []*File) map[int][]*File {
	sharers := make(map[int][]*File, len(files))
	for _, f := range files {
		sharers[f.Content] = append(sharers[f.Content], f)
	}
	return sharers
}

// Digests computes the wanted digests of some files, and their SHA-256 if the first read did not.
func (r *Reader) Digests(ctx context.Context, wanted map[*File][]digest.Algorithm) error {
	wanted, err := r.askHost(wanted)
	if err != nil {
		return err
	}
	sharers := byContent(slices.Collect(maps.Keys(wanted)))
	var files []*File
	for _, same := range sharers {
		files = append(files, same[0])
	}
	return r.Again(ctx, files, func(first *File, content io.Reader) error {
		hashes := map[digest.Algorithm]hash.Hash{digest.SHA256: r.NewSHA256()}
		writers := []io.Writer{hashes[digest.SHA256]}
		for _, f := range sharers[first.Content] {
			for _, algorithm := range wanted[f] {
				if hashes[algorithm] == nil {
					hashes[algorithm] = algorithm.New()
					writers = append(writers, hashes[algorithm])
				}
			}
		}
		size, err := Copy(io.MultiWriter(writers...), content)
		if err != nil {
			return err
		}
		sum := digest.Hex(hashes[digest.SHA256])
		for _, f := range sharers[first.Content] {
			if f.SHA256 != "" && f.SHA256 != sum {
				return errors.New(f.Path + " changed while it was read")
			}
			earlier := f.Others
			f.SHA256, f.Size, f.Others = sum, size, map[digest.Algorithm]string{digest.SHA256: sum}
			maps.Copy(f.Others, earlier)
			for _, algorithm := range wanted[f] {
				f.Others[algorithm] = digest.Hex(hashes[algorithm])
			}
		}
		return nil
	})
}
