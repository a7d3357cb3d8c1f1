package figures

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A lineIndex converts byte offsets to lines and columns.
type lineIndex struct {
	source string
	starts []int
	// The last answer is kept, so that the figures of one long line are not each counted from its start.
	offset, column int
}

func newLineIndex(source string) *lineIndex {
	p := &lineIndex{source: source, starts: []int{0}, column: 1}
	for at := 0; strings.IndexByte(source[at:], '\n') >= 0; p.starts = append(p.starts, at) {
		at += strings.IndexByte(source[at:], '\n') + 1
	}
	return p
}

func (p *lineIndex) position(offset int) (line, column int) {
	line, _ = slices.BinarySearch(p.starts, offset+1)
	if offset < p.offset || p.offset < p.starts[line-1] {
		p.offset, p.column = p.starts[line-1], 1
	}
	p.offset, p.column = offset, p.column+utf8.RuneCountInString(p.source[p.offset:offset])
	return line, p.column
}
