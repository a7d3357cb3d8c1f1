// Package table splits text into rows and cells. It reads CSV, other delimited text, and Markdown's pipe tables.
package table

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
)

// Cell is one cell as it is written.
type Cell struct {
	Text string
	// Line is where the cell starts, and Byte where on that line. Both count from 1.
	Line, Byte int
}

// Delimited yields the rows of a text such as CSV. A row is valid until the next one. An error ends the rows.
func Delimited(document string, separator rune) iter.Seq2[[]Cell, error] {
	return func(yield func([]Cell, error) bool) {
		reader := csv.NewReader(strings.NewReader(document))
		reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord, reader.ReuseRecord = separator, true, -1, true
		reader.TrimLeadingSpace = separator != '\t'
		var row []Cell
		for {
			fields, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(nil, err)
				return
			}
			row = row[:0]
			for i, field := range fields {
				line, at := reader.FieldPos(i)
				row = append(row, Cell{field, line, at})
			}
			if !yield(row, nil) {
				return
			}
		}
	}
}

// Texts returns what the cells hold.
func Texts(row []Cell) []string {
	texts := make([]string, len(row))
	for i, cell := range row {
		texts[i] = cell.Text
	}
	return texts
}
