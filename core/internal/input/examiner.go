package input

import (
	"bytes"

	"github.com/assay-verify/assay/core/internal/claims/find"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// An examiner is given a text file's bytes in order, and then told that they are all.
type examiner interface {
	write(data []byte)
	finish()
}

// wholeText examines a document at once.
type wholeText struct {
	file    *evidence.File
	src     find.Source
	inspect func(*evidence.File, *find.Source)
	data    []byte
}

func (t *wholeText) write(data []byte) {
	if t.data == nil && int64(len(data)) == t.file.Size {
		t.data = data // the first block outlives the examination
		return
	}
	if t.data == nil {
		t.data = make([]byte, 0, t.file.Size)
	}
	t.data = append(t.data, data...)
}

func (t *wholeText) finish() {
	t.src.Text, t.data = text.Decode(t.data), nil
	t.file.Examine(&t.src)
	t.inspect(t.file, &t.src)
}

// longText examines a log a block at a time, cut where a line or at least a word ends.
type longText struct {
	file    *evidence.File
	src     find.Source
	inspect func(*evidence.File, *find.Source)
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
	t.examine(cut)
}

func (t *longText) finish() { t.examine(len(t.pending)) }

func (t *longText) examine(length int) {
	t.src.Text = string(t.pending[:length])
	t.file.ExaminePiece(&t.src)
	t.inspect(t.file, &t.src)
	t.src.FirstLine += bytes.Count(t.pending[:length], []byte("\n"))
	t.pending = append(t.pending[:0], t.pending[length:]...)
}
