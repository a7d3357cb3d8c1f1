package input

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"hash"
	"io"
	"path"

	"github.com/assay-verify/assay/core/internal/input/compression"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// A worker does the first read of one file at a time.
type worker struct {
	*Reader
	hash hash.Hash
	plan func(Head) Examination
	// A file that is passed to one of these gets its digest only when every worker has finished.
	small batch
	large *scheduler
}

func (w *worker) visit(ctx context.Context, m unpack.Member) (file *File, isSystemFile bool, err error) {
	opened, err := m.Open()
	if err != nil {
		return nil, false, err
	}
	var rest *stream
	defer func() {
		if rest == nil {
			err = cmp.Or(err, opened.Close())
		}
		if err == nil {
			err = w.large.offer(ctx, rest)
		}
	}()
	content := syntax.Cancellable(ctx, opened)
	first := blocks.get()
	defer blocks.put(first)

	headSize, mayShare := blockSize, w.hashes(m) && w.large.takes(m)
	if !w.hashes(m) || mayShare {
		headSize = text.HeadSize // the rest may not be needed here
	}
	head, atEnd, err := fill(content, first[:headSize])
	if err != nil {
		return nil, false, err
	}
	file = &File{Size: m.Size, IsText: text.Is(head), IsCompressed: compression.Of(head) != nil, Archive: unpack.KindOf(m.Path, head)}
	isSystemFile = unpack.IsSystemFile(m.Path, head)
	var examine examiner
	if !isSystemFile {
		examine = w.examinerFor(ctx, Head{m.Index, path.Base(m.Path), m.Size, file.IsText, head[:min(len(head), text.HeadSize)]})
	}
	if examine == nil && !w.hashes(m) {
		file.SHA256, err = w.digestOf(m)
		return file, isSystemFile, err
	}
	if examine == nil && mayShare {
		rest = newStream(m.Path, file, io.MultiReader(bytes.NewReader(bytes.Clone(head)), content), opened)
		return file, isSystemFile, nil
	}

	if !atEnd && len(head) < blockSize {
		more, ended, err := fill(content, first[len(head):])
		if err != nil {
			return nil, false, err
		}
		head, atEnd = first[:len(head)+len(more)], ended
	}
	if w.hashes(m) && atEnd && w.small.takes(head) {
		w.small.add(file, head)
		return file, isSystemFile, consume(m.Path, head, atEnd, content, nil, examine)
	}
	var sum hash.Hash
	if w.hashes(m) {
		sum = w.hash
		sum.Reset()
	}
	if err := consume(m.Path, head, atEnd, content, sum, examine); err != nil {
		return nil, false, err
	}
	file.SHA256, err = w.digestOf(m)
	return file, isSystemFile, err
}

func (w *worker) finish(ctx context.Context) error {
	w.small.flush()
	return w.large.drain(ctx)
}

// consume passes the first block and the rest to the hash and the examiner. Either may be nil.
func consume(path string, first []byte, atEnd bool, rest io.Reader, sum hash.Hash, examine examiner) error {
	use := func(data []byte) error {
		if sum != nil {
			sum.Write(data)
		}
		if examine != nil {
			return examine.write(data)
		}
		return nil
	}
	err := use(first)
	if err == nil && !atEnd {
		err = eachBlock(path, rest, use)
	}
	if err == nil && examine != nil {
		err = examine.finish()
	}
	return err
}

// hashes reports whether the worker itself has to hash a member's bytes.
func (w *worker) hashes(m unpack.Member) bool { return w.hash != nil && m.SHA256 == nil }

func (w *worker) digestOf(m unpack.Member) (string, error) {
	if w.hash == nil {
		return "", nil
	}
	if m.SHA256 == nil {
		return digest.Hex(w.hash), nil
	}
	sum, err := m.SHA256()
	return hex.EncodeToString(sum[:]), err
}

// examinerFor returns nil for a file that is only hashed.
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
