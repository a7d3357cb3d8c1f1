package render

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/syntax/writeup"
	"github.com/assay-verify/assay/core/report"
)

// WriteUp is a file that states figures, and how they fared.
type WriteUp struct {
	Path    string `json:"path"`
	Stated  int    `json:"stated"`
	Differs int    `json:"differs"`
	// Legend has the statuses that its figures have.
	Legend []LegendEntry `json:"legend"`
}

// LegendEntry counts the figures of one status, and says what that means.
type LegendEntry struct {
	Status  string `json:"status"`
	Meaning string `json:"meaning"`
	Figures int    `json:"figures"`
}

// WriteUps lists the files that state figures, in the order in which a reviewer should read them.
func WriteUps(r *report.Figures) (listed []WriteUp) {
	for _, w := range rankedWriteUps(r) {
		each := WriteUp{Path: w.Path, Stated: w.Counts.Stated, Differs: w.Counts.Differs, Legend: []LegendEntry{}}
		for _, s := range categoriesIn(w.Counts) {
			each.Legend = append(each.Legend, LegendEntry{s.name, s.meaning, s.count(w.Counts)})
		}
		listed = append(listed, each)
	}
	return listed
}

// MarkEveryDifference is as [MarkWriteUp], for a reader who steps from mark to mark. A figure that differs
// and has no mark in the text, such as one beside a secret, gets one in a table at the end.
func MarkEveryDifference(r *report.Figures, w report.WriteUp, doc *writeup.Document) MarkedWriteUp {
	marked, hasMark := MarkWriteUp(r, w, doc, true), map[[2]int]bool{}
	note := func(spans []MarkedSpan) {
		for _, span := range spans {
			if span.Mark != nil {
				hasMark[[2]int{span.Mark.Line, span.Mark.Column}] = true
			}
		}
	}
	for _, block := range marked.Blocks {
		note(block.Text)
		for _, cell := range slices.Concat(block.Rows...) {
			note(cell.Text)
		}
	}
	unmarked := slices.DeleteFunc(slices.Clone(figuresOf(r, w.Path)), func(f report.Figure) bool {
		return f.Status != report.Differs || hasMark[[2]int{f.Line, f.Column}]
	})
	if len(unmarked) > 0 {
		table := figureTable(unmarked, true)
		table.Text = []MarkedSpan{{Text: "These figures differ too, and could not be marked in the text."}}
		marked.Blocks = append(marked.Blocks, table)
	}
	return marked
}

// PlaceFigures gives each item that tells of a difference the places of its figure and of the data's value.
func PlaceFigures(groups []Group, r *report.Figures) {
	type key struct {
		check, file, message string
		line                 int
	}
	// Findings that read alike keep their order.
	waiting := map[key][]*report.Figure{}
	for _, d := range differencesOf(r) {
		if k := (key{d.Check, d.File, d.Message, d.Line}); len(d.figures) > 0 {
			waiting[k] = append(waiting[k], d.figures[max(d.example(), 0)])
		}
	}
	for _, g := range groups {
		for i, item := range g.Items {
			if k := (key{g.ID, item.File, item.Message, item.Line}); len(waiting[k]) > 0 {
				f := waiting[k][0]
				g.Items[i].Figure, g.Items[i].Data, waiting[k] = &Place{File: f.Source, Line: f.Line, Column: f.Column}, dataOf(f), waiting[k][1:]
			}
		}
	}
}
