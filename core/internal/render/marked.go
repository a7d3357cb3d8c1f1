package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
	"github.com/assay-verify/assay/core/report"
)

// MarkedWriteUp is a write-up with its figures marked, as plain values that any front door can draw.
type MarkedWriteUp struct {
	Path string `json:"path"`
	// Tally counts its figures by status, in words.
	Tally  string        `json:"tally"`
	Blocks []MarkedBlock `json:"blocks"`
}

// MarkedBlock is a paragraph, heading, item, quote, code or table.
type MarkedBlock struct {
	Kind string `json:"kind"`
	// Level is that of a heading, or how deep an item lies, from 1.
	Level int `json:"level,omitempty"`
	// Marker is an item's bullet or number.
	Marker string `json:"marker,omitempty"`
	// Text is the block's own, or the caption of a table.
	Text []MarkedSpan `json:"text,omitempty"`
	// Rows are a table's. The first HeaderRows of them are its header.
	Rows       [][]MarkedCell `json:"rows,omitempty"`
	HeaderRows int            `json:"headerRows,omitempty"`
}

// MarkedCell is a cell that takes one or more columns.
type MarkedCell struct {
	Text    []MarkedSpan `json:"text,omitempty"`
	Columns int          `json:"columns"`
}

// MarkedSpan is text of one style, or one figure with its unit. The text is the author's, and never markup.
type MarkedSpan struct {
	Text string `json:"text"`
	// Styles holds any of strong, emphasis, literal, struck, script and image.
	Styles []string `json:"styles,omitempty"`
	Mark   *Mark    `json:"mark,omitempty"`
}

// Mark says what became of a figure.
type Mark struct {
	// Status is differs, traced, consistent, untraced or exempt.
	Status string `json:"status"`
	// Line and Column are the figure's place in the write-up.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Instead is the data's value, for a figure that differs.
	Instead string `json:"instead,omitempty"`
	// Origin says in words what it was compared with, or why it was not.
	Origin string `json:"origin"`
	// Sentence says all of it in full.
	Sentence string `json:"sentence"`
	// Data is the value's place, where it has one.
	Data *Place `json:"data,omitempty"`
}

var blockKinds = map[writeup.Kind]string{writeup.Paragraph: "paragraph", writeup.Heading: "heading", writeup.Item: "item",
	writeup.Quote: "quote", writeup.Code: "code", writeup.Table: "table"}

// MarkWriteUp marks the figures of one of a report's write-ups. A summary has no document, and becomes a table of its figures.
func MarkWriteUp(r *report.Figures, w report.WriteUp, doc *writeup.Document, all bool) MarkedWriteUp {
	figures := figuresOf(r, w.Path)
	marked := MarkedWriteUp{Path: w.Path, Tally: figureTally(w.Counts), Blocks: []MarkedBlock{}}
	if doc == nil || w.IsSummary {
		marked.Blocks = append(marked.Blocks, figureTable(figures, all))
		return marked
	}
	m := newMarker(doc.Source, figures)
	for _, b := range doc.Blocks {
		if kind, isShown := blockKinds[b.Kind]; isShown {
			marked.Blocks = append(marked.Blocks, MarkedBlock{Kind: kind, Level: b.Level, Marker: phrase.Valid(b.Marker),
				Text: m.spans(b.Text), Rows: m.rows(b.Rows), HeaderRows: b.HeaderRows})
		}
	}
	return marked
}

func figuresOf(r *report.Figures, path string) []report.Figure {
	start, _ := slices.BinarySearchFunc(r.Figures, path, func(f report.Figure, path string) int { return strings.Compare(f.Source, path) })
	end := start
	for end < len(r.Figures) && r.Figures[end].Source == path {
		end++
	}
	return r.Figures[start:end]
}

func markOf(f *report.Figure) *Mark {
	mark := &Mark{Status: categoryOf(f), Line: f.Line, Column: f.Column, Origin: describeOrigin(f), Sentence: describeFigure(f), Data: dataOf(f)}
	switch f.Status {
	case report.Differs:
		mark.Instead = f.Shown
	case report.Untraced:
		mark.Origin = figureCategories[slices.IndexFunc(figureCategories, func(s figureCategory) bool { return s.name == mark.Status })].meaning
	}
	return mark
}

func dataOf(f *report.Figure) *Place {
	if f.Target == "" {
		return nil
	}
	place := &Place{File: f.Target, Line: f.TargetLine, Column: f.TargetColumn}
	if f.How == report.ByAggregate {
		place.Field = f.Field[strings.LastIndex(f.Field, ".")+1:]
	}
	return place
}

func describeFigure(f *report.Figure) string {
	says := "Line " + strconv.Itoa(f.Line) + " says " + withUnit(f)
	switch categoryOf(f) {
	case "untraced":
		return says + ". No data here could be compared with it. It may well be right."
	case "exempt":
		return says + ". A comment in the write-up exempts it, so it was not compared."
	case "consistent":
		return says + ", and " + describeOrigin(f) + ". It agrees with other reported numbers, but no data here confirms those."
	case "differs":
		says += ", but " + describeOrigin(f) + "."
	default:
		says += ", and " + describeOrigin(f) + "."
	}
	if f.How == report.ByAggregate && f.Target != "" {
		says += " That is where those values start."
	}
	return says
}

// figureTable lists all figures that differ, and the first of the others.
func figureTable(figures []report.Figure, all bool) MarkedBlock {
	const mostRows = 50
	cell := func(text string, mark *Mark) MarkedCell {
		return MarkedCell{Text: []MarkedSpan{{Text: text, Mark: mark}}, Columns: 1}
	}
	table := MarkedBlock{Kind: "table", HeaderRows: 1, Rows: [][]MarkedCell{{cell("Line", nil), cell("Stated", nil), cell("Compared with", nil)}}}
	for i := range figures {
		if f := &figures[i]; all || i < mostRows || f.Status == report.Differs {
			mark := markOf(f)
			table.Rows = append(table.Rows, []MarkedCell{cell(strconv.Itoa(f.Line), nil), cell(f.Text, mark), cell(mark.Origin, nil)})
		}
	}
	if more := len(figures) + 1 - len(table.Rows); more > 0 {
		table.Text = []MarkedSpan{{Text: phrase.Count(more, "more figure does not differ, and is", "more figures do not differ, and are") + " listed only with --all."}}
	}
	return table
}

// A placedFigure is a figure at its offset in the source.
type placedFigure struct {
	offset int
	*report.Figure
}

// place finds the offsets of figures that are sorted by line and column.
func place(source string, figures []report.Figure) []placedFigure {
	placed := make([]placedFigure, 0, len(figures))
	offset, line, column := 0, 1, 1
	for i := range figures {
		f := &figures[i]
		for offset < len(source) && cmp.Or(cmp.Compare(line, f.Line), cmp.Compare(column, f.Column)) < 0 {
			r, size := utf8.DecodeRuneInString(source[offset:])
			if offset, column = offset+size, column+1; r == '\n' {
				line, column = line+1, 1
			}
		}
		placed = append(placed, placedFigure{offset, f})
	}
	return placed
}
