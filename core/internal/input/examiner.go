package input

import (
	"bytes"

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

// Examination is what a later stage wants of a text. Where Examine is nil, the file is only hashed.
type Examination struct {
	// Examine is given the whole text, or each piece of it.
	Examine func(*syntax.Source)
	// NeedsWhole is asked of a long text. Where it says no, the text is cut, and never held whole.
	NeedsWhole func() bool
}

// An examiner is given a text file's bytes in order, and then told that they are all.
type examiner interface {
	write(data []byte)
	finish()
}

// wholeText examines a document at once.
type wholeText struct {
	name    string
	size    int64
	nesting int
	examine func(*syntax.Source)
	data    []byte
}

func (t *wholeText) write(data []byte) {
	if t.data == nil && int64(len(data)) == t.size {
		t.data = data // the first block outlives the examination
		return
	}
	if t.data == nil {
		t.data = make([]byte, 0, t.size)
	}
	t.data = append(t.data, data...)
}

func (t *wholeText) finish() {
	decoded := text.Decode(t.data)
	t.data = nil
	t.examine(syntax.Parse(t.name, decoded, t.nesting))
}

// longText examines a log a block at a time, cut where a line or at least a word ends.
type longText struct {
	src     syntax.Source
	examine func(*syntax.Source)
	pending []byte
}

func (t *longText) write(data []byte) {
	t.pending = append(t.pending, data...)
	cut := bytes.LastIndexByte(t.pending, '\n') + 1
	if len(t.pending)-cut > blockSize {
		cut = bytes.LastIndexAny(t.pending, " ,\t\r") + 1
	}
	if len(t.pending)-cut > blockSize {
		cut = len(t.pending)
	}
	t.flush(cut)
}

func (t *longText) finish() { t.flush(len(t.pending)) }

func (t *longText) flush(length int) {
	t.src.Text = string(t.pending[:length])
	t.examine(&t.src)
	t.src.FirstLine += bytes.Count(t.pending[:length], []byte("\n"))
	t.pending = append(t.pending[:0], t.pending[length:]...)
}
