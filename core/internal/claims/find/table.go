package find

import (
	"cmp"
	"strings"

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
	isProperties := len(header) == 2 && !digestWords.HasAny(words.Of(header[1]))
	var builder tree.Builder
	if isProperties {
		builder.Object("")
	} else {
		builder.Array("")
	}
	for row := rule + 1; row < end; row++ {
		cells := table.PipeCells(p.lines[row])
		if isProperties && !digest.Contains(cells[0]) {
			builder.String(cellValue(cells[0]), cellValue(cellAt(cells, 1)), p.lineNumber(row))
			continue
		}
		builder.Object("")
		for column, cell := range cells {
			builder.String(cellAt(header, column), cellValue(cell), p.lineNumber(row))
		}
		builder.Close()
	}
	root, _ := builder.Finish(p.src.Nesting + 2) // two levels cannot be too deep
	p.walker(p.doc).walk(root)
	return end - i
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
	if names := mentionsIn(cell); len(names) == 1 && names[0].start == 0 && !digest.Contains(cell) &&
		(cell[0] == '`' || cell[0] == '[') && demotionIn(words.Of(cell[names[0].end:])) == "" {
		return names[0].name
	}
	return plainValue(cell)
}

// plainValue takes the quotes or the markup off a value. Of a link it gives the file that is linked.
func plainValue(value string) string {
	value = strings.TrimSpace(value)
	if link := linkPattern().FindStringSubmatch(value); link != nil && link[0] == value {
		return cmp.Or(linkedFile(link[2]), plainValue(link[1]))
	}
	for _, mark := range []string{"**", "`", `"`, "'"} {
		inside, opened := strings.CutPrefix(value, mark)
		if inside, closed := strings.CutSuffix(inside, mark); opened && closed && !strings.Contains(inside, mark) {
			value = inside
		}
	}
	return value
}
