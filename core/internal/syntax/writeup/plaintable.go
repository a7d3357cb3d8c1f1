package writeup

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/syntax/table"
)

// bars stand between the cells of a drawn table.
const bars = "|│┃║"

// isBorder reports whether a line is drawn above, below or between the rows of a table.
func isBorder(text string) bool {
	strokes := 0
	for _, c := range text {
		switch {
		case strings.ContainsRune(bars+" \t+:", c):
		case c == '-' || c == '=' || '─' <= c && c <= '╿':
			strokes++
		default:
			return false
		}
	}
	return strokes >= 3
}

// A piece is a part of a line: its offsets in the source, and its columns on the screen.
type piece struct{ from, to, left, right int }

// pieces splits a line at each tab, and at each run of at least gap spaces.
func (l line) pieces(gap int) []piece {
	var found []piece
	column, blanks := 0, gap
	for i, c := range l.text {
		switch c {
		case ' ', '\r':
			blanks++
		case '\t':
			blanks = gap
		default:
			if blanks >= gap {
				found = append(found, piece{from: l.offset + i, left: column})
			}
			_, size := utf8.DecodeRuneInString(l.text[i:])
			found[len(found)-1].to, found[len(found)-1].right, blanks = l.offset+i+size, column+1, 0
		}
		column++
	}
	return found
}

// split cuts a line at each of the separators.
func (l line) split(separators string) []piece {
	var found []piece
	from := l.offset
	for i, c := range l.text {
		if strings.ContainsRune(separators, c) {
			found, from = append(found, piece{from: from, to: l.offset + i}), l.offset+i+utf8.RuneLen(c)
		}
	}
	return append(found, piece{from: from, to: l.offset + len(l.text)})
}

func isDrawnRow(text string) bool { return strings.ContainsAny(text, bars) }

func isAlignedRow(text string) bool {
	text = strings.TrimLeft(text, spaces)
	return strings.Contains(text, "  ") || strings.Contains(text, "\t")
}

// A run is lines that may be a table.
type run struct {
	rows []line
	// rule is the first border below a row, and ruledAt the number of rows above it.
	rule    line
	ruledAt int
	end     int
}

// table reads the table that starts on a line, if there is one. It returns the offset after the rows that it examined
// either way, so that none is examined twice.
func (r *plainReader) table(first line) int {
	header := first
	if isBorder(first.text) {
		header = lineAt(r.source, first.next)
	}
	isDrawn := isDrawnRow(header.text)
	// Where a border above the header marks out the columns, one space is enough between cells.
	isMarkedOut := header != first && !isDrawn && len(first.pieces(1)) > 1
	isRow := func(text string) bool { return isAlignedRow(text) && !isItem(text) || isMarkedOut && text != "" }
	if isDrawn {
		isRow = isDrawnRow
	}
	if isBorder(header.text) || !isRow(header.text) {
		return first.offset
	}
	lines := r.runFrom(header, isRow)
	var cells [][]piece
	switch {
	case len(lines.rows) < 2:
		return first.offset
	case isDrawn && header == first && lines.ruledAt == 1 && table.IsRule(lines.rule.text) && first.indentation() < 4:
		// Markdown reads it, with the markup in its cells.
	case isDrawn:
		cells = lines.drawnCells()
	default:
		cells = r.alignedCells(lines)
	}
	if cells == nil {
		return lines.end
	}
	rows := make([][]Cell, len(cells))
	for i, row := range cells {
		rows[i] = make([]Cell, len(row))
		for j, cell := range row {
			r.prose(cell.from, cell.to, 0)
			rows[i][j].Text = r.take()
		}
	}
	headerRows := 1
	if lines.ruledAt == 2 && len(rows) > 2 && !hasNumber(rows[1]) {
		headerRows = 2
	}
	r.addTable(nil, rows, headerRows)
	blank(r.markup[first.offset:lines.end])
	return lines.end
}

func (r *plainReader) runFrom(header line, isRow func(string) bool) run {
	var lines run
	for l := header; ; l = lineAt(r.source, l.next) {
		switch {
		case isBorder(l.text):
			if lines.ruledAt == 0 {
				lines.rule, lines.ruledAt = l, len(lines.rows)
			}
		case isRow(l.text):
			lines.rows = append(lines.rows, l)
		default:
			return lines
		}
		lines.end = l.next
	}
}

func isItem(text string) bool {
	text = strings.TrimLeft(text, spaces)
	return strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "* ") || strings.HasPrefix(text, bullet+" ")
}

// drawnCells splits rows at their bars. It returns nil for lines that merely contain a bar, as a shell pipeline does.
func (lines run) drawnCells() [][]piece {
	header := lines.rows[0]
	first, _ := utf8.DecodeRuneInString(header.text[header.indentation():])
	last, _ := utf8.DecodeLastRuneInString(header.text)
	isFramed := strings.ContainsRune(bars, first) && strings.ContainsRune(bars, last)
	if !isFramed && lines.ruledAt == 0 {
		return nil
	}
	cells := make([][]piece, len(lines.rows))
	for i, l := range lines.rows {
		row := l.split(bars)
		if isFramed && row[0].to == l.offset+l.indentation() {
			row = row[1:]
		}
		if n := len(row); isFramed && n > 1 && row[n-1].from == row[n-1].to {
			row = row[:n-1]
		}
		cells[i] = row
	}
	return cells
}

// alignedCells returns nil unless the lines stand in columns under a header, and hold a number.
func (r *plainReader) alignedCells(lines run) [][]piece {
	isCode := !slices.ContainsFunc(lines.rows, func(l line) bool { return l.indentation() < 4 })
	if lines.ruledAt == 0 && (isCode || !r.isHeader(lines.rows[0].pieces(2))) {
		return nil
	}
	cells := r.splitColumns(lines)
	for i, row := range cells {
		if i > 0 && slices.ContainsFunc(row[1:], func(p piece) bool { return startsWithNumber(r.source[p.from:p.to]) }) {
			return cells
		}
	}
	return nil
}

// splitColumns splits rows at tabs or, if all rows have equally many gaps, at those. Otherwise it goes by screen
// columns.
func (r *plainReader) splitColumns(lines run) [][]piece {
	cells := make([][]piece, len(lines.rows))
	if strings.Contains(lines.rows[0].text, "\t") {
		for i, l := range lines.rows {
			cells[i] = l.split("\t")
		}
		return cells
	}
	isEven := true
	for i, l := range lines.rows {
		cells[i] = l.pieces(2)
		isEven = isEven && len(cells[i]) == len(cells[0])
	}
	columns := lines.rule.pieces(1)
	if len(columns) < 2 {
		columns = overlay(slices.Concat(cells...))
	}
	switch {
	case len(columns) < 2:
		return nil
	case isEven && len(cells[0]) >= len(columns):
		return cells
	case !r.affordCells(len(columns) * len(cells)):
		return nil
	}
	for i, l := range lines.rows {
		cells[i] = l.inColumns(columns)
	}
	return cells
}

// isHeader reports whether some cells are column names, and not results or sentences separated by two spaces.
func (r *plainReader) isHeader(cells []piece) bool {
	for i, cell := range cells {
		text := r.source[cell.from:cell.to]
		isSentence := strings.HasSuffix(text, ".") && strings.Contains(text, " ")
		isResult := i > 0 && startsWithNumber(text) && (len(cells) == 2 || strings.ContainsAny(text, ". "))
		if isSentence || isResult || strings.HasSuffix(text, ":") {
			return false
		}
	}
	return true
}

// overlay joins the pieces that share a column of the screen.
func overlay(pieces []piece) []piece {
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.left, b.left) })
	var columns []piece
	for _, p := range pieces {
		if n := len(columns); n > 0 && p.left < columns[n-1].right {
			columns[n-1].right = max(columns[n-1].right, p.right)
		} else {
			columns = append(columns, p)
		}
	}
	return columns
}

// inColumns puts each word into the first column that it touches, or else into the one to its left.
func (l line) inColumns(columns []piece) []piece {
	cells, column := make([]piece, len(columns)), 0
	for _, word := range l.pieces(1) {
		for column+1 < len(columns) && columns[column+1].left < word.right && word.left >= columns[column].right {
			column++
		}
		if cells[column].to == 0 {
			cells[column].from = word.from
		}
		cells[column].to = word.to
	}
	return cells
}
