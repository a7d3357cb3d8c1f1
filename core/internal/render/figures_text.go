package render

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// The shares of a screen, in lines. What differs gets the most.
const differenceLines, writeUpLines, untracedFigureLines = 26, 8, 6

var outcomeColours = map[report.FigureStatus]string{report.Differs: red, report.Traced: green, report.Untraced: yellow}

// FiguresText writes what differs, then each write-up's counts, and then what is untraced. With all, it ends with what is traced.
func FiguresText(w io.Writer, r *report.Figures, style Style) error {
	out, outcome := textWriter{bufio.NewWriter(w), style}, outcomeOf(r.Counts)
	out.line(out.paint(outcomeColours[outcome], strings.ToUpper(string(outcome))), "  ", out.paint(bold, r.Headline))
	out.differences(rankedDifferences(r, style.Baseline))
	out.doubts(verdict.Doubts(style.Baseline, r))
	out.writeUps(r)
	out.untraced(r)
	out.traced(r)
	out.line()
	for _, note := range r.Notes {
		out.line(phrase.Visible(note))
	}
	out.line(out.paint(faint, figuresCaveat))
	return out.Flush()
}

func (out textWriter) differences(differences []*difference) {
	left, told := differenceLines, shownChanges{}
	for start, end := 0, 1; start < len(differences); start, end = end, end+1 {
		for end < len(differences) && differences[end].sharesPassage(differences[start]) {
			end++
		}
		together, details := differences[start:end], out.detailsOf(differences[start])
		for i, d := range together {
			if h := d.history(); h != nil && !slices.ContainsFunc(together[:i], h.isSameAsFor) {
				details = append(details, h.indented(told.changesFor(h, out.All))...)
			}
		}
		left--
		for _, d := range together {
			left -= screenHeight(phrase.Place(d.File, d.Line) + ": " + d.Message)
		}
		for _, line := range details {
			left -= screenHeight(line)
		}
		if out.line(); left < 0 && start > 0 && !out.All {
			out.more("", len(differences)-start, "difference", "differences")
			return
		}
		for _, d := range together {
			colour := red
			if d.isKnown {
				colour = faint
			}
			message, _ := d.messageAndFigures(out.All)
			out.line(out.paint(colour, phrase.Place(d.File, d.Line)+":"), " ", phrase.Visible(message), " ", out.paint(faint, "["+d.Check+"]"), d.knownMark())
		}
		for _, line := range details {
			out.line("  ", phrase.Visible(line))
		}
	}
}

// sharesPassage reports whether two differences are single figures of one sentence or row, which is then quoted once.
func (d *difference) sharesPassage(other *difference) bool {
	return len(d.figures) == 1 && len(other.figures) == 1 && d.File == other.File && d.Line == other.Line &&
		d.figures[0].Passage != "" && d.figures[0].Passage == other.figures[0].Passage
}

// detailsOf quotes a difference's sentence or row. Where it has several figures, the message cannot give each, so the first few follow.
func (out textWriter) detailsOf(d *difference) (lines []string) {
	const mostFigures = 3
	_, listed := d.messageAndFigures(out.All)
	shown := head(listed, mostFigures, out.All)
	for _, figures := range byLine(shown) {
		if figures[0].Passage != "" {
			lines = append(lines, "> "+figures[0].Passage)
		}
		for _, f := range figures {
			if len(d.figures) > 1 {
				lines = append(lines, fmt.Sprintf("  line %d says %s, but %s", f.Line, withUnit(f), describeOrigin(f)))
			}
		}
	}
	if more := len(listed) - len(shown); more > 0 {
		lines = append(lines, "  … and "+phrase.Count(more, "more figure", "more figures"))
	}
	return lines
}

func (out textWriter) writeUps(r *report.Figures) {
	if len(r.WriteUps) == 0 {
		return
	}
	columns := categoriesIn(r.Counts)
	row := func(cell func(figureCategory) string) (text string) {
		for _, s := range columns {
			text += fmt.Sprintf("%*s  ", max(len(s.name), len(phrase.Number(s.count(r.Counts)))), cell(s))
		}
		return text
	}
	out.line()
	out.line(out.paint(bold, row(func(s figureCategory) string { return s.name })+"file"))
	shown := head(rankedWriteUps(r), writeUpLines, out.All)
	for _, w := range shown {
		out.line(row(func(s figureCategory) string { return phrase.Number(s.count(w.Counts)) }), phrase.Visible(w.Path))
	}
	out.more("", len(r.WriteUps)-len(shown), "file", "files")
	if legend := columnLegend(columns); legend != "" {
		out.line(out.paint(faint, legend))
	}
}

func (out textWriter) untraced(r *report.Figures) {
	lines := untracedLines(r)
	if len(lines) == 0 {
		return
	}
	out.line()
	out.line(out.paint(bold, "These could not be compared with data (untraced), so check them yourself:"))
	left := r.Counts.Untraced
	for _, figures := range head(lines, untracedFigureLines, out.All) {
		const leastQuoted = 30
		f := figures[0]
		lead, passage := phrase.Place(f.Source, f.Line)+": "+listWithUnits(figures), f.Passage
		if !out.All {
			passage = phrase.Clip(passage, max(leastQuoted, screenWidth-len(lead)-len("    > …")))
		}
		if left -= len(figures); passage != "" {
			passage = "  " + out.paint(faint, "> "+passage)
		}
		out.line("  ", phrase.Visible(lead), passage)
	}
	out.more("  ", left, "figure", "figures")
}

func (out textWriter) doubts(doubts []verdict.Doubt) {
	if len(doubts) == 0 {
		return
	}
	out.line()
	out.line(out.paint(bold, doubtsTitle+":"))
	shown := head(doubts, untracedFigureLines, out.All)
	for _, d := range shown {
		out.line("  ", out.paint(yellow, phrase.Place(d.Now.Source, d.Now.Line)+":"), " ", phrase.Visible(describeDoubt(d)))
	}
	out.more("  ", len(doubts)-len(shown), "figure", "figures")
}

// traced gives the source of each traced figure, in the order of the table of files.
func (out textWriter) traced(r *report.Figures) {
	if !out.All || r.Counts.Traced+r.Counts.Consistent == 0 {
		return
	}
	out.line()
	out.line(out.paint(bold, "These agree with the data (traced), or with other figures:"))
	for _, w := range rankedWriteUps(r) {
		for _, f := range figuresOf(r, w.Path) {
			if f.Status == report.Traced {
				out.line("  ", phrase.Visible(phrase.Place(f.Source, f.Line)+": "+withUnit(&f)), "  ", out.paint(faint, phrase.Visible("← "+describeOrigin(&f))))
			}
		}
	}
}

func (out textWriter) more(indent string, n int, one, many string) {
	if n > 0 {
		out.line(indent, out.paint(faint, "… and "+phrase.Count(n, "more "+one, "more "+many)+", which --all lists."))
	}
}
