package writeup

import (
	"slices"
	"strconv"
	"strings"
)

type latexTable struct {
	grid
	// isBare says that the rows have no environment around them.
	isBare bool
	// groups, environments and style are as they were at the start of the first cell.
	groups, environments int
	style                Style
	// ruledAt is the number of rows above the first rule that has a row above it.
	ruledAt int
	// headEnd is the number of rows above the last mark of a longtable, such as \endfirsthead.
	headEnd int
}

// beginTable opens a table. It returns nil for a one-column table inside a cell, which only breaks that cell's lines.
func (r *latexReader) beginTable(columns string) *latexTable {
	if r.table != nil && !r.table.isBare && isOneColumn(columns) {
		return nil
	}
	// A table that contains another is only layout, so the inner table ends the outer one.
	r.endTable()
	r.endParagraph()
	r.columns, r.rows, r.inMath = 0, 0, false
	r.table = &latexTable{groups: len(r.groups), environments: len(r.environments) + 1, style: r.style}
	r.table.hasPlaceholders = true
	return r.table
}

func isOneColumn(columns string) bool {
	letters, depth := 0, 0
	for _, c := range []byte(columns) {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case depth == 0 && isLetter(c):
			letters++
		}
	}
	return letters == 1
}

// tableCommand handles a command for tables, and reports whether name is one.
func (r *latexReader) tableCommand(name string) bool {
	switch name {
	case "multicolumn":
		r.columns = r.extent()
		r.skip("m")
	case "multirow":
		r.skip("o")
		r.rows = r.extent()
		r.skip("o")
		if !r.accept("*") {
			r.skip("m")
		}
		r.skip("o")
	case "tabularnewline":
		r.nextRow(r.at - 1)
	case "hline", "midrule":
		r.skip("o")
		if t := r.table; t != nil && t.ruledAt == 0 {
			t.ruledAt = len(t.rows)
		}
	case "endfirsthead", "endhead", "endfoot", "endlastfoot":
		if t := r.table; t != nil && t.headEnd > 0 {
			t.rows, t.hanging = t.rows[:t.headEnd], nil // These rows are repeated on each page.
		} else if t != nil {
			t.headEnd, t.ruledAt = len(t.rows), len(t.rows)
		}
	default:
		return false
	}
	return true
}

func (r *latexReader) extent() int {
	n, _ := strconv.ParseInt(r.rawText(), 10, 16) // anything but a number counts as 0
	return int(n)
}

// inCell reports whether the place is in the open table's own cell, and not in an environment within it.
func (r *latexReader) inCell() bool {
	return r.table != nil && len(r.environments) <= r.table.environments
}

// beginBareTable is called where the text turns out to be a row.
func (r *latexReader) beginBareTable() {
	if r.table == nil && r.mayHaveBareRows && !r.inMath && len(r.groups) == 0 {
		r.table = &latexTable{grid: grid{hasPlaceholders: true}, isBare: true, environments: len(r.environments)}
	}
}

func (r *latexReader) nextCell(start int) {
	if r.beginBareTable(); r.inCell() {
		r.endCell()
	} else {
		r.space(start)
	}
}

func (r *latexReader) nextRow(start int) {
	r.accept("*")
	r.skip("o")
	if r.columns > 0 {
		r.beginBareTable()
	}
	if r.inCell() && len(r.groups) <= r.table.groups {
		r.endRow()
	} else {
		r.space(start)
	}
}

func (r *latexReader) endCell() {
	t, text := r.table, r.take()
	column := len(t.row)
	t.addCell(r.builder, text, r.columns, max(r.rows, 1))
	// With a negative count, a \multirow stands in the last of its rows.
	for i, below := len(t.rows)-1, t.row; i >= 0 && i > len(t.rows)+r.rows && text != nil; i-- {
		if column >= len(t.rows[i]) || t.rows[i][column].Text != nil || r.spareCells == 0 || !r.affordRepeat(text) {
			break
		}
		t.rows[i][column].Text, below[column].Continues = text, true
		below = t.rows[i]
	}
	r.closeGroups(t.groups)
	r.columns, r.rows, r.style, r.inMath = 0, 0, t.style, false
}

func (r *latexReader) endRow() {
	t := r.table
	isEmpty := len(t.row) == 0 && len(r.open) == 0
	if r.endCell(); isEmpty {
		t.row = t.row[:0]
	}
	t.endRow(r.builder)
}

func (r *latexReader) endTable() {
	if r.table == nil {
		return
	}
	if !r.table.isBare || len(r.table.row) > 0 {
		r.endRow()
	}
	r.addLaTeXTable()
}

func (r *latexReader) addLaTeXTable() {
	t, index := r.table, len(r.document.Blocks)
	r.table, r.block = nil, Block{}
	r.addTable(nil, t.rows, t.headerRows())
	if r.float == nil || index == len(r.document.Blocks) || r.document.Blocks[index].Kind != Table {
		return
	}
	if r.float.caption == nil {
		r.float.waiting = append(r.float.waiting, index)
	} else {
		r.document.Blocks[index].Text = r.useCaption()
	}
}

// headerRows returns the number of header rows. Those are the rows above the first rule, unless they look like results,
// as they do above a total.
func (t *latexTable) headerRows() int {
	if len(t.rows) < 2 {
		return 0
	}
	if t.ruledAt > 0 && t.ruledAt < len(t.rows) {
		hasGroups := slices.ContainsFunc(t.rows[0], func(c Cell) bool { return c.Continues })
		const maxTiers = 3
		if hasGroups && t.ruledAt <= maxTiers || t.ruledAt == 1 && !t.isBare || !slices.ContainsFunc(t.rows[:t.ruledAt], hasNumber) {
			return t.ruledAt
		}
	}
	if hasNumber(t.rows[0]) {
		return 0
	}
	return 1
}

// hasNumber reports whether a cell after the row's label starts with a number.
func hasNumber(row []Cell) bool {
	return slices.ContainsFunc(row[1:], func(c Cell) bool { return startsWithNumber(c.Text.String()) })
}

func startsWithNumber(text string) bool {
	text = strings.TrimLeft(text, "+-−~≈<>$.( ")
	return text != "" && isDigit(text[0])
}
