package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// Markdown writes a report to paste into a review. Each group shows its first few items, or all.
func Markdown(w io.Writer, r *report.Report, checks []check.Description, style Style) error {
	const mostRows, mostSummaries = 5, 3
	out, review := bufio.NewWriter(w), Arrange(r, checks)
	fmt.Fprintf(out, "## assay: %s\n\n**%s**\n\n%s. %s\n", r.Verdict, escapeMarkdown(review.Headline), review.Meaning, review.Tally)
	if review.Figures != "" {
		fmt.Fprintf(out, "\n%s\n", review.Figures)
	}
	for _, chain := range folded(review.Chains, style.All) {
		fmt.Fprintf(out, "\nTrust: %s\n", codeSpan(chain))
	}
	for _, note := range review.Notes {
		fmt.Fprintf(out, "\n%s\n", escapeMarkdown(note))
	}
	for _, g := range review.Groups {
		fmt.Fprintf(out, "\n### %s: %s\n\n", phrase.Capitalised(string(g.Level)), escapeMarkdown(g.Title))
		if g.IsFolded && !style.All {
			fmt.Fprintf(out, "%s\n", escapeMarkdown(g.Remedy))
			continue
		}
		items := head(g.Items, mostRows, style.All)
		for _, item := range items {
			fmt.Fprintf(out, "- %s\n", strings.TrimSpace(codeSpan(phrase.Place(item.File, item.Line))+" "+escapeMarkdown(item.Message)))
		}
		if more := len(g.Items) - len(items); more > 0 {
			fmt.Fprintf(out, "- … and %s more\n", phrase.Number(more))
		}
		fmt.Fprintf(out, "\n%s\n", escapeMarkdown(g.Remedy))
	}
	for i, s := range r.Summaries {
		if i == mostSummaries && !style.All {
			fmt.Fprintf(out, "\n… and %s.\n", phrase.Count(len(r.Summaries)-i, "more typed document", "more typed documents"))
			break
		}
		writeMarkdownSummary(out, s)
	}
	fmt.Fprintf(out, "\n---\n\n%s Bundle: %s, %s, digest `%s`.\n", review.Caveat,
		phrase.Count(r.Bundle.Files, "file", "files"), phrase.Size(r.Bundle.Bytes), r.Bundle.Digest)
	return out.Flush()
}

func writeMarkdownSummary(out *bufio.Writer, s report.Summary) {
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

var escapePunctuation = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "|", `\|`, "~", `\~`, "$", `\$`)

// escapeMarkdown keeps users' text text. No escape stops a forge from making a
// link or a mention of a word, so such words are set as code.
func escapeMarkdown(text string) string {
	parts := strings.Split(phrase.Visible(text), " ")
	for i, word := range parts {
		if strings.ContainsAny(word, "@#") || strings.Contains(word, "://") || strings.Contains(word, "www.") {
			parts[i] = codeSpan(word)
		} else {
			parts[i] = escapePunctuation.Replace(word)
		}
	}
	return strings.Join(parts, " ")
}

func codeSpan(text string) string {
	if text == "" {
		return ""
	}
	text, fence := phrase.Visible(text), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
