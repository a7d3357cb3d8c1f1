package core

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/render"
)

// Style shapes the forms of a report that are for people. The zero value gives plain, short output.
type Style struct {
	// Colour adds terminal colours to the text form. They never carry a meaning alone.
	Colour bool
	// All lists every problem. Otherwise repeats are folded, so that the report fits a screen.
	All bool
	// Root is the path from the working folder to the bundle. The paths in SARIF start with it.
	Root string
	// InArchive says that Root is an archive, so that SARIF points at it and not at the files inside.
	InArchive bool
	// Baseline, if set, makes SARIF and the reports on figures tell new problems from known ones.
	Baseline *Baseline
}

func (s Style) forRenderer() render.Style {
	style := render.Style{Colour: s.Colour, All: s.All, Root: s.Root, InArchive: s.InArchive}
	if s.Baseline != nil {
		style.Baseline = &s.Baseline.known
	}
	return style
}

// Forms lists the forms that [Write] knows: html, json, markdown, sarif and text.
func Forms() []string { return slices.Sorted(maps.Keys(writers)) }

var writers = map[string]func(io.Writer, *Report, []check.Description, render.Style) error{
	"text":     render.Text,
	"markdown": render.Markdown,
	"html":     render.HTML,
	"sarif":    render.SARIF,
	"json":     func(w io.Writer, r *Report, _ []check.Description, _ render.Style) error { return WriteJSON(w, r) },
}

// Write writes a report in one of the [Forms].
func Write(w io.Writer, form string, r *Report, style Style) error {
	if writers[form] == nil {
		return unknownForm(form)
	}
	return writers[form](w, r, Checks(), style.forRenderer())
}

// WriteJSON writes a report as JSON. Equal reports give equal bytes, so they can be compared by their digests.
func WriteJSON(w io.Writer, r *Report) error { return render.JSON(w, r) }

// WriteFigures writes a report on figures in one of the [Forms].
func WriteFigures(w io.Writer, form string, r *FigureResult, style Style) error {
	switch form {
	case "text":
		return render.FiguresText(w, r.Report, style.forRenderer())
	case "markdown":
		return render.FiguresMarkdown(w, r.Report, style.forRenderer())
	case "html":
		return render.FiguresHTML(w, r.Report, byPath(r.writeUps), style.forRenderer())
	case "sarif":
		return render.FiguresSARIF(w, r.Report, Checks(), style.forRenderer())
	case "json":
		return render.FiguresJSON(w, r.Report)
	}
	return unknownForm(form)
}

func unknownForm(form string) error {
	return fmt.Errorf("a report has no form %q; the forms are %s", form, phrase.List(Forms(), len(writers)))
}

// Visible escapes the characters that would steer a terminal or reorder a line. File names and messages
// come from the evidence, so pass them through it before you print them yourself. [Write] does so already.
func Visible(s string) string { return phrase.Visible(s) }
