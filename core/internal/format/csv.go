package format

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/digest"
	"github.com/assay-verify/assay/core/internal/tree"
)

func resemblesCSV(head *Source) bool {
	return head.Extension() == ".csv" || head.Extension() == ".tsv"
}

// readCSV reads each row as a record whose keys are the header's cells. The
// header is the first of the widest rows above the first digest, which passes over titles.
func readCSV(src *Source, doc *Document) bool {
	firstDigest := -1
	for start := range digest.Find(src.Text) {
		firstDigest = start
		break
	}
	if firstDigest < 0 {
		return true
	}
	reader := csv.NewReader(strings.NewReader(src.Text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separatorAt(src.Text, firstDigest), true, -1

	var builder tree.Builder
	builder.Array("")
	var header []string
	for inBody := false; ; {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return walkBuilt(&builder, src, doc)
		} else if err != nil {
			return false
		}
		if inBody = inBody || slices.ContainsFunc(row, digest.Contains); !inBody {
			if filled(row) > filled(header) {
				header = row
			}
			continue
		}
		if filled(header) < 2 {
			builder.Array("")
		} else {
			builder.Object("")
		}
		for i, cell := range row {
			line, _ := reader.FieldPos(i)
			builder.String(strings.TrimSpace(cellAt(header, i)), strings.TrimSpace(cell), line)
		}
		builder.Close()
	}
}

// separatorAt picks the separator that stands nearest to the digest at offset.
func separatorAt(text string, offset int) rune {
	const separators = ",;\t|"
	if i := strings.LastIndexAny(text[:offset], separators+"\n"); i >= 0 && text[i] != '\n' {
		return rune(text[i])
	}
	if i := strings.IndexAny(text[offset:], separators); i >= 0 {
		return rune(text[offset+i])
	}
	return ','
}

func filled(row []string) int {
	n := 0
	for _, cell := range row {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

func cellAt(row []string, i int) string {
	if i < len(row) {
		return row[i]
	}
	return ""
}
