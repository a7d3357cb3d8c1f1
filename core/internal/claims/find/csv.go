package find

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/table"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// resemblesCSV knows a table under another name by the header above its first digest.
func resemblesCSV(head *syntax.Source) bool {
	if head.Extension() == ".csv" || head.Extension() == ".tsv" {
		first, _, _ := strings.Cut(head.Text, "\n")
		isBareList := digest.Named(head.Name).Weak() && digest.Contains(first) // only its name says that these are digests
		return !isBareList
	}
	start := firstDigestIn(head.Text)
	if start < 0 || head.IsMarkdown() || head.Extension() == ".log" {
		return false
	}
	separator, lines := string(separatorAt(head.Text, start)), text.Lines(head.Text)
	row := strings.Count(head.Text[:start], "\n")
	if row == 0 || isComment(lines[row-1]) {
		return false
	}
	header := strings.Split(lines[row-1], separator)
	return len(header) > 1 && len(header) <= strings.Count(lines[row], separator)+1 && slices.ContainsFunc(header, namesDigests)
}

func namesDigests(cell string) bool {
	terms := words.Of(cell)
	return len(terms) > 0 && len(terms) <= 3 && digestWords[terms[len(terms)-1]]
}

func firstDigestIn(document string) int {
	for start := range digest.Find(document) {
		return start
	}
	return -1
}

// readCSV reads each row as a record whose keys are the header's cells.
func readCSV(src *syntax.Source, doc *Finder) bool {
	firstDigest := firstDigestIn(src.Text)
	if firstDigest < 0 {
		return true
	}
	found := doc.fresh()
	walker := newWalker(&found, src.Nesting)
	var header csvHeader
	var doubtful [][2]int // column and line
	hasDigests := map[int]bool{}
	for cells, err := range table.Delimited(src.Text, separatorAt(src.Text, firstDigest)) {
		if err != nil {
			return false
		}
		if found.stopped() {
			break
		}
		row := table.Texts(cells)
		if header.takes(row) {
			continue
		}
		builder := tree.Builder{SkippedLines: cells[0].Line - 1}
		if header.filled < 2 {
			builder.Array("")
		} else {
			builder.Object("")
		}
		for i, cell := range row {
			line := cells[i].Line
			if formula, ok := strings.CutPrefix(cell, `="`); ok { // how a spreadsheet is kept from making a number of it
				cell = strings.TrimSuffix(formula, `"`)
			}
			switch {
			case isDigestValue(cell):
				hasDigests[i] = true
			case isDamagedDigest(cell) && namesDigests(cellAt(header.labels, i)):
				doubtful = append(doubtful, [2]int{i, line})
			case strings.Contains(cell, "\n") && digest.Contains(cell) && len(row) != len(header.labels):
				found.MarkUnread(line, "this row has a stray quote, so checksums may have been missed")
			}
			addCell(&builder, cellAt(header.labels, i), strings.TrimSpace(cell), line)
		}
		walker.walkRow(&builder)
	}
	for _, place := range doubtful {
		if hasDigests[place[0]] {
			found.MarkUnread(place[1], "this row has no checksum, although the other rows have one")
		}
	}
	*doc = found
	return true
}

// A csvHeader is the first of the widest rows above the body, which passes over titles.
type csvHeader struct {
	labels              []string
	filled              int
	namesDigests, isSet bool
}

// takes reports whether a row stands above the body.
func (h *csvHeader) takes(row []string) bool {
	fitsHeader := h.namesDigests && h.filled > 1 && len(row) == len(h.labels)
	if h.isSet = h.isSet || fitsHeader || slices.ContainsFunc(row, digest.Contains); h.isSet {
		return false
	}
	if n := filled(row); n > h.filled {
		h.labels, h.filled, h.namesDigests = labelsOf(row), n, slices.ContainsFunc(row, namesDigests)
	}
	return true
}

// isDamagedDigest is false of a word such as "pending", and of a digest that was shortened on purpose.
func isDamagedDigest(cell string) bool {
	cell = strings.TrimRight(strings.TrimSpace(cell), ".…")
	isWord := !strings.ContainsFunc(cell, func(r rune) bool { return r < ' ' || r > '~' })
	return !isWord || len(cell) > 32 && hasHexRun(cell) && !digest.Contains(cell)
}

// separatorAt picks the separator that stands nearest to the digest at offset.
func separatorAt(document string, offset int) rune {
	const separators = ",;\t|"
	if i := strings.LastIndexAny(document[:offset], separators+"\n"); i >= 0 && document[i] != '\n' {
		return rune(document[i])
	}
	if i := strings.IndexAny(document[offset:], separators); i >= 0 {
		return rune(document[offset+i])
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
