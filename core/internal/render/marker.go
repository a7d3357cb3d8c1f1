package render

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/phrase/secret"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// A marker cuts the passages of one document at its figures, and masks its secrets.
type marker struct {
	source  string
	figures []placedFigure
	// secrets are found in the source, since markup or a line break can cut one into spans that look harmless.
	secrets []secret.Match
}

func newMarker(source string, figures []report.Figure) marker {
	return marker{source, place(source, figures), secret.Find(source)}
}

func (m marker) rows(rows [][]writeup.Cell) (marked [][]MarkedCell) {
	for _, row := range rows {
		var cells []MarkedCell
		for i, cell := range row {
			switch {
			case !cell.Continues:
				cells = append(cells, MarkedCell{Text: m.spans(cell.Text), Columns: 1})
			case i > 0 && slices.Equal(cell.Text, row[i-1].Text):
				cells[len(cells)-1].Columns++
			default: // it continues the cell above
				cells = append(cells, MarkedCell{Columns: 1})
			}
		}
		marked = append(marked, cells)
	}
	return marked
}

func (m marker) spans(p writeup.Passage) (marked []MarkedSpan) {
	// A figure may run on through several spans, as 1{,}234 does in LaTeX. This many of its characters are still to come.
	unmarked, rest := 0, p.String()
	for _, span := range p {
		fromHere := rest
		rest = rest[len(span.Text):]
		add := func(text string, mark *Mark) {
			if text != "" {
				marked = append(marked, MarkedSpan{Text: verdict.CleanText(text), Styles: stylesOf(span.Style), Mark: mark})
			}
		}
		if masked, hasSecret := m.masked(span); hasSecret {
			add(masked, nil)
			unmarked = 0
			continue
		}
		done := 0
		if unmarked > 0 {
			done, unmarked = advance(span.Text, unmarked)
			marked[len(marked)-1].Text += verdict.CleanText(span.Text[:done])
		}
		for _, f := range m.figuresIn(span) {
			if start := f.offset - span.Offset; start >= done && f.Text != "" {
				var length int
				length, unmarked = advance(span.Text[start:], charactersOf(f.Figure, fromHere[start:]))
				add(span.Text[done:start], nil)
				add(span.Text[start:start+length], markOf(f.Figure))
				done = start + length
			}
		}
		add(span.Text[done:], nil)
	}
	return marked
}

// charactersOf counts those of the figure that a text starts with, and of its unit if that follows.
func charactersOf(f *report.Figure, text string) int {
	end, _ := advance(text, utf8.RuneCountInString(f.Text))
	if after, hasUnit := strings.CutPrefix(strings.TrimLeftFunc(text[end:], unicode.IsSpace), f.Unit); hasUnit && f.Unit != "" {
		end = len(text) - len(after)
	}
	return utf8.RuneCountInString(text[:end])
}

func (m marker) isVerbatim(span writeup.Span) bool {
	return strings.HasPrefix(m.source[min(span.Offset, len(m.source)):], span.Text)
}

// figuresIn gives those that start in a span. Where that stands for markup, as a minus may, only its start has a place.
func (m marker) figuresIn(span writeup.Span) []placedFigure {
	length := len(span.Text)
	if !m.isVerbatim(span) {
		length = 1
	}
	byOffset := func(f placedFigure, offset int) int { return cmp.Compare(f.offset, offset) }
	first, _ := slices.BinarySearchFunc(m.figures, span.Offset, byOffset)
	end, _ := slices.BinarySearchFunc(m.figures, span.Offset+length, byOffset)
	return m.figures[first:end]
}

// masked gives the text of a span that overlaps a secret, with the secret masked.
func (m marker) masked(span writeup.Span) (text string, hasSecret bool) {
	start, end := span.Offset, span.Offset+len(span.Text)
	first, _ := slices.BinarySearchFunc(m.secrets, start+1, func(s secret.Match, offset int) int { return cmp.Compare(s.End, offset) })
	var out strings.Builder
	for _, s := range m.secrets[first:] {
		if s.Start >= end {
			break
		}
		if !m.isVerbatim(span) {
			return "[secret]", true
		}
		out.WriteString(m.source[start:max(start, s.Start)] + "[secret]")
		start, hasSecret = min(max(start, s.End), end), true
	}
	if !hasSecret {
		return "", false
	}
	return out.String() + m.source[start:end], true
}

// advance gives the length of a text's first characters, and how many of those it lacks.
func advance(text string, characters int) (length, lacking int) {
	for i := range text {
		if characters == 0 {
			return i, 0
		}
		characters--
	}
	return len(text), characters
}

var styleNames = []struct {
	style writeup.Style
	name  string
}{{writeup.Strong, "strong"}, {writeup.Emphasis, "emphasis"}, {writeup.Literal, "literal"}, {writeup.Struck, "struck"}, {writeup.Script, "script"}, {writeup.Image, "image"}}

func stylesOf(style writeup.Style) (names []string) {
	for _, s := range styleNames {
		if style&s.style != 0 {
			names = append(names, s.name)
		}
	}
	return names
}
