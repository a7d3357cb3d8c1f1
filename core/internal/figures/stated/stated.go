// Package stated finds the figures in a write-up, and what the text around each says of it. It knows nothing of the data.
package stated

import (
	"iter"
	"net/url"
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// Figure is a number that a write-up states.
type Figure struct {
	// Offset is that of its sign or first digit in the source.
	Offset int
	// Text is the number as written, and UnitText the unit that follows it.
	Text, UnitText string
	// Value has its sign, and Step is the worth of its last digit.
	Value, Step float64
	// Unit is its own, or else that of the figure that it is paired with, of its column or of its row.
	Unit     terms.Unit
	IsSigned bool
	// IsLoose says that it is approximate, a bound or an end of a range, so that no value contradicts it.
	IsLoose bool
	// IsHedged says that its sentence or heading speaks of a goal, of the past or of someone else's result.
	IsHedged bool
	// IsChange says that it is how far two values lie apart, as in "12 ms faster". The words around it then name those values.
	IsChange bool
	// Joint is what ties it to the figure before it.
	Joint Joint
	// Own is what its heading, or the words next to it, call it.
	Own *terms.Name

	Row *Row
	// Column is nil outside a table.
	Column *Column

	// start and end are its place, unit included, in the text of its passage.
	start, end int
}

// Joint is what stands between two figures that belong together.
type Joint uint8

// The joints.
const (
	Apart Joint = iota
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
	// Paths are those that it links or names.
	Paths []string
	Block *Block
}

// Column is the figures that have the same place in the cells of one column.
type Column struct {
	Figures []*Figure
	// Heading is as it is written.
	Heading string
	// Cell and Place number the column, and the figure within a cell.
	Cell, Place int
}

// Block is a table, a paragraph or a list.
type Block struct {
	Rows []*Row
	// Columns is nil for prose.
	Columns []*Column
	// Offset is where a table starts, and Header is its headings together.
	Offset int
	Header string
	// Section is the heading above it. Around has the terms of that, of a caption and of the paragraph that introduces a table.
	Section string
	Around  *terms.Name
	// Paths are those that it and the paragraphs next to it link or name.
	Paths []string
	// Pointed holds the paths that a comment gives as its data, and IsExempt says that a comment exempts it.
	Pointed  []string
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

// IsAsserted reports whether the write-up gives the figure as today's result, to its last digit.
func (f *Figure) IsAsserted() bool { return !f.IsLoose && !f.IsHedged }

// IsWhole reports whether the figure is written without decimals or a multiplier.
func (f *Figure) IsWhole() bool { return f.Step == 1 && f.Unit.Dimension != terms.Multiple }

// Text is all that a write-up states.
type Text struct {
	// Blocks holds those that have figures.
	Blocks []*Block
	// Paths are all that it links or names.
	Paths []string
	// HasDecimalCommas says that it writes 412,30 for 412.30.
	HasDecimalCommas bool
	// Unheeded holds the comments that are addressed to assay and give no order that it knows.
	Unheeded []string
}

// In finds the figures of a write-up.
func In(doc *writeup.Document) Text {
	found := Text{HasDecimalCommas: hasDecimalCommas(doc)}
	section, directive := "", Block{}
	var list *Block
	// The paragraphs of a section share its terms, so that those are compared with the data once.
	sectionTerms := new(terms.Name)
	for i, source := range doc.Blocks {
		found.Paths = append(found.Paths, pathsIn(source.Text)...)
		block := &Block{Section: section, Around: sectionTerms, Pointed: directive.Pointed, IsExempt: directive.IsExempt, hasDecimalCommas: found.HasDecimalCommas}
		switch source.Kind {
		case writeup.Comment:
			if comment := strings.TrimSpace(source.Text.String()); !directive.heed(comment) {
				found.Unheeded = append(found.Unheeded, comment)
			}
			continue
		case writeup.Heading:
			section = strings.TrimSpace(source.Text.String())
			sectionTerms = new(terms.Of(section))
		case writeup.Code:
		case writeup.Table:
			found.Paths = append(found.Paths, block.readTable(source, paragraphAt(doc, i, -1), paragraphAt(doc, i, +1))...)
		default:
			// The items of a list speak of one thing, as the sentences of a paragraph do.
			if source.Kind == writeup.Item && list != nil && directive.Pointed == nil && !directive.IsExempt {
				block = list
			}
			block.readProse(source.Text)
		}
		if len(block.Rows) > 0 && (len(found.Blocks) == 0 || found.Blocks[len(found.Blocks)-1] != block) {
			found.Blocks = append(found.Blocks, block)
		}
		if directive, list = (Block{}), nil; source.Kind == writeup.Item {
			list = block
		}
	}
	return found
}

// heed reads a comment such as "assay: data results/a.json" or "assay: ignore". It gives false for one that starts so and is neither.
func (b *Block) heed(comment string) bool {
	order, isOurs := strings.CutPrefix(comment, "assay:")
	switch fields := strings.Fields(order); {
	case !isOurs:
	case len(fields) > 0 && fields[0] == "ignore":
		b.IsExempt = true
	case len(fields) > 1 && fields[0] == "data":
		b.Pointed = append(b.Pointed, fields[1:]...)
	default:
		return false
	}
	return true
}

// paragraphAt gives the paragraph directly before or after a block, or nil.
func paragraphAt(doc *writeup.Document, i, step int) writeup.Passage {
	for i += step; 0 <= i && i < len(doc.Blocks); i += step {
		if kind := doc.Blocks[i].Kind; kind == writeup.Paragraph || kind == writeup.Item || kind == writeup.Quote {
			return doc.Blocks[i].Text
		} else if kind != writeup.Comment {
			break
		}
	}
	return nil
}

// pathsIn gives the local links of a passage, and the words in it that may be the path of a data file or a folder, or the start of some names.
func pathsIn(passage writeup.Passage) (paths []string) {
	for _, span := range passage {
		if span.Link != "" {
			if link, err := url.Parse(span.Link); err == nil && link.Host == "" && link.Scheme == "" && link.Path != "" {
				paths = append(paths, link.Path)
			}
		}
		if !strings.Contains(span.Text, ".") && span.Style&writeup.Literal == 0 {
			continue
		}
		for word := range strings.FieldsSeq(span.Text) {
			if span.Style&writeup.Literal == 0 && !strings.Contains(word, ".") {
				continue
			}
			word = strings.TrimRight(strings.TrimLeft(word, `(["'`), `)],;:."'`)
			if IsDataFile(word) || span.Style&writeup.Literal != 0 && strings.ContainsAny(word, "/_-") {
				paths = append(paths, word)
			}
		}
	}
	return paths
}

// IsDataFile reports whether a path has the ending of one.
func IsDataFile(name string) bool { return dataEndings[path.Ext(name)] }

var dataEndings = words.SetOf(`.json .jsonl .ndjson .csv .tsv .yaml .yml .toml .txt .log .out`)
