package render

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

type markdownWriter struct {
	*bufio.Writer
	all bool
}

// Markdown writes a report to paste into a review. It names every changed file. Other groups show their first few rows, or all.
func Markdown(w io.Writer, r *report.Report, checks []check.Description, style Style) error {
	const mostSummaries = 3
	out, review := markdownWriter{bufio.NewWriter(w), style.All}, Arrange(r, checks)
	fmt.Fprintf(out, "## assay: %s\n\n**%s**\n\n%s. %s\n", r.Verdict, escapeMarkdown(review.Headline), escapeMarkdown(review.Meaning), review.Tally)
	if review.Figures != "" {
		fmt.Fprintf(out, "\n%s\n", review.Figures)
	}
	for _, chain := range firstChains(review.Chains, style.All) {
		fmt.Fprintf(out, "\nChain of trust: %s\n", codeSpan(chain))
	}
	for _, note := range review.Notes {
		fmt.Fprintf(out, "\n%s\n", escapeMarkdown(note))
	}
	for _, g := range review.Groups {
		out.group(g)
	}
	for i, s := range r.Summaries {
		if i == mostSummaries && !style.All {
			fmt.Fprintf(out, "\n… and %s.\n", phrase.Count(len(r.Summaries)-i, "more document in a known format", "more documents in known formats"))
			break
		}
		out.summary(s)
	}
	fmt.Fprintf(out, "\n---\n\n%s Bundle: %s, %s, digest `%s`%s.\n", review.Caveat,
		phrase.Count(r.Bundle.Files, "file", "files"), phrase.Size(r.Bundle.Bytes), r.Bundle.Digest, digestRemark(r))
	return out.Flush()
}

func (out markdownWriter) group(g Group) {
	fmt.Fprintf(out, "\n### %s: %s\n\n", phrase.Capitalised(string(g.Level)), escapeMarkdown(g.Title))
	if g.IsFolded && !out.all {
		fmt.Fprintf(out, "%s\n", escapeMarkdown(g.Remedy))
		return
	}
	most, rows := 5, rowsOf(g, out.all)
	if listsFiles(g.ID) {
		most = mostMarkdownItems
	}
	isOfChanges := slices.Contains([]string{string(report.Changed), string(report.Invalid), string(report.Appended)}, g.ID)
	shown := head(rows, most, out.all || isOfChanges)
	for i, r := range shown {
		text := strings.TrimSpace(codeSpan(phrase.Place(r.File, r.Line)) + " " + escapeMarkdown(r.Message))
		// A message names a file from the folder of the document that states its digest.
		if isOfChanges && r.About != "" && !strings.Contains(r.Message, r.About) {
			text += " (" + codeSpan(r.About) + ")"
		}
		fmt.Fprintf(out, "- %s\n", text)
		out.history(r.History, changesFor(i, out.all))
	}
	out.more("- ", countOf(rows[len(shown):]))
	fmt.Fprintf(out, "\n%s\n", escapeMarkdown(g.Remedy))
}

// history writes under an item of a list. No line of the changes can end their block of code.
func (out markdownWriter) history(h *History, most int) {
	lines := h.lines(most)
	if len(lines) == 0 {
		return
	}
	fmt.Fprintf(out, "  - %s\n", escapeMarkdown(lines[0]))
	if len(lines) == 1 {
		return
	}
	code, fence := "", "```"
	for _, line := range lines[1:] {
		code += "    " + phrase.Visible(line) + "\n"
	}
	for strings.Contains(code, fence) {
		fence += "`"
	}
	fmt.Fprintf(out, "    %sdiff\n%s    %[1]s\n", fence, code)
}

func (out markdownWriter) summary(s report.Summary) {
	fmt.Fprintf(out, "\n### %s: %s\n\n%s\n\n", s.Title, codeSpan(s.File), escapeMarkdown(s.Shows))
	for _, fact := range s.Facts {
		fmt.Fprintf(out, "- %s: %s\n", fact.Name, escapeMarkdown(fact.Value))
	}
	for _, limit := range s.Limits {
		fmt.Fprintf(out, "- **Limit:** %s\n", escapeMarkdown(limit))
	}
	for _, t := range s.Tables {
		row := func(label string, cells []string) {
			for _, cell := range append([]string{label}, cells...) {
				fmt.Fprintf(out, "| %s ", escapeMarkdown(strings.ReplaceAll(cell, "|", "/")))
			}
			fmt.Fprintln(out, "|")
		}
		fmt.Fprintf(out, "\n%s:\n\n", captionOf(t))
		row(t.RowTitle, t.Columns)
		fmt.Fprintf(out, "|---%s|\n", strings.Repeat("|--:", len(t.Columns)))
		for _, r := range t.Rows {
			row(r.Label, r.Cells)
		}
	}
}

func captionOf(t report.Table) string {
	caption := fmt.Sprintf("%s in %s, by %s and %s", t.Title, t.Unit, strings.ToLower(t.RowTitle), t.ColumnTitle)
	if t.Floor != "" {
		caption += ", against a reserve of " + t.Floor
	}
	return caption
}
