package data

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/table"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

func isTable(src *syntax.Source) bool { return src.Extension() == ".csv" || src.Extension() == ".tsv" }

func readTable(src *syntax.Source) *File {
	l, b, lines := layoutOf(src.Text), newBuilder(), lineFinder{rest: src.Text, number: 1}
	b.reserve(strings.Count(src.Text, string(l.separator)) + 2*strings.Count(src.Text, "\n") + 3)
	b.start(Array, "", place{1, 1})
	var header, keys, cells []string
	seen := 0
	for row, err := range table.Delimited(src.Text, l.separator) {
		if b.file.IsBroken = err != nil; err != nil || b.file.IsCut || src.Cancelled() {
			break
		}
		cells = appendCells(cells[:0], row)
		switch seen++; {
		case seen <= l.titles || filledIn(cells) == 0 || slices.Equal(header, cells) || l.isRemark(cells, header):
		case header == nil && len(b.file.Nodes) == 1 && !l.isAllNumbers(cells):
			header, keys = slices.Clone(cells), slices.Clone(cells)
		case seen == l.titles+2 && len(cells) == len(keys) && isUnits(cells):
			for i, cell := range cells {
				if unit := strings.Trim(cell, "()[]-"); unit != "" && !strings.HasSuffix(keys[i], "_"+unit) {
					keys[i] += " (" + unit + ")"
				}
			}
		default:
			b.start(Object, "", place{row[0].Line, 1})
			for i, written := range cells {
				if written != "" || i < len(header) && header[i] != "" {
					b.scalarWrittenAs(keyOf(keys, i), l.plainNumber(written), written, place{row[i].Line, lines.column(row[i])})
				}
			}
			b.end()
		}
	}
	return b.finish()
}

// isRemark is true of a comment, a footer or a fence: a lone text in a table of several columns.
func (l layout) isRemark(cells, header []string) bool {
	return len(header) > 1 && len(cells) == 1 && !l.isAllNumbers(cells)
}

// isUnits is true of a row that gives the units of the columns. A unit in brackets may be any.
func isUnits(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		unit := strings.Trim(cell, "()[]-")
		return unit != "" && !isUnit(unit) && (len(unit) != len(cell)-2 || strings.ContainsAny(unit, digits))
	})
}

func keyOf(header []string, column int) string {
	if column < len(header) && header[column] != "" {
		return header[column]
	}
	return "column " + strconv.Itoa(column+1)
}

func appendCells(cells []string, row []table.Cell) []string {
	for _, cell := range row {
		plain := strings.TrimSpace(text.FromWindows(cell.Text))
		if formula, ok := strings.CutPrefix(plain, `="`); ok { // This keeps a spreadsheet from changing the cell.
			plain = strings.TrimSuffix(formula, `"`)
		}
		cells = append(cells, plain)
	}
	return cells
}

func filledIn(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (l layout) isAllNumbers(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		n, _, _ := parseScalar(l.plainNumber(cell))
		return n.Kind != Number
	})
}

// A lineFinder converts the byte positions of cells to columns. Cells must be given in order.
type lineFinder struct {
	// rest starts at the given byte and column of the line of that number.
	rest                string
	number, byte, runes int
}

// column returns the column at which the cell's text starts, after any quote.
func (f *lineFinder) column(cell table.Cell) int {
	for ; f.number < cell.Line; f.number++ {
		_, f.rest, _ = strings.Cut(f.rest, "\n")
		f.byte, f.runes = 0, 0
	}
	passed := f.rest[:min(cell.Byte-1-f.byte, len(f.rest))]
	f.rest, f.byte, f.runes = f.rest[len(passed):], f.byte+len(passed), f.runes+utf8.RuneCountInString(passed)
	return f.runes + 1 + len(f.rest) - len(strings.TrimLeft(f.rest, `" `))
}
