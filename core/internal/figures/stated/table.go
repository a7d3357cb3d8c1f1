package stated

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// A cell is a cell of a table's body.
type cell struct {
	text    string
	figures []*Figure
	// hasWords says that it has words beyond a unit. They label its row or its own figures.
	hasWords bool
	// isLabel says that it is in a first column that tells the rows apart.
	isLabel bool
}

// readTable fills the block, and gives the paths that its cells link or name.
func (b *Block) readTable(table writeup.Block, above, below writeup.Passage) (paths []string) {
	if len(table.Rows) == 0 {
		return nil
	}
	header, body := table.Rows[:table.HeaderRows], table.Rows[table.HeaderRows:]
	headings := headingsOf(header, len(table.Rows[0]))
	around := terms.Join(terms.Of(table.Text.String()), terms.Of(b.Section), terms.Of(above.String()))
	b.Around, b.Header, b.Offset = &around, strings.Join(headings, "|"), table.RowsOffset()
	b.Paths = slices.Concat(pathsIn(table.Text), pathsIn(above), pathsIn(below))
	for _, row := range header {
		for _, c := range row {
			b.Paths = append(b.Paths, pathsIn(c.Text)...)
		}
	}
	cells := make([][]cell, len(body))
	for i, row := range body {
		for _, c := range row {
			cells[i] = append(cells[i], b.readCell(c))
		}
	}
	if labelsRows(cells) {
		for i := range cells {
			cells[i][0].isLabel, cells[i][0].figures = true, slices.DeleteFunc(cells[i][0].figures, isSetting)
		}
	}
	isHedged := make([]bool, len(headings))
	for i, heading := range headings {
		isHedged[i] = hedgingWords.HasAny(words.Of(heading))
	}
	reader := tableReader{b, headings, isHedged, map[[2]int]*Column{}, map[[3]int]*terms.Name{}}
	for i, row := range body {
		// A blank label repeats the one above it.
		if i > 0 && len(row) > 2 && cells[i][0].text == "" {
			cells[i][0] = cell{text: cells[i-1][0].text, isLabel: true}
		}
		var named []string
		for _, c := range row {
			named = append(named, pathsIn(c.Text)...)
		}
		reader.addRow(cells[i], named)
		paths = append(paths, named...)
	}
	return paths
}

// headingsOf joins the rows of a header, so that a heading that spans several columns is part of each.
func headingsOf(header [][]writeup.Cell, columns int) []string {
	const longest = 200
	headings := make([]string, columns)
	for _, row := range header {
		for i, c := range row {
			if text := strings.TrimSpace(c.Text.String()); len(headings[i]) < longest && !strings.HasSuffix(headings[i], text) {
				headings[i] = strings.TrimSpace(headings[i] + " " + text[:min(len(text), longest)])
			}
		}
	}
	return headings
}

func (b *Block) readCell(source writeup.Cell) cell {
	s := newScanner(source.Text, b.hasDecimalCommas)
	c := cell{text: strings.TrimSpace(s.written)}
	if !source.Continues {
		c.figures = s.figures()
	}
	const maxLetters = 12 // room for a unit such as "tokens/s" or "ms/case"
	letters := 0
	for _, r := range withoutFigures(s.text, 0, c.figures) {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	if c.hasWords = len(c.figures) == 0 && c.text != "" || letters > maxLetters || letters > 0 && unicode.IsLetter([]rune(c.text)[0]); c.hasWords {
		c.figures = withoutSmallCounts(c.figures)
	}
	for i, f := range c.figures {
		if own := roleOf(c.figures, i); c.hasWords {
			own = wordsNear(s.text, 0, c.figures, i)
			f.Own = &own
		} else if len(own.Terms) > 0 {
			f.Own = &own
		}
		if f.Connector == Range && i > 0 {
			f.IsApproximate, c.figures[i-1].IsApproximate = true, true
		}
	}
	return c
}

// labelsRows reports whether the first column says what each row is, in words or as a setting, and holds no results.
func labelsRows(cells [][]cell) bool {
	labels := 0
	for _, row := range cells {
		if c := row[0]; c.hasWords || len(c.figures) == 0 || len(c.figures) == 1 && isSetting(c.figures[0]) || c.figures[0].Step == 1 && len(row) > 1 {
			labels++
		}
	}
	return len(cells) > 0 && len(cells[0]) > 1 && 2*labels > len(cells)
}

// isSetting reports whether a number looks chosen and not measured: it has few digits, or is a small whole number or a
// multiple of 256.
func isSetting(f *Figure) bool {
	const measuredDigits, wholeBlock = 3, 256
	return len(strings.Trim(plainDigits.Replace(f.Text), "0.,+-")) < measuredDigits || f.Step == 1 && (f.Value < 1000 || math.Mod(f.Value, wholeBlock) == 0)
}

type tableReader struct {
	block    *Block
	headings []string
	isHedged []bool
	columns  map[[2]int]*Column
	// labels caches label, by column, position in the cell and number of figures in the cell.
	labels map[[3]int]*terms.Name
}

func (t tableReader) addRow(cells []cell, paths []string) {
	row := &Row{Block: t.block, Paths: paths}
	var texts, labels []string
	for _, c := range cells {
		const longestLabel = 80 // a longer cell is a remark
		if texts = append(texts, c.text); c.isLabel || c.hasWords && len(c.figures) == 0 && len(c.text) <= longestLabel && len(row.Figures) <= len(cells[0].figures) {
			labels = append(labels, c.text)
		}
		row.Figures = append(row.Figures, c.figures...)
	}
	label := terms.Of(withoutSeparators(strings.Join(labels, " ; ")))
	parts := partsOf(cells[0].text)
	row.Label, row.Text = &label, strings.Join(texts, " | ")
	for i, c := range cells {
		for place, f := range c.figures {
			f.Row, f.Column = row, t.column(i, place)
			f.Column.Figures = append(f.Column.Figures, f)
			heading := t.label(i, place, c.figures)
			if len(parts) == len(c.figures) && len(parts) > 1 && f.Own == nil { // the row says "p50 / p95"
				part := terms.Of(parts[place])
				part = part.Slice(max(len(part.Terms)-1, 0), len(part.Terms))
				f.Own = &part
			}
			// The data need not agree with a figure under a heading such as "old" or "target", or with the a of "a → b".
			f.IsHedged = t.isHedged[i] || place+1 < len(c.figures) && c.figures[place+1].Connector == Arrow
			if f.Own != nil {
				own := terms.Join(*heading, *f.Own)
				heading = &own
			}
			f.Own, f.Unit = heading, cmp.Or(f.Unit, heading.Unit, label.Unit)
		}
	}
	if len(row.Figures) > 0 {
		t.block.Rows = append(t.block.Rows, row)
	}
}

// withoutSeparators keeps a setting such as 10,000 one word.
func withoutSeparators(label string) string {
	if !strings.Contains(label, ",") {
		return label
	}
	return groupedDigits().ReplaceAllStringFunc(label, plainDigits.Replace)
}

var groupedDigits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d(?:,\d{3})+`) })

func (t tableReader) column(cell, place int) *Column {
	if t.columns[[2]int{cell, place}] == nil {
		t.columns[[2]int{cell, place}] = &Column{Heading: t.headings[cell], Cell: cell, Place: place}
		t.block.Columns = append(t.block.Columns, t.columns[[2]int{cell, place}])
	}
	return t.columns[[2]int{cell, place}]
}

// label returns the part of a heading that applies to one figure of a cell. Under "TTFT p50 / p95 ms", the second figure
// gets "TTFT p95 ms".
func (t tableReader) label(cell, place int, figures []*Figure) *terms.Name {
	key := [3]int{cell, place, len(figures)}
	if t.labels[key] != nil {
		return t.labels[key]
	}
	whole := terms.Of(t.headings[cell])
	name, parts := whole, partsOf(t.headings[cell])
	if len(parts) == len(figures) && len(parts) > 1 {
		first, last := terms.Of(parts[0]), terms.Of(parts[len(parts)-1])
		name = terms.Of(parts[place])
		if place > 0 && len(first.Terms) > 1 {
			name = terms.Join(first.Slice(0, len(first.Terms)-1), name)
		}
		if place < len(parts)-1 && len(last.Terms) > 1 {
			name = terms.Join(name, last.Slice(1, len(last.Terms)))
		}
		name.Unit = cmp.Or(name.Unit, last.Unit)
	} else if place > 0 && figures[place].Connector == Bracket && !strings.ContainsAny(t.headings[cell], "([") {
		name.Unit = terms.Unit{}
	}
	t.labels[key] = &name
	return &name
}

// partsOf splits a heading such as "p50 / p95" or "mean ± std". It does not split a rate such as tok/s.
func partsOf(heading string) []string {
	heading = strings.ReplaceAll(strings.ReplaceAll(heading+" ", "/s ", "\x00 "), "/s)", "\x00)")
	parts := strings.FieldsFunc(heading, func(r rune) bool { return r == '/' || r == '±' || r == '→' })
	for i := range parts {
		parts[i] = strings.TrimSpace(strings.ReplaceAll(parts[i], "\x00", "/s"))
	}
	return parts
}
