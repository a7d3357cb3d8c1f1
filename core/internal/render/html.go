package render

import (
	"bufio"
	_ "embed"
	"fmt"
	"html"
	"io"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

//go:embed report.css
var stylesheet string

// An htmlWriter takes markup only as a format, and escapes every string that goes into one.
// html/template does the same, and would add a third to the size of the page.
type htmlWriter struct{ *bufio.Writer }

func (w htmlWriter) printf(markup string, args ...any) {
	for i, arg := range args {
		if _, isNumber := arg.(int); !isNumber {
			args[i] = html.EscapeString(phrase.Visible(fmt.Sprint(arg)))
		}
	}
	fmt.Fprintf(w, markup, args...)
}

// HTML writes a report as one file that needs nothing else, and runs no script.
func HTML(w io.Writer, r *report.Report, checks []check.Description, _ Style) error {
	out, review := htmlWriter{bufio.NewWriter(w)}, Arrange(r, checks)
	out.head("assay: "+string(r.Verdict), stylesheet)
	out.printf(`<body><main><header class="%s"><h1>%[1]s</h1><p>%s.</p><p class="headline">%s</p><div class="bar" aria-hidden="true">`,
		r.Verdict, review.Meaning, review.Headline)
	for _, share := range review.Coverage {
		if !share.IsOutside {
			out.printf(`<span class="%s" style="flex-grow:%d"></span>`, share.Status, share.Files)
		}
	}
	out.printf(`</div><p class="legend">`)
	for _, share := range review.Coverage {
		out.printf(`<span><i class="%s"></i>%s %s</span> `, share.Status, phrase.Number(share.Files), share.Label)
	}
	if review.Figures != "" {
		out.printf("</p><p>%s", review.Figures)
	}
	for _, chain := range firstChains(review.Chains, false) {
		out.printf("</p><p>Trust: <code>%s</code>", chain)
	}
	for _, note := range review.Notes {
		out.printf("</p><p>%s", note)
	}
	out.printf("</p><p class=\"quiet\">%s %s</p></header>\n", review.Tally, review.Caveat)
	for _, g := range review.Groups {
		out.group(g, g.Level == review.Groups[0].Level)
	}
	for i, s := range r.Summaries {
		out.summary(s, i == 0)
	}
	out.printf(`<details><summary>%s</summary><table class="files"><tr><th>File<th>Status<th>Size<th>SHA-256`, phrase.Count(len(r.Files), "file", "files"))
	for _, f := range r.Files {
		out.printf("\n<tr><td><code>%s</code><td>%s<td>%s<td><code>%s</code>", f.Path, shareOf(r, f).Label, phrase.Size(f.Bytes), f.SHA256)
	}
	out.printf("</table></details>\n<p class=\"quiet\">Bundle digest <code>%s</code>%s<br>Policy digest <code>%s</code>, rules %s</p></main></body></html>\n",
		r.Bundle.Digest, digestRemark(r), r.PolicyDigest, r.Rules)
	return out.Flush()
}

func (w htmlWriter) head(title, css string) {
	w.printf(`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>`, title)
	fmt.Fprintf(w, "\n<style>\n%s</style></head>\n", css)
}

func (w htmlWriter) details(isOpen bool) {
	if isOpen {
		w.printf("<details open>")
	} else {
		w.printf("<details>")
	}
}

func (w htmlWriter) group(g Group, isWorst bool) {
	const mostOpen = 30
	rows := rowsOf(g, false)
	w.details(isWorst && !g.IsFolded && len(rows) <= mostOpen || rows[0].History != nil && g.Level != verdict.LevelAllowed)
	w.printf(`<summary>%s <small class="%s">%[2]s</small></summary><p class="quiet">%s</p><ul>`, g.Title, g.Level, g.Remedy)
	for _, r := range rows {
		if w.item(r.Item); len(r.members) == 1 {
			continue
		}
		w.printf(`<details class="members"><summary>All %s</summary><ul>`, phrase.Number(len(r.members)))
		for _, member := range r.members {
			if member.History != nil && member.History.Sentence == r.History.Sentence {
				member.History = nil
			}
			w.item(member)
		}
		w.printf("</ul></details>")
	}
	w.printf("</ul></details>\n")
}

func (w htmlWriter) item(item Item) {
	w.printf("\n<li><code>%s</code> %s", phrase.Place(item.File, item.Line), item.Message)
	w.history(item.History)
}

func (w htmlWriter) history(h *History) {
	lines := h.lines(allChanges)
	if len(lines) == 0 {
		return
	}
	if w.printf(`<div class="history">%s`, lines[0]); len(lines) > 1 {
		w.printf("<pre>")
		for _, line := range lines[1:] {
			w.printf("%s\n", line)
		}
		w.printf("</pre>")
	}
	w.printf("</div>")
}

func (w htmlWriter) summary(s report.Summary, isOpen bool) {
	w.details(isOpen)
	w.printf("<summary>%s <code>%s</code></summary><p>%s</p><ul>", s.Title, s.File, s.Shows)
	for _, fact := range s.Facts {
		w.printf("<li><b>%s</b> %s", fact.Name, fact.Value)
	}
	for _, limit := range s.Limits {
		w.printf("<li><b>Limit</b> %s", limit)
	}
	w.printf("</ul>")
	for _, t := range s.Tables {
		w.printf(`<p>%s:</p><div class="scrolls" tabindex="0" role="group" aria-label="%[1]s"><table><tr><th>%s`, captionOf(t), t.RowTitle)
		for _, column := range t.Columns {
			w.printf("<th>%s", column)
		}
		for _, row := range t.Rows {
			w.printf("<tr><th>%s", row.Label)
			for _, cell := range row.Cells {
				w.printf("<td>%s", cell)
			}
		}
		w.printf("</table></div>")
	}
	w.printf("</details>\n")
}
