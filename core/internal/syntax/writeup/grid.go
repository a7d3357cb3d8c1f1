package writeup

// A grid lays out the cells of a table, some of which span several columns or rows.
type grid struct {
	rows [][]Cell
	row  []Cell
	// hanging holds, for each column, the cell that reaches down into later rows.
	hanging []hangingCell
	// hasPlaceholders says that the source has an empty cell wherever a cell from above spans into a row, as in LaTeX.
	hasPlaceholders bool
}

type hangingCell struct {
	text    Passage
	lastRow int
}

// affordCells takes n cells from the budget, and reports whether it had them.
func (b *builder) affordCells(n int) bool {
	if n > b.spareCells {
		b.document.IsPartial = true
		return false
	}
	b.spareCells -= n
	return true
}

// affordRepeat is affordCells for one repeat of a cell's text. A long text counts as several cells, since later stages
// read each repeat.
func (b *builder) affordRepeat(text Passage) bool {
	const bytesPerCell = 16
	size := 0
	for _, span := range text {
		size += len(span.Text) + 1
	}
	if b.affordCells(1 + size/bytesPerCell) {
		return true
	}
	b.spareCells = 0
	return false
}

// addCell places a cell in the open row.
func (g *grid) addCell(b *builder, text Passage, columns, rows int) {
	for isTaken := !g.hasPlaceholders; isTaken; {
		isTaken = g.continueFromAbove(b)
	}
	for i := range max(columns, 1) {
		if g.hasPlaceholders && text == nil && g.continueFromAbove(b) {
			continue
		}
		if i > 0 && (b.spareCells == 0 || !b.affordRepeat(text)) {
			b.document.IsPartial = true
			return
		}
		column := len(g.row)
		g.row = append(g.row, Cell{text, i > 0})
		for rows > 1 && len(g.hanging) <= column {
			g.hanging = append(g.hanging, hangingCell{})
		}
		if column < len(g.hanging) {
			g.hanging[column] = hangingCell{text, len(g.rows) + rows - 1}
		}
	}
}

// continueFromAbove fills the next place if a cell of an earlier row reaches it.
func (g *grid) continueFromAbove(b *builder) bool {
	column := len(g.row)
	if column >= len(g.hanging) || g.hanging[column].lastRow < len(g.rows) {
		return false
	}
	if !b.affordRepeat(g.hanging[column].text) {
		g.hanging = nil
		return false
	}
	g.row = append(g.row, Cell{g.hanging[column].text, true})
	return true
}

// endRow drops a row that has no cell of its own.
func (g *grid) endRow(b *builder) {
	if len(g.row) == 0 {
		return
	}
	for len(g.row) < len(g.hanging) {
		switch {
		case g.continueFromAbove(b):
		case b.affordCells(1):
			g.row = append(g.row, Cell{})
		default:
			g.hanging = nil
		}
	}
	g.rows, g.row = append(g.rows, g.row), make([]Cell, 0, len(g.row))
}

// addTable fills short rows with empty cells. If that costs too much, each cell becomes a paragraph.
func (b *builder) addTable(caption Passage, rows [][]Cell, headerRows int) {
	width, cells := 0, 0
	for _, row := range rows {
		width, cells = max(width, len(row)), cells+len(row)
	}
	if width == 0 || !b.affordCells(width*len(rows)-cells) {
		for _, row := range append([][]Cell{{{Text: caption}}}, rows...) {
			for _, cell := range row {
				if cell.Text != nil && !cell.Continues {
					b.add(Block{Text: cell.Text})
				}
			}
		}
		return
	}
	for i, row := range rows {
		rows[i] = append(row, make([]Cell, width-len(row))...)
	}
	b.add(Block{Kind: Table, Text: caption, Rows: rows, HeaderRows: min(headerRows, len(rows))})
}
