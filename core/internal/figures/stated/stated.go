// Package stated finds the figures in a write-up, and what the surrounding text says about each. It does not look at the
// data.
//
// A figure is a number that could be a result, so dates, versions, references and identifiers are skipped. Figures stand
// in rows, and rows in blocks. In a table a row is a row; in prose it is a sentence, and the block is its paragraph or
// list. Each figure has three labels, from near to far:
//
//	## Search quality       Block.Around is "search quality"
//	| index | recall (%) |  Figure.Own is "recall", and Figure.Unit is percent
//	| hnsw  | 94.7       |  Row.Label is "hnsw"
package stated

import (
	"iter"

	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// Figure is a number that a write-up states.
type Figure struct {
	// Offset is the byte offset of its sign or first digit in the source.
	Offset int
	// Text is the number as written, and UnitText the unit that follows it.
	Text, UnitText string
	// Value includes the sign. Step is the place value of the last digit: 0.1 for 94.7.
	Value, Step float64
	// Unit is the one written after it, or else that of the figure that it is paired with, of its column or of its row.
	Unit     terms.Unit
	IsSigned bool
	// IsApproximate says that it is an estimate, a bound or an end of a range, so that no value contradicts it.
	IsApproximate bool
	// IsHedged says that its sentence or heading speaks of a goal, of the past or of someone else's result.
	IsHedged bool
	// IsChange says that it is a difference between two values, as in "12 ms faster". The words around it then name
	// those values.
	IsChange bool
	// Connector is what stands between it and the previous figure.
	Connector Connector
	// Own is its nearest label: the heading of its column, or the words next to it.
	Own *terms.Name

	Row *Row
	// Column is nil outside a table.
	Column *Column

	// start and end are its offsets, unit included, in the text of its passage.
	start, end int
}

// Connector is what stands between two figures that belong together.
type Connector uint8

// The connectors. Apart means that there is none.
const (
	Apart Connector = iota
	// Slash is "a / b", and OutOf is "a of b".
	Slash
	OutOf
	PlusMinus
	// Arrow is "a → b" or "from a to b".
	Arrow
	Range
	// Bracket is "a (b" or "a = b".
	Bracket
)

// Row is the figures of a table's row, or of a sentence.
type Row struct {
	Figures []*Figure
	// Label is the row's cells of text, or the sentence.
	Label *terms.Name
	// Text is the whole row or sentence, for a message.
	Text string
	// Paths are the files and folders that it links or names.
	Paths []string
	Block *Block
}

// Column is the figures at the same position in the cells of one table column. Cells such as "12 / 30" make two Columns.
type Column struct {
	Figures []*Figure
	// Heading is as it is written.
	Heading string
	// Cell is the index of the table column, and Place that of the figure within its cell.
	Cell, Place int
}

// Block is a table, a paragraph or a list.
type Block struct {
	Rows []*Row
	// Columns is nil for prose.
	Columns []*Column
	// Offset is where a table starts, and Header is its column headings joined.
	Offset int
	Header string
	// Section is the heading above the block. Around has the terms of that heading and, for a table, of its caption and
	// the paragraph before it.
	Section string
	Around  *terms.Name
	// Paths are the files and folders that it, or a paragraph next to it, links or names.
	Paths []string
	// Declared holds the paths of an "assay: data" comment, and IsExempt is set by an "assay: ignore" comment.
	Declared []string
	IsExempt bool

	hasDecimalCommas bool
}

// Figures yields the block's figures in the order of the text.
func (b *Block) Figures() iter.Seq[*Figure] {
	return func(yield func(*Figure) bool) {
		for _, row := range b.Rows {
			for _, f := range row.Figures {
				if !yield(f) {
					return
				}
			}
		}
	}
}

// IsAsserted reports whether the write-up states the figure as a current result that is exact to its last digit.
func (f *Figure) IsAsserted() bool { return !f.IsApproximate && !f.IsHedged }

// IsWhole reports whether the figure is written without decimals or a multiplier.
func (f *Figure) IsWhole() bool { return f.Step == 1 && f.Unit.Dimension != terms.Multiple }

// Text is all that a write-up states.
type Text struct {
	// Blocks holds the blocks that have figures.
	Blocks []*Block
	// Paths are all the files and folders that the write-up links or names.
	Paths []string
	// HasDecimalCommas says that it writes 412,30 for 412.30.
	HasDecimalCommas bool
	// UnknownDirectives holds the comments that start with "assay:" and are not understood.
	UnknownDirectives []string
}
