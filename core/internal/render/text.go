package render

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// Style shapes the forms of a report that are for people.
type Style struct {
	// Colour adds terminal colours. They never carry a meaning alone.
	Colour bool
	// All lists every item. Otherwise repeats are folded, so that the text fits a screen.
	All bool
	// Root is the path from the working folder to the bundle. The paths in SARIF start with it.
	// InArchive says that it leads to an archive.
	Root      string
	InArchive bool
	// Baseline, if set, has SARIF and the reports on figures tell new results from old ones.
	Baseline *verdict.Baseline
}

// A screen is about this many lines of this many characters.
const screenLines, screenWidth = 52, 120

const bold, faint, red, green, yellow, cyan = "1", "2", "1;31", "1;32", "1;33", "1;36"

var (
	verdictColours = map[report.Verdict]string{report.Pass: green, report.Qualified: yellow, report.Unproven: yellow, report.Fail: red}
	levelColours   = map[verdict.Level]string{verdict.LevelFailure: red, verdict.LevelReservation: yellow, verdict.LevelWarning: cyan, verdict.LevelNote: bold, verdict.LevelAllowed: faint}
)

type textWriter struct {
	*bufio.Writer
	Style
}

// Text writes the verdict and the coverage, and then what needs attention.
func Text(w io.Writer, r *report.Report, checks []check.Description, opts Style) error {
	out, review := textWriter{bufio.NewWriter(w), opts}, Arrange(r, checks)
	out.line(out.paint(verdictColours[r.Verdict], strings.ToUpper(string(r.Verdict))), "  ", out.paint(bold, review.Headline))
	out.line(phrase.Visible(review.Meaning), ".")
	out.line(review.Tally)
	summaries, used := summaryLines(r, opts.All), screenHeight(review.Headline)+screenHeight(review.Meaning)-1+screenHeight(review.Tally)
	if review.Figures != "" {
		out.line(review.Figures)
		used += screenHeight(review.Figures)
	}
	// With a worse verdict, to accept a reservation would change nothing.
	explainsReservations := r.Verdict == report.Qualified
	if explainsReservations {
		used++
	}
	if len(summaries) > 0 {
		out.line()
		used++
	}
	for _, line := range summaries {
		out.line(phrase.Visible(line))
		used += screenHeight(line)
	}

	sections := make([]section, len(review.Groups))
	for i, g := range review.Groups {
		sections[i] = newSection(g, opts.All)
	}
	if !opts.All {
		fitToScreen(sections, used)
	}
	crowded := isCrowded(sections) && !opts.All
	for i, s := range sections {
		if i == 0 || s.Level != sections[i-1].Level || !crowded && s.shown+sections[i-1].shown > 0 {
			out.line()
		}
		out.section(s, !crowded || s.Level == verdict.LevelFailure)
	}
	if opts.All {
		out.roots(r)
	}

	out.line()
	if explainsReservations {
		out.line(out.paint(faint, "A reservation is something that could not be confirmed. To accept one, give its [name] to --allow."))
	}
	if slices.ContainsFunc(sections, section.hidesItems) {
		out.line(out.paint(faint, "Some entries are not shown: --all lists everything."))
	}
	if r.Figures != nil && (r.Figures.Differs > 0 || verdict.LeadsWithFigures(r)) {
		out.line(out.paint(faint, "Run assay figures to see each reported number beside its data."))
	}
	for _, chain := range firstChains(review.Chains, opts.All) {
		out.line("Chain of trust: ", phrase.Visible(chain))
	}
	for _, note := range review.Notes {
		out.line(phrase.Visible(note))
	}
	for _, q := range r.Requirements {
		if q.Met && !strings.Contains(review.Headline, q.Message) {
			out.line("Requirement met: ", phrase.Visible(q.Message), ".")
		}
	}
	out.line(out.paint(faint, review.Caveat))
	out.line(out.paint(faint, "Bundle: "+phrase.Count(r.Bundle.Files, "file", "files")+", "+phrase.Size(r.Bundle.Bytes)+", digest "+r.Bundle.Digest+digestRemark(r)))
	return out.Flush()
}

func (out textWriter) section(s section, withRemedy bool) {
	label := "[" + s.ID + "]"
	if s.shown == 0 {
		label += " (--all lists them)"
	}
	out.line(out.paint(levelColours[s.Level], string(s.Level)+":"), " ", out.paint(bold, s.Title), " ", out.paint(faint, label))
	if s.shown == 0 {
		return
	}
	for i := range s.shown {
		for _, line := range s.lines(i, out.All) {
			out.line("  ", phrase.Visible(line))
		}
	}
	if !withRemedy {
		return
	}
	remedy := s.Remedy
	if more := countOf(s.rows[s.shown:]); more > 0 {
		remedy = "… and " + phrase.Number(more) + " more. " + remedy
	}
	out.line("  ", out.paint(faint, remedy))
}

func (out textWriter) roots(r *report.Report) {
	if r.Bundle.Roots == 0 {
		return
	}
	out.line()
	out.line(out.paint(bold, phrase.Count(r.Bundle.Roots, "file vouches for others, but is not covered itself (root)", "files vouch for others, but are not covered themselves (roots)")))
	for _, f := range r.Files {
		if f.Status == report.FileRoot {
			out.line("  ", phrase.Visible(f.Path))
		}
	}
}

func (out textWriter) line(parts ...string) {
	_, _ = out.WriteString(strings.Join(parts, "") + "\n") // Flush reports the first error
}

func (out textWriter) paint(colour, text string) string {
	if text = phrase.Visible(text); !out.Colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// screenHeight is how many lines of a screen a text takes.
func screenHeight(text string) int { return 1 + (utf8.RuneCountInString(text)+1)/screenWidth }
