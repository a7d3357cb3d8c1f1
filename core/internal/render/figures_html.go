package render

import (
	"bufio"
	_ "embed"
	"io"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
	"github.com/assay-verify/assay/core/report"
)

//go:embed figures.css
var figuresStylesheet string

// FiguresHTML writes the write-ups themselves with their figures marked, as one file that needs nothing else and runs no script.
// The documents stand under their paths in the report.
func FiguresHTML(w io.Writer, r *report.Figures, documents map[string]*writeup.Document, style Style) error {
	const mostOpen = 3
	out, ranked, outcome := htmlWriter{bufio.NewWriter(w)}, rankedWriteUps(r), outcomeOf(r.Counts)
	out.head("assay figures: "+string(outcome), stylesheet+figuresStylesheet)
	out.printf(`<body><main><header class="%s"><h1>%[1]s</h1><p class="headline">%s</p>`, outcome, r.Headline)
	out.legend(r.Counts)
	for _, note := range r.Notes {
		out.printf("<p>%s</p>", note)
	}
	out.printf("<p class=\"quiet\">Point at a figure, or tap it, to see its source. %s</p></header>\n", figuresCaveat)
	if len(ranked) > 1 {
		out.index(r, ranked)
	}
	differences := map[string][]*difference{}
	for _, d := range differencesOf(r) {
		differences[d.File] = append(differences[d.File], d)
	}
	for i, each := range ranked {
		marked := MarkWriteUp(r, each, documents[each.Path], style.All)
		out.details(i == 0 || len(ranked) <= mostOpen || i < mostOpen && each.Counts.Differs > 0)
		out.printf(`<summary><code>%s</code> <span class="quiet">%s</span></summary><article id="file-%d">`, marked.Path, marked.Tally, i)
		out.differences(i, differences[each.Path])
		for _, block := range marked.Blocks {
			out.block(i, block)
		}
		out.printf("</article></details>\n")
	}
	out.printf("<p class=\"quiet\">Rules %s</p></main></body></html>\n", r.Rules)
	return out.Flush()
}

func (w htmlWriter) legend(c report.FigureCounts) {
	w.printf(`<div class="bar" aria-hidden="true">`)
	for _, s := range categoriesIn(c) {
		w.printf(`<span class="%s" style="flex-grow:%d"></span>`, s.name, s.count(c))
	}
	w.printf(`</div><ul class="key">`)
	for _, s := range categoriesIn(c) {
		w.printf(`<li><span class="figure %s">%s</span> <b>%[1]s</b>: %[3]s`, s.name, phrase.Number(s.count(c)), s.meaning)
	}
	w.printf("</ul>")
}

// index links to the first few write-ups. The others follow them, folded.
func (w htmlWriter) index(r *report.Figures, ranked []report.WriteUp) {
	const mostListed = 8
	w.printf(`<nav aria-label="Files that state figures"><ul>`)
	for i, each := range head(ranked, mostListed, false) {
		w.printf(`<li><a href="#file-%d"><code>%s</code></a> <span>`, i, each.Path)
		if n := each.Counts.Differs; n > 0 {
			w.printf(`<b class="differs">%s</b>, `, phrase.Count(n, "differs", "differ"))
		}
		w.printf("%s of %s traced</span>", phrase.Number(each.Counts.Traced), phrase.Number(each.Counts.Stated))
	}
	if more := len(r.WriteUps) - mostListed; more > 0 {
		w.printf(`<li class="quiet">… and %s below`, phrase.Count(more, "more file", "more files"))
	}
	w.printf("</ul></nav>\n")
}

// differences lists a write-up's findings above it, each with a link to its first figure.
func (w htmlWriter) differences(file int, differences []*difference) {
	if len(differences) == 0 {
		return
	}
	w.printf(`<ul class="findings differs">`)
	for _, d := range differences {
		if w.printf("\n<li>"); len(d.figures) > 0 {
			w.printf(`<a href="#figure-%d-%d-%d">Line %[2]d</a>: `, file, d.figures[0].Line, d.figures[0].Column)
		}
		w.printf("%s", d.Message)
		w.history(d.history())
	}
	w.printf("</ul>\n")
}

func (w htmlWriter) block(file int, b MarkedBlock) {
	const deepestHeading, deepestItem = 6, 6
	switch b.Kind {
	case "table":
		w.table(file, b)
		return
	case "heading": // the report's own title is the first level
		level := min(b.Level+1, deepestHeading)
		w.printf("<h%d>", level)
		defer w.printf("</h%d>\n", level)
	case "item":
		w.printf(`<p class="item" style="--depth:%d"><span class="marker">%s</span> `, min(b.Level, deepestItem), b.Marker)
		defer w.printf("</p>\n")
	case "code":
		w.printf("<pre>")
		defer w.printf("</pre>\n")
	default:
		w.printf(`<p class="%s">`, b.Kind)
		defer w.printf("</p>\n")
	}
	w.spans(file, b.Text)
}

func (w htmlWriter) table(file int, b MarkedBlock) {
	if w.printf(`<div class="scrolls" tabindex="0"><table>`); len(b.Text) > 0 {
		w.printf("<caption>")
		w.spans(file, b.Text)
		w.printf("</caption>")
	}
	for i, row := range b.Rows {
		tag := "td"
		if i < b.HeaderRows {
			tag = "th"
		}
		w.printf("\n<tr>")
		for _, cell := range row {
			if cell.Columns > 1 {
				w.printf(`<%s colspan="%d">`, tag, cell.Columns)
			} else {
				w.printf("<%s>", tag)
			}
			w.spans(file, cell.Text)
		}
	}
	w.printf("</table></div>\n")
}

func (w htmlWriter) spans(file int, spans []MarkedSpan) {
	for _, span := range spans {
		if len(span.Styles) > 0 {
			w.printf(`<span class="%s">`, strings.Join(span.Styles, " "))
		}
		if span.Mark != nil {
			w.figure(file, span.Text, span.Mark)
		} else {
			w.lines(span.Text)
		}
		if len(span.Styles) > 0 {
			w.printf("</span>")
		}
	}
}

var plainSpace = strings.NewReplacer("\r\n", "\n", "\t", "    ")

// lines keeps the line breaks of code, which printf would show as escapes.
func (w htmlWriter) lines(text string) {
	for i, line := range strings.Split(plainSpace.Replace(text), "\n") {
		if i > 0 {
			w.printf("\n")
		}
		w.printf("%s", line)
	}
}

func (w htmlWriter) figure(file int, text string, m *Mark) {
	if w.printf(`<span class="figure %s" tabindex="0"`, m.Status); m.Status == string(report.Differs) {
		w.printf(` id="figure-%d-%d-%d"`, file, m.Line, m.Column)
	}
	if w.printf(">%s", text); m.Instead != "" {
		w.printf(` <b class="instead">≠ %s</b>`, m.Instead)
	}
	w.printf(`<span class="origin" role="note"><b>%s</b> %s on line %d: %s</span></span>`, phrase.Capitalised(m.Status), text, m.Line, m.Origin)
}
