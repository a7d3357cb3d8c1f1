package data

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/table"
)

// A layout is how a spreadsheet or a program has saved a table.
type layout struct {
	separator rune
	// titles counts the rows above the header.
	titles int
	// hasDecimalComma says that 1,5 is one and a half, and that a dot separates thousands.
	hasDecimalComma bool
}

// layoutOf guesses a table's layout. It picks the separator that gives the most rows of equal width among the first
// ones.
func layoutOf(document string) layout {
	const sampled = 200
	best, bestRows := layout{separator: ','}, 0
	for _, separator := range "\t;|," { // a comma is last, since the others' cells may hold one
		if !strings.ContainsRune(document, separator) {
			continue
		}
		var rows [][]string
		byWidth := map[int]int{}
		for row, err := range table.Delimited(document, separator) {
			if err != nil || len(rows) == sampled {
				break
			}
			rows, byWidth[len(row)] = append(rows, appendCells(nil, row)), byWidth[len(row)]+1
		}
		for _, row := range rows {
			if width := len(row); width > 1 && byWidth[width] > bestRows {
				best, bestRows = layoutIn(rows, separator, width), byWidth[width]
			}
		}
	}
	return best
}

func layoutIn(rows [][]string, separator rune, columns int) layout {
	l := layout{separator: separator}
	// A spreadsheet pads a title to the width of the table, and the header of an index column may be blank.
	isHeader := func(row []string) bool {
		filled := filledIn(row)
		return len(row) == columns && !strings.HasPrefix(row[0], "# ") && row[0] != "sep=" && (filled > 1 && 2*filled >= columns || filled == 1 && row[0] == "")
	}
	l.titles = max(slices.IndexFunc(rows, isHeader), 0)
	l.hasDecimalComma = hasDecimalComma(rows[l.titles:], separator)
	return l
}
