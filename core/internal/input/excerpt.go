package input

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// Excerpt is some lines of a text file.
type Excerpt struct {
	FirstLine int `json:"firstLine"`
	// Lines is empty for a file that is not text. A long line is cut.
	Lines []string `json:"lines"`
	// More says that the file goes on.
	More bool `json:"more"`
	// Value is nil unless one was asked for and found.
	Value *Value `json:"value,omitempty"`
}

// Excerpt returns up to count lines, starting at line first, which is counted as in a report. If sought has a column, it
// also returns the value there.
func (r *Reader) Excerpt(ctx context.Context, f *File, first, count int, sought Sought) (Excerpt, error) {
	excerpt := Excerpt{FirstLine: first, Lines: []string{}}
	if !f.IsText {
		return excerpt, nil
	}
	err := r.Again(ctx, []*File{f}, func(_ *File, content io.Reader) error {
		const largestDecoded, longestLine = 8 << 20, 2000
		if f.Size <= largestDecoded {
			data, _, err := fill(content, make([]byte, f.Size))
			if err != nil {
				return err
			}
			content = strings.NewReader(text.Decode(data))
		}
		lines := bufio.NewReaderSize(content, blockSize)
		for number := 1; ; number++ {
			wanted := 0
			if number == sought.Line {
				wanted = blockSize + sought.Column*utf8.UTFMax
			} else if number >= first {
				wanted = blockSize
			}
			line, err := startOfLine(lines, wanted)
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			case number >= first+count:
				excerpt.More = true
				return nil
			case number < first:
				continue
			case number == 1:
				line = strings.TrimPrefix(line, "\ufeff")
			}
			if number == sought.Line && sought.Column > 0 {
				excerpt.Value = sought.valueIn(line)
			}
			excerpt.Lines = append(excerpt.Lines, phrase.Valid(phrase.Clip(line, longestLine)))
		}
	})
	return excerpt, err
}

// startOfLine consumes a whole line, and returns at least its first wanted bytes.
func startOfLine(lines *bufio.Reader, wanted int) (string, error) {
	var kept strings.Builder
	for isFirst := true; ; isFirst = false {
		part, goesOn, err := lines.ReadLine()
		if err != nil && (isFirst || !errors.Is(err, io.EOF)) {
			return "", err
		}
		if kept.Len() < wanted {
			kept.Write(part)
		}
		if !goesOn {
			return kept.String(), nil
		}
	}
}
