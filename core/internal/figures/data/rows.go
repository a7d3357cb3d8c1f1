package data

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/table"
)

// goBenchmarkRow reads a line of go test -bench: a name, a count, and pairs of a number and its unit. It returns nil for
// any other line.
func goBenchmarkRow(l line) []field {
	if !strings.HasPrefix(l.text, "Benchmark") {
		return nil
	}
	words := strings.Fields(l.text)
	if len(words) < 4 || len(words)%2 != 0 || strings.Trim(words[1], digits) != "" {
		return nil
	}
	fields, offset := []field{l.field("name", words[0], 0)}, len(words[0])
	// With a name after the count, all the rest are pairs of a number and its name.
	for pair := range slices.Chunk(slices.Insert(words[1:], 1, "iterations"), 2) {
		if n, _, _ := parseScalar(pair[0]); n.Kind == Text || !startsWithLetter(pair[1]) {
			return nil
		}
		offset = l.skipSpaces(offset)
		f := l.field(pair[1], pair[0], offset)
		f.isNumber = true
		if offset += len(pair[0]); len(fields) > 1 {
			offset = l.skipSpaces(offset) + len(pair[1])
		}
		fields = append(fields, f)
	}
	return fields
}

// alignedRow reads a label and the numbers that stand after it, in columns that the header names.
// It returns nil for any other line.
func alignedRow(l line, header string) []field {
	cells := alignedCells(l.text)
	if len(cells) < 2 || strings.HasSuffix(cells[0], ":") || strings.Contains(cells[0], ": ") {
		return nil
	}
	start := strings.Index(l.text, cells[0])
	fields, end := []field{l.field("", cells[0], start)}, start+len(cells[0])
	for f, next := l.numberAt(end); f.isNumber; f, next = l.numberAt(end) {
		fields, end = append(fields, f), next
	}
	names, counters := alignedCells(header), namedValues(l, end)
	// The last name may be that of the counters, which follow as pairs.
	if spare := len(names) - len(fields); len(fields) < 2 || spare < 0 || spare > 1 || counters == nil && end < len(l.text) {
		return nil
	}
	if last := &names[len(fields)-1]; strings.HasSuffix(*last, "...") { // only one space separates it from the counters' name
		*last, _, _ = strings.Cut(*last, " ")
	}
	for i := range fields {
		fields[i].key = names[i]
	}
	return append(fields, counters...)
}

// alignedCells splits a line at tabs and at runs of spaces.
func alignedCells(text string) []string {
	cells := strings.Split(strings.ReplaceAll(text, "\t", "  "), "  ")
	for i := range cells {
		cells[i] = strings.Trim(cells[i], " ")
	}
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

// A pipeTable is one that is being read, drawn as in Markdown.
type pipeTable struct {
	header []string
	// above holds the cells of the row before.
	above []field
}

// row reads the next row. Where it starts with blank cells, those repeat the labels above them.
func (t *pipeTable) row(l line) (fields []field) {
	spans := table.PipeSpans(l.text)
	cells, isLeading := make([]field, min(len(spans), len(t.header))), true
	for i := range cells {
		start, end := spans[i][0], spans[i][1]
		isLeading = isLeading && start == end
		switch values, valuesEnd := (line{l.text[:end], l.number}).valuesAt(start, t.header[i]); {
		case t.header[i] == "":
		case isLeading && i < len(t.above) && t.above[i].text != "" && !t.above[i].isNumber:
			cells[i] = l.field(t.header[i], t.above[i].text, start)
			fields = append(fields, cells[i])
		case len(values) > 0 && values[0].isNumber && valuesEnd == end:
			fields = append(fields, values...)
		case start < end:
			cells[i] = l.field(t.header[i], strings.TrimPrefix(l.text[start:end], "- "), start)
			fields = append(fields, cells[i])
		}
	}
	t.above = cells
	return fields
}
