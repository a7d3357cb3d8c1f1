package find

import (
	"cmp"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/table"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// readTable reads a Markdown table, from line i to its end, as records whose
// keys are the header's cells. A table of properties and values is one record.
func (p *prose) readTable(i int) int {
	rule := i
	for rule > 0 && strings.Contains(p.lines[rule], "|") && !table.IsRule(p.lines[rule]) {
		if rule--; digest.Contains(p.lines[rule]) {
			return 0
		}
	}
	if rule == 0 || !table.IsRule(p.lines[rule]) {
		return 0
	}
	end := i
	for end < len(p.lines) && strings.Contains(p.lines[end], "|") {
		end++
	}

	header := labelsOf(table.PipeCells(p.lines[rule-1]))
	if len(header) == 2 && !digestWords.HasAny(words.Of(header[1])) {
		p.readProperties(header, rule+1, end)
		return end - i
	}
	walker := p.walker(p.doc)
	for row := rule + 1; row < end && !p.doc.stopped(); row++ {
		builder := tree.Builder{SkippedLines: p.lineNumber(row) - 1}
		addRow(&builder, header, table.PipeCells(p.lines[row]), p.lineNumber(row))
		walker.walkRow(&builder)
	}
	return end - i
}

// readProperties reads the rows from first to end as one record.
func (p *prose) readProperties(header []string, first, end int) {
	builder := tree.Builder{SkippedLines: p.lineNumber(first) - 1}
	builder.Object("")
	for row := first; row < end && !p.doc.stopped(); row++ {
		if cells := table.PipeCells(p.lines[row]); digest.Contains(cells[0]) {
			addRow(&builder, header, cells, p.lineNumber(row))
		} else {
			builder.String(cellValue(cells[0]), cellValue(cellAt(cells, 1)), p.lineNumber(row))
		}
	}
	const depth = 2
	root, _ := builder.Finish(p.doc.ctx, depth) // it has no deeper values
	p.walker(p.doc).walk(root)
}

func addRow(builder *tree.Builder, header, cells []string, line int) {
	builder.Object("")
	for column, cell := range cells {
		addCell(builder, cellAt(header, column), cellValue(cell), line)
	}
	builder.Close()
}

// addCell leaves out a value that is no name and is tiny beside its label. The label is
// repeated for each row, so a wide table of such cells would grow to hundreds of times its size.
func addCell(builder *tree.Builder, label, value string, line int) {
	const shortLabel, mostGrowth = 32, 8
	if len(label) <= shortLabel+mostGrowth*len(value) || hasExtension(value) {
		builder.String(label, value, line)
	}
}

func labelsOf(header []string) []string {
	for i, cell := range header {
		header[i] = phrase.Clip(plainValue(cell), longestLabel)
	}
	return header
}

// cellValue also drops a remark after a name, as in "`a.log` (raw)".
func cellValue(cell string) string {
	cell = strings.TrimSpace(cell)
	if cell == "" || cell[0] != '`' && cell[0] != '[' || len(cell) > claim.LongestName {
		return plainValue(cell)
	}
	if names := mentionsIn(cell); len(names) == 1 && names[0].start == 0 && !digest.Contains(cell) && demotionIn(words.Of(cell[names[0].end:])) == "" {
		return names[0].name
	}
	return plainValue(cell)
}

// plainValue takes the quotes or the markup off a value. Of a link it gives the file that is linked.
func plainValue(value string) string {
	value = strings.TrimSpace(value)
	if label, destination, length := cutLink(value); length > 0 && length == len(value) {
		return cmp.Or(linkedFile(destination), plainValue(label))
	}
	for _, mark := range []string{"**", "`", `"`, "'"} {
		inside, opened := strings.CutPrefix(value, mark)
		if inside, closed := strings.CutSuffix(inside, mark); opened && closed && !strings.Contains(inside, mark) {
			value = inside
		}
	}
	return value
}
