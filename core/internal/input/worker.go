package input

import (
	"context"
	"encoding/hex"
	"hash"
	"io"
	"path"

	"github.com/assay-verify/assay/core/internal/input/bundle"
	"github.com/assay-verify/assay/core/internal/input/compression"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// A worker does the first read of one file at a time.
type worker struct {
	*Reader
	hash hash.Hash
	plan func(Head) Examination
}

func (w *worker) read(ctx context.Context, m bundle.Member) (file *File, isLitter bool, err error) {
	opened, err := m.Open()
	if err != nil {
		return nil, false, err
	}
	defer func() {
		if closeErr := opened.Close(); err == nil {
			err = closeErr
		}
	}()
	content := cancellable{ctx, opened}
	first := blocks.Get().(*block)
	defer blocks.Put(first)

	headSize := blockSize
	if !w.hashes(m) {
		headSize = text.HeadSize // the rest may not be needed
	}
	head, atEnd, err := fill(content, first[:headSize])
	if err != nil {
		return nil, false, err
	}
	file = &File{Size: m.Size, IsText: text.Is(head), IsCompressed: compression.Of(head) != nil, Archive: bundle.KindOf(m.Path, head)}
	isLitter = bundle.IsLitter(m.Path, head)
	var examine examiner
	if !isLitter {
		examine = w.examinerFor(ctx, Head{m.Index, path.Base(m.Path), m.Size, file.IsText, head[:min(len(head), text.HeadSize)]})
	}
	if examine == nil && !w.hashes(m) {
		file.SHA256, err = w.digestOf(m)
		return file, isLitter, err
	}

	if !atEnd && len(head) < blockSize {
		more, ended, err := fill(content, first[len(head):])
		if err != nil {
			return nil, false, err
		}
		head, atEnd = first[:len(head)+len(more)], ended
	}
	if err := w.consume(m, head, atEnd, content, examine); err != nil {
		return nil, false, err
	}
	file.SHA256, err = w.digestOf(m)
	return file, isLitter, err
}

// consume passes the first block and the rest to the hash and the examiner, where each is needed.
func (w *worker) consume(m bundle.Member, first []byte, atEnd bool, rest io.Reader, examine examiner) error {
	if w.hashes(m) {
		w.hash.Reset()
	}
	use := func(data []byte) error {
		if w.hashes(m) {
			w.hash.Write(data)
		}
		if examine != nil {
			return examine.write(data)
		}
		return nil
	}
	err := use(first)
	if err == nil && !atEnd {
		err = eachBlock(m.Path, rest, use)
	}
	if err == nil && examine != nil {
		err = examine.finish()
	}
	return err
}

// hashes reports whether the worker itself has to hash a member's bytes.
func (w *worker) hashes(m bundle.Member) bool { return w.hash != nil && m.SHA256 == nil }

func (w *worker) digestOf(m bundle.Member) (string, error) {
	if w.hash == nil {
		return "", nil
	}
	if m.SHA256 == nil {
		return digest.Hex(w.hash), nil
	}
	sum, err := m.SHA256()
	return hex.EncodeToString(sum[:]), err
}

// examinerFor gives nil for a file that is only hashed.
func (w *worker) examinerFor(ctx context.Context, head Head) examiner {
	switch wanted := w.plan(head); {
	case wanted.Examine == nil:
		return nil
	case head.Size > blockSize && !text.Wide(head.Bytes) && !wanted.NeedsWhole():
		piece := syntax.Source{Name: head.Name, FirstLine: 1, IsPiece: true, Nesting: w.Nesting}
		return &longText{Examination: wanted, src: piece.WithContext(ctx)}
	default:
		return &wholeText{Examination: wanted, ctx: ctx, name: head.Name, size: head.Size, nesting: w.Nesting}
	}
}
