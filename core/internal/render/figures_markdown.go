package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// FiguresMarkdown writes a report on figures to paste into a review. Each part shows its first few items, or all.
func FiguresMarkdown(w io.Writer, r *report.Figures, style Style) error {
	out := markdownWriter{bufio.NewWriter(w), style.All}
	fmt.Fprintf(out, "## assay figures: %s\n\n**%s**\n", outcomeOf(r.Counts), escapeMarkdown(r.Headline))
	for _, note := range r.Notes {
		fmt.Fprintf(out, "\n%s\n", escapeMarkdown(note))
	}
	out.differences(rankedDifferences(r, style.Baseline))
	out.doubts(verdict.Doubts(style.Baseline, r))
	out.writeUps(r)
	out.untraced(untracedLines(r))
	fmt.Fprintf(out, "\n---\n\n%s\n", figuresCaveat)
	return out.Flush()
}

const mostMarkdownItems, mostMarkdownFigures = 10, 5

func (out markdownWriter) differences(differences []*difference) {
	if len(differences) == 0 {
		return
	}
	fmt.Fprint(out, "\n### What differs\n\n")
	shown := head(differences, mostMarkdownItems, out.all)
	told := shownChanges{}
	for _, d := range shown {
		message, figures := d.messageAndFigures(out.all)
		fmt.Fprintf(out, "- %s %s%s\n", codeSpan(phrase.Place(d.File, d.Line)), escapeMarkdown(message), d.knownMark())
		if len(d.figures) > 1 {
			listed := head(figures, mostMarkdownFigures, out.all)
			for _, f := range listed {
				fmt.Fprintf(out, "  - Line %d says %s, but %s\n", f.Line, codeSpan(withUnit(f)), escapeMarkdown(describeOrigin(f)))
			}
			out.more("  - ", len(figures)-len(listed))
		} else if len(figures) == 1 && figures[0].Passage != "" {
			fmt.Fprintf(out, "  > %s\n", codeSpan(figures[0].Passage))
		}
		out.history(d.history(), told.changesFor(d.history(), out.all))
	}
	out.more("- ", len(differences)-len(shown))
}

func (out markdownWriter) doubts(doubts []verdict.Doubt) {
	if len(doubts) == 0 {
		return
	}
	fmt.Fprintf(out, "\n### %s\n\n", doubtsTitle)
	shown := head(doubts, mostMarkdownItems, out.all)
	for _, d := range shown {
		fmt.Fprintf(out, "- %s %s\n", codeSpan(phrase.Place(d.Now.Source, d.Now.Line)), escapeMarkdown(describeDoubt(d)))
	}
	out.more("- ", len(doubts)-len(shown))
}

func (out markdownWriter) writeUps(r *report.Figures) {
	if len(r.WriteUps) == 0 {
		return
	}
	columns := categoriesIn(r.Counts)
	fmt.Fprint(out, "\n### Figures by file\n\n| file |")
	for _, s := range columns {
		fmt.Fprintf(out, " %s |", s.name)
	}
	fmt.Fprintf(out, "\n|---|%s\n", strings.Repeat("--:|", len(columns)))
	shown := head(rankedWriteUps(r), mostMarkdownItems, out.all)
	for _, w := range shown {
		fmt.Fprintf(out, "| %s |", codeSpan(strings.ReplaceAll(w.Path, "|", "¦"))) // a bar would end the cell, even in code
		for _, s := range columns {
			fmt.Fprintf(out, " %s |", phrase.Number(s.count(w.Counts)))
		}
		fmt.Fprintln(out)
	}
	out.more("\n", len(r.WriteUps)-len(shown))
	if legend := columnLegend(columns); legend != "" {
		fmt.Fprintf(out, "\n%s\n", legend)
	}
}

func (out markdownWriter) untraced(lines [][]*report.Figure) {
	if len(lines) == 0 {
		return
	}
	fmt.Fprint(out, "\n### Could not be compared with data (untraced), so check these yourself\n\n")
	shown := head(lines, mostMarkdownItems, out.all)
	for _, figures := range shown {
		fmt.Fprintf(out, "- %s %s", codeSpan(phrase.Place(figures[0].Source, figures[0].Line)), escapeMarkdown(listWithUnits(figures)))
		if passage := figures[0].Passage; passage != "" {
			fmt.Fprintf(out, " in %s", codeSpan(passage))
		}
		fmt.Fprintln(out)
	}
	out.more("- ", len(lines)-len(shown))
}

func (out markdownWriter) more(lead string, n int) {
	if n > 0 {
		fmt.Fprintf(out, "%s… and %s more\n", lead, phrase.Number(n))
	}
}
