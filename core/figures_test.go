package core_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
	"github.com/assay-verify/assay/internal/testkit/study"
)

func studyFiles() files {
	bundle := files{}
	for name, file := range study.Files() {
		bundle[name] = string(file.Data)
	}
	return bundle
}

func traceFigures(t *testing.T, in core.Input, workers int) *core.FigureResult {
	t.Helper()
	result, err := core.TraceFigures(t.Context(), in, core.FigureOptions{Workers: workers})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func writtenFigures(t *testing.T, form string, r *core.FigureResult, style core.Style) string {
	t.Helper()
	var out bytes.Buffer
	if err := core.WriteFigures(&out, form, r, style); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFiguresDoNotDependOnTheWrappingOrTheWorkers(t *testing.T) {
	bundle := studyFiles()
	want := traceFigures(t, bundle.input(), 1)
	for _, in := range []core.Input{bundle.input(), alone("b.zip", bundle.zip("")), alone("b.tgz", gzipped(bundle.tar("wrapper/")))} {
		got := traceFigures(t, in, 4)
		for _, form := range core.Forms() {
			if writtenFigures(t, form, got, core.Style{}) != writtenFigures(t, form, want, core.Style{}) {
				t.Errorf("%s gives other %s", in.Files[0].Path, form)
			}
		}
	}
}

func TestAVerificationHasTheSameFigures(t *testing.T) {
	in := studyFiles().input()
	traced, verified := traceFigures(t, in, 0).Report, verify(t, in, core.Options{})
	if *verified.Figures != traced.Counts {
		t.Errorf("got %+v, want %+v", *verified.Figures, traced.Counts)
	}
	for _, f := range traced.Findings {
		if !slices.Contains(verified.Findings, f) {
			t.Errorf("the verification lacks %+v", f)
		}
	}
	for _, status := range []report.FigureStatus{report.Traced, report.Differs} {
		for _, kind := range []string{"README.md value", "README.md aggregate", "results/start.json aggregate"} {
			if !slices.ContainsFunc(traced.Figures, func(f report.Figure) bool { return f.Status == status && f.Source+" "+string(f.How) == kind }) {
				t.Errorf("the study has no %s with the status %s", kind, status)
			}
		}
	}
}

type meteredContent struct {
	core.Content
	read *atomic.Int64
}

func (c meteredContent) ReadAt(p []byte, offset int64) (int, error) {
	c.read.Add(int64(len(p)))
	return c.Content.ReadAt(p, offset)
}

func TestTracingReadsEachTextOnceAndGlancesAtTheRest(t *testing.T) {
	bundle, texts := studyFiles(), 0
	for _, content := range bundle {
		texts += len(content)
	}
	bundle["weights.bin"] = strings.Repeat("\x00\x01", 2<<20)
	in, read := bundle.input(), new(atomic.Int64)
	for i, file := range in.Files {
		in.Files[i].Open = func() (core.Content, error) {
			content, err := file.Open()
			return meteredContent{content, read}, err
		}
	}
	if traceFigures(t, in, 0); read.Load() > int64(texts+4096) {
		t.Errorf("read %d bytes for %d of text", read.Load(), texts)
	}
}

func TestWhatIsPastABudgetDoesNotDependOnTheOrderOfReading(t *testing.T) {
	bundle := studyFiles()
	for i := range 50_000 {
		bundle[fmt.Sprintf("raw/all/%05d.json", i)] = `{"n": 1}`
	}
	in := bundle.input()
	slices.SortFunc(in.Files, func(a, b core.File) int { return strings.Compare(a.Path, b.Path) })
	rawFirst := traceFigures(t, in, 2)
	slices.Reverse(in.Files)
	rawLast := traceFigures(t, in, 2)
	if writtenFigures(t, "json", rawFirst, core.Style{}) != writtenFigures(t, "json", rawLast, core.Style{}) {
		t.Error("the order of the files shows in the report")
	}
	if r := rawFirst.Report; r.Counts.Traced == 0 || len(r.Notes) == 0 || !strings.Contains(r.Notes[0], "raw/all/49994.json") {
		t.Errorf("got %+v with the notes %q", r.Counts, r.Notes)
	}
}

func TestALongLogIsLeftOutAndNamed(t *testing.T) {
	in := files{"run.log": strings.Repeat("throughput: 12.5\n", 300_000)}.input()
	notes := traceFigures(t, in, 0).Report.Notes
	if len(notes) != 1 || !says(verify(t, in, core.Options{}), "incomplete-tracing", "No values were looked for in run.log") {
		t.Errorf("got the notes %q", notes)
	}
}

func TestACancelAtAnyPointGivesNoFigures(t *testing.T) {
	in, whole := studyFiles().input(), newCountdown(t, math.MaxInt64)
	if _, err := core.TraceFigures(whole, in, core.FigureOptions{Workers: 1}); err != nil {
		t.Fatal(err)
	}
	for last := range whole.asked {
		ctx := newCountdown(t, last+1)
		if result, err := core.TraceFigures(ctx, in, core.FigureOptions{Workers: 1}); ctx.Context.Err() != nil && (result != nil || !errors.Is(err, context.Canceled)) {
			t.Errorf("cancelled at %d of %d: got %v", last+1, whole.asked, err)
		}
	}
}

func TestAWriteUpStaysTextInEveryForm(t *testing.T) {
	token := "ghp_" + "k3J9xQ7mB2vN8cZ5" + "tR1yW6pL4hD0fG9sA3eU"
	bundle := studyFiles()
	bundle["<img src=x>\xff.md"] = "It took 12.5 s, `<img src=x>` &lt;script&gt; [a](https://example.org) www.example.org \x1b[2J \u202e " + token + "\n\n```\n" + token + "\n```\n"
	r, forms := traceFigures(t, bundle.input(), 0), map[string]string{}
	for _, form := range core.Forms() {
		forms[form] = writtenFigures(t, form, r, core.Style{All: true})
		if strings.Contains(forms[form], token[4:]) || strings.Contains(forms[form], "\xff") || strings.Contains(forms[form], "\x1b") {
			t.Errorf("the %s has a secret, a stray byte or an escape", form)
		}
	}
	var rendered bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(forms["markdown"]), &rendered); err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile("<img|<script|href=\"[^#]|\u202e").FindString(rendered.String() + forms["html"]); found != "" {
		t.Errorf("the write-up became %q", found)
	}
	if !strings.Contains(forms["html"], "It took <span") {
		t.Error("the write-up is not in the HTML")
	}
}

func TestTheHTMLMarksEachFigureWhereItStands(t *testing.T) {
	r := traceFigures(t, files{
		"a.md":  "Größe: **12.5** ms and −3.25%.\r\n\r\n| a | b |\r\n|---|---|\r\n| é | 1,234.5 ± 0.75 |\r\n",
		"b.tex": "The gain is $-0.24$ points on 12{,}345.6 tokens/s.\n",
	}.input(), 0)
	var got, want []string
	for _, mark := range regexp.MustCompile(`<span class="figure \w+" tabindex="0">([^<]*)`).FindAllStringSubmatch(writtenFigures(t, "html", r, core.Style{}), -1) {
		got = append(got, strings.ReplaceAll(mark[1], " ", ""))
	}
	for _, f := range r.Report.Figures {
		want = append(want, f.Text+f.Unit)
	}
	if slices.Sort(got); len(want) < 5 || !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got the marks %q, want %q", got, want)
	}
}

func TestTheTextOnFiguresFitsAScreen(t *testing.T) {
	bundle := files{"README.md": "# Setup\n\nIt needs 12.5 GB.\n\n# Results\n\nIt scores 48.25%.\n", "NOTES.md": strings.Repeat("It took 31.7 s.\n\n", 50)}
	for i := range 30 {
		for name, content := range studyFiles() {
			bundle[fmt.Sprintf("study-%d/%s", i, name)] = content
		}
	}
	r := traceFigures(t, bundle.input(), 0)
	text := writtenFigures(t, "text", r, core.Style{})
	if !regexp.MustCompile(`(?s)more differences.*README.md:7: 48.25.*README.md:3: 12.5.*NOTES.md:1: `).MatchString(text) || strings.Count(text, "\n") > 52 {
		t.Errorf("got:\n%s", text)
	}
	if all := writtenFigures(t, "text", r, core.Style{All: true}); strings.Contains(all, "--all") || strings.Count(all, "-figure]") != len(r.Report.Findings) {
		t.Errorf("with all:\n%s", all)
	}
}

func TestABaselineFromBeforeTracingKnowsATableByItsLine(t *testing.T) {
	in := studyFiles().input()
	traced, now := traceFigures(t, in, 0).Report, verify(t, in, core.Options{Policy: core.Policy{Require: []string{"no-warnings"}}})
	earlier := *now
	earlier.Figures, earlier.Findings = nil, slices.Clone(now.Findings)
	for i, f := range earlier.Findings {
		if f.Check == "table-figure" {
			earlier.Findings[i].Identity, earlier.Findings[i].Message = "0123456789abcdef", "in other words"
		}
	}
	baseline := must(core.ParseBaseline([]byte(encode(t, &earlier))))
	if _, problems := baseline.Judge(now); len(problems) > 0 || len(baseline.JudgeFigures(traced)) > 0 {
		t.Errorf("new are %q and %q", problems, baseline.JudgeFigures(traced))
	}
}
