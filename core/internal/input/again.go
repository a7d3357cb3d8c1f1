package input

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/syntax"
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
					return visit(sharers[m.Index][0], syntax.Cancellable(ctx, content))
				}
				mu.Lock()
				wereHeld[m.Index] = true
				mu.Unlock()
				data, _, err := fill(content, make([]byte, m.Size))
				for i := 0; err == nil && i < len(sharers[m.Index]); i++ {
					err = visit(sharers[m.Index][i], syntax.Cancellable(ctx, bytes.NewReader(data)))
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
