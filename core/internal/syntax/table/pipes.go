package table

import "strings"

// IsRule reports whether a line is the one that stands between the header of a Markdown table and its body.
func IsRule(line string) bool {
	return strings.Contains(line, "-") && strings.Contains(line, "|") && strings.Trim(line, "|-:+ \t\r\n") == ""
}

// PipeSpans returns the start and the end of each cell in a row of a Markdown table, without the spaces around it.
func PipeSpans(row string) [][2]int {
	const spaces = " \t\r\n"
	start, end := len(row)-len(strings.TrimLeft(row, spaces)), len(strings.TrimRight(row, spaces))
	if start < end && row[start] == '|' {
		start++
	}
	var spans [][2]int
	for i := start; i <= end; i++ {
		if i < end && (row[i] != '|' || i > 0 && row[i-1] == '\\') || i == end && start == end && len(spans) > 0 {
			continue
		}
		first := i - len(strings.TrimLeft(row[start:i], spaces))
		spans, start = append(spans, [2]int{first, first + len(strings.TrimRight(row[first:i], spaces))}), i+1
	}
	return spans
}

// PipeCells returns the cells of a row of a Markdown table. There is at least one.
func PipeCells(row string) []string {
	var cells []string
	for _, span := range PipeSpans(row) {
		cells = append(cells, strings.ReplaceAll(row[span[0]:span[1]], `\|`, "|"))
	}
	if cells == nil {
		return []string{""}
	}
	return cells
}
