package input

import (
	"bytes"
	"context"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// Head is what is known of a file before it is read.
type Head struct {
	// Content is as in [File].
	Content int
	// Name is the file's base name.
	Name   string
	Size   int64
	IsText bool
	// Bytes are the first few thousand. They are valid only during the call.
	Bytes []byte
}

// Examination is what a later stage wants to do with a text. If Examine is nil, the file is only hashed.
type Examination struct {
	// Examine is given the whole text, or each piece of it.
	Examine func(*syntax.Source) error
	// Done is called after the last of the text was examined.
	Done func() error
	// NeedsWhole is called for a long text. If it returns false, the text is examined in pieces and never held whole.
	NeedsWhole func() bool
}

// An examiner receives a text file's bytes in order, and then a call of finish.
type examiner interface {
	write(data []byte) error
	finish() error
}

// wholeText examines a document at once.
type wholeText struct {
	Examination
	ctx     context.Context
	name    string
	size    int64
	nesting int
	data    strings.Builder
}

func (t *wholeText) write(data []byte) error {
	if t.data.Cap() == 0 {
		t.data.Grow(int(t.size))
	}
	t.data.Write(data)
	return nil
}

func (t *wholeText) finish() error {
	decoded := text.DecodeString(t.data.String())
	t.data.Reset()
	if err := t.Examine(syntax.ParseContext(t.ctx, t.name, decoded, t.nesting)); err != nil {
		return err
	}
	return t.Done()
}

// longText examines a log a block at a time, cut where a line or at least a word ends.
type longText struct {
	Examination
	src     *syntax.Source
	pending []byte
}

func (t *longText) write(data []byte) error {
	t.pending = append(t.pending, data...)
	cut := bytes.LastIndexByte(t.pending, '\n') + 1
	if len(t.pending)-cut > blockSize {
		cut = bytes.LastIndexAny(t.pending, " ,\t\r") + 1
	}
	if len(t.pending)-cut > blockSize {
		cut = len(t.pending)
	}
	return t.flush(cut)
}

func (t *longText) finish() error {
	if err := t.flush(len(t.pending)); err != nil {
		return err
	}
	return t.Done()
}

func (t *longText) flush(length int) error {
	t.src.Text = string(t.pending[:length])
	err := t.Examine(t.src)
	t.src.FirstLine += bytes.Count(t.pending[:length], []byte("\n"))
	t.pending = append(t.pending[:0], t.pending[length:]...)
	return err
}
