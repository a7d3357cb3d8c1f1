package input

import (
	"context"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"path"

	"github.com/assay-verify/assay/core/internal/claims/find"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/bundle"
	"github.com/assay-verify/assay/core/internal/input/compression"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/report"
)

// A worker does the first read of one file at a time.
type worker struct {
	*Reader
	hash hash.Hash
}

func (w *worker) read(ctx context.Context, m bundle.Member) (file *evidence.File, isLitter bool, err error) {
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
	if m.SHA256 != nil {
		headSize = text.HeadSize // the rest may not be needed
	}
	head, atEnd, err := fill(content, first[:headSize])
	if err != nil {
		return nil, false, err
	}
	file = &evidence.File{Size: m.Size, IsText: text.Is(head), IsCompressed: compression.Of(head) != nil}
	isLitter = bundle.IsLitter(m.Path, head)
	var examine examiner
	if file.IsText && !isLitter {
		examine = w.examinerFor(file, path.Base(m.Path), head)
	} else if !isLitter {
		file.ExamineBinary(path.Base(m.Path), head)
	}
	if examine == nil && m.SHA256 != nil {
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
	w.hash.Reset()
	use := func(data []byte) {
		if m.SHA256 == nil {
			w.hash.Write(data)
		}
		if examine != nil {
			examine.write(data)
		}
	}
	if use(first); !atEnd {
		if err := eachBlock(rest, use); err != nil {
			return err
		}
	}
	if examine != nil {
		examine.finish()
	}
	return nil
}

func (w *worker) digestOf(m bundle.Member) (string, error) {
	if m.SHA256 == nil {
		return digest.Hex(w.hash), nil
	}
	sum, err := m.SHA256()
	return hex.EncodeToString(sum[:]), err
}

// examinerFor gives nil for a text that is only hashed.
func (w *worker) examinerFor(file *evidence.File, name string, head []byte) examiner {
	src := find.Source{Name: name, FirstLine: 1, Limits: w.Limits}
	isWhole := file.Size <= blockSize || text.Wide(head)
	switch {
	case file.Size > w.Limits.DocumentBytes:
		if find.BearsClaims(name, head, w.Limits) {
			file.Unread = append(file.Unread, report.Unread{Message: fmt.Sprintf(
				"it is larger than %s (--max-document-bytes), so its claims were not looked for", phrase.Size(w.Limits.DocumentBytes))})
		}
		return nil
	case isWhole || find.BearsClaims(name, head, w.Limits):
		return &wholeText{file: file, src: src, inspect: w.Inspect}
	default:
		return &longText{file: file, src: src, inspect: w.Inspect}
	}
}
