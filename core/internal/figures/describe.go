package figures

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/trace"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// longestPassage is the most that a report quotes of a sentence or a row.
const longestPassage = 240

// describe converts the outcomes of a write-up's figures to the report's form, in the order of the text.
func describe(w WriteUp, text stated.Text, outcomes map[*stated.Figure]trace.Outcome, x *index.Index) (result writeUpResult) {
	lines := newLineIndex(w.Source)
	for _, comment := range text.UnknownDirectives {
		result.notes = append(result.notes, "The comment “"+phrase.Clip(comment, longestPassage/4)+"” in "+w.Path+" has no effect. Write “assay: ignore” or “assay: data PATH”.")
	}
	for _, block := range text.Blocks {
		table := 0
		if block.Columns != nil {
			table, _ = lines.position(block.Offset)
		}
		section := phrase.Clip(block.Section, longestPassage/2)
		for _, name := range block.Declared {
			if _, isHere := x.Resolve(path.Dir(w.Path), name); !isHere {
				result.notes = append(result.notes, "An “assay: data” comment in "+w.Path+" names "+name+", but there is no data file or folder of that name. "+
					"Correct the path, or verify a folder that includes it.")
			}
		}
		for _, row := range block.Rows {
			passage := sync.OnceValue(func() string { return phrase.Clip(row.Text, longestPassage) })
			for _, f := range row.Figures {
				out := report.Figure{Source: w.Path, Text: f.Text, Unit: unitOf(f), Status: report.Untraced, Exempt: block.IsExempt, Section: section, Table: table}
				if out.Line, out.Column = lines.position(f.Offset); outcomes[f].How != "" {
					addOutcome(&out, f, outcomes[f], x, text.HasDecimalCommas)
				}
				if out.Status != report.Traced {
					out.Passage = passage()
				}
				result.figures = append(result.figures, out)
			}
		}
	}
	slices.SortStableFunc(result.figures, func(a, b report.Figure) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return result
}

func addOutcome(out *report.Figure, f *stated.Figure, o trace.Outcome, x *index.Index, hasDecimalCommas bool) {
	out.Status, out.How, out.Computed, out.Consistent, out.Field = o.Status, o.How, o.Computed, o.IsConsistent, o.Field
	if !math.IsNaN(o.Found) && !math.IsInf(o.Found, 0) {
		out.Value, out.Shown = &o.Found, formatLike(float64(o.Found*o.Scale), f, hasDecimalCommas)
	}
	if o.How == report.ByArithmetic {
		return
	}
	file, node := x.Files[o.At.File], x.Node(o.At)
	out.Target, out.TargetLine, out.TargetColumn = file.Path, int(node.Line), int(node.Column)
	if o.How == report.ByValue {
		out.Field = file.File.Path(o.At.Node)
	} else if list := file.File.Path(o.At.Node); list != "" {
		out.Field = strings.TrimSuffix(list+"[]."+o.Field, ".")
	}
	if node.Kind == data.Gap {
		out.Shown = file.Written(o.At.Node)
	}
}

// formatLike formats a value like the figure, with the same separators and unit. It adds a decimal if the figure has
// fewer than three digits.
func formatLike(value float64, f *stated.Figure, hasDecimalCommas bool) string {
	decimals := 0
	for step := f.Step; step < 0.5 && decimals < 15; step *= 10 {
		decimals++
	}
	const fewDigits = 100
	if math.Abs(value) < fewDigits*f.Step && value != math.Trunc(value) {
		decimals++
	}
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if whole, fraction, hasFraction := strings.Cut(text, "."); hasDecimalCommas {
		text = strings.Replace(text, ".", ",", 1)
	} else if strings.Contains(f.Text, ",") && math.Abs(value) >= 1000 && math.Abs(value) < 1e15 {
		n, _ := strconv.ParseInt(whole, 10, 64) // it was just formatted
		if text = phrase.Number(n); hasFraction {
			text += "." + fraction
		}
	}
	return withUnit(text, unitOf(f))
}

// unitOf returns the unit written after a figure, or else the one that it inherits from its heading or its pair.
func unitOf(f *stated.Figure) string { return cmp.Or(f.UnitText, f.Unit.Symbol) }

func withUnit(number, unit string) string {
	if unit == "" || slices.Contains([]string{"%", "×", "x", "k", "K", "M", "G"}, unit) {
		return number + unit
	}
	return number + " " + unit
}
