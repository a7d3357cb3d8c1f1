package stated

import (
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// hasDecimalCommas reports whether a write-up mostly has numbers like 412,30 and not like 412.30. Numbers like 1,234
// could be either, and do not count.
func hasDecimalCommas(doc *writeup.Document) bool {
	counts := map[byte]int{}
	count := func(passage writeup.Passage) {
		for _, span := range passage {
			for at := 0; span.Style&writeup.Literal == 0 && at < len(span.Text); at++ {
				if isDigit(span.Text[at]) {
					number := span.Text[at:]
					number = strings.TrimRight(number[:len(number)-len(strings.TrimLeft(number, "0123456789.,"))], ".,")
					counts[decimalMarkOf(number)]++
					at += len(number)
				}
			}
		}
	}
	for _, block := range doc.Blocks {
		if block.Kind != writeup.Code {
			count(block.Text)
		}
		for _, row := range block.Rows {
			for _, cell := range row {
				count(cell.Text)
			}
		}
	}
	const fewest = 2
	return counts[','] >= fewest && counts[','] > 2*counts['.']
}

// decimalMarkOf returns 0 for a whole number, a list such as 1,2,4 and a number that could be read both ways.
func decimalMarkOf(number string) byte {
	const group = 3
	last := strings.LastIndexAny(number, ".,")
	if last < 0 || strings.IndexByte(number, number[last]) != last || len(number)-last-1 == group && number[:last] != "0" {
		return 0
	}
	return number[last]
}

// withDecimalPoints exchanges the points and commas that stand between digits. The text keeps its length.
func withDecimalPoints(text string) string {
	exchanged := []byte(text)
	for i := 1; i+1 < len(text); i++ {
		if (text[i] == ',' || text[i] == '.') && isDigit(text[i-1]) && isDigit(text[i+1]) {
			exchanged[i] ^= ',' ^ '.'
		}
	}
	return string(exchanged)
}
