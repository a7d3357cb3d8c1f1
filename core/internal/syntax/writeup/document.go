// Package writeup reads Markdown, LaTeX and plain text into one model: blocks of text and
// tables, in which every character keeps its place in the source.
package writeup

import "strings"

// Document is a write-up without its markup.
type Document struct {
	// Source is the decoded text that the offsets are into.
	Source string
	Blocks []Block
	// IsPartial says that some markup was too costly to read, and stands as plain text.
	IsPartial bool
}

// Kind is what a block is.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	// Item is the first paragraph of an item of a list.
	Item
	Quote
	// Code is a block that is quoted as it is, such as commands, output or a displayed formula.
	Code
	Table
	// Comment is hidden from a reader. Its text is what stands between the marks.
	Comment
)

// Block is one paragraph, heading or table.
type Block struct {
	Kind Kind
	// Level is that of a heading, or how deep an item lies in lists, from 1.
	Level int
	// Marker is an item's bullet or number, as it should be shown.
	Marker string
	// Text is the block's own, or the caption of a table.
	Text Passage
	// Rows are a table's, each with a cell for every column. The first HeaderRows of them are its header.
	Rows       [][]Cell
	HeaderRows int
}

// RowsOffset returns the offset of the first text in a table's cells, or 0 if they are all empty.
func (b Block) RowsOffset() int {
	for _, row := range b.Rows {
		for _, cell := range row {
			if len(cell.Text) > 0 {
				return cell.Text[0].Offset
			}
		}
	}
	return 0
}

// Cell is one cell of a table.
type Cell struct {
	Text Passage
	// Continues says that the cell to the left or above spans this place too. Text is then that cell's.
	Continues bool
}

// Passage is running text.
type Passage []Span

// Span is text of one style.
type Span struct {
	// Text is what a reader sees. If it has digits, it is exactly the source's bytes at Offset. Otherwise it may replace
	// markup, as "±" does \pm, or a space does a line break.
	Text   string
	Offset int
	Style  Style
	// Link is the destination of the link or image that the text belongs to, as it is written.
	Link string
}

// Style is a set of flags.
type Style uint8

// The styles of a span.
const (
	Strong Style = 1 << iota
	Emphasis
	// Literal is code, a key of a citation or the like: not the author's running text.
	Literal
	// Struck is crossed out.
	Struck
	// Script is raised or lowered, as the mark of a footnote or an index is.
	Script
	// Image is the description of a picture.
	Image
)

// String returns the text of all spans.
func (p Passage) String() string {
	if len(p) == 1 {
		return p[0].Text
	}
	var text strings.Builder
	for _, span := range p {
		text.WriteString(span.Text)
	}
	return text.String()
}
