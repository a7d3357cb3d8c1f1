package input

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"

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
}

// Excerpt gives up to count lines from the line first on, numbered as a report numbers them.
func (r *Reader) Excerpt(ctx context.Context, f *File, first, count int) (Excerpt, error) {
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
		for number, continues := 0, false; ; {
			line, isPart, err := lines.ReadLine()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if !continues {
				if number++; number >= first+count {
					excerpt.More = true
					return nil
				} else if number >= first {
					excerpt.Lines = append(excerpt.Lines, phrase.Valid(phrase.Clip(string(line), longestLine)))
				}
			}
			continues = isPart
		}
	})
	return excerpt, err
}
