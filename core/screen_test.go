package core_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/render"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

func firstScreen(t *testing.T, form string, r *core.Report) string {
	t.Helper()
	var out bytes.Buffer
	if err := core.Write(&out, form, r, core.Style{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// holdsInOrder checks that the parts stand in a text one after another.
func holdsInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		_, after, found := strings.Cut(rest, part)
		if !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", part, text)
		}
		rest = after
	}
}

func earlierVersion() *report.Earlier {
	return &report.Earlier{Commit: strings.Repeat("a", 40), Path: "results/r.json", ChangedIn: strings.Repeat("b", 40),
		Subject: "Run again", Changes: []string{"-old line", "+new line"}}
}

// editedBundle has n changed files, each of which two lists state.
func editedBundle(n int) files {
	bundle := files{}
	for i := range n {
		bundle[fmt.Sprintf("results/r%02d.log", i)] = fmt.Sprint("run ", i)
	}
	bundle = listed(bundle)
	bundle["copy.sha256"] = bundle["SHA256SUMS"]
	for i := range n {
		bundle[fmt.Sprintf("results/r%02d.log", i)] = fmt.Sprint("edited ", i)
	}
	return bundle
}

func TestEveryFormNamesTheEarlierVersionAtOnce(t *testing.T) {
	r := verify(t, editedBundle(30).input(), core.Options{})
	last := &r.Claims[len(r.Claims)-1]
	last.Earlier = earlierVersion()
	for _, form := range []string{"text", "markdown", "html", "sarif"} {
		holdsInOrder(t, firstScreen(t, form, r), "r29.log",
			"This was results/r.json at commit aaaaaaaaaaaa; commit bbbbbbbbbbbb (“Run again”) changed it:", "-old line", "+new line")
	}
	for want, earlier := range map[string]report.Earlier{
		"This was r at commit abc; an edit that is not yet committed changed it.":       {Commit: "abc", Path: "r"},
		"This was r at commit abc, apart from its line endings; commit def changed it.": {Commit: "abc", Path: "r", ChangedIn: "def", Converted: true},
		"This was the earlier version of r that you gave; a later edit changed it.":     {Path: "r"},
	} {
		last.Earlier = &earlier
		holdsInOrder(t, firstScreen(t, "text", r), want)
	}
}

func TestHistoryStaysTextInEveryForm(t *testing.T) {
	r := verify(t, editedBundle(1).input(), core.Options{})
	const markup = "<img src=x> [a](https://example.org) *a* \x1b[2J\u202e"
	r.Claims[0].Earlier = &report.Earlier{Commit: "a", Path: markup, ChangedIn: "b", Subject: markup, Changes: []string{"```", markup, "\n```\n" + markup}}
	var rendered bytes.Buffer
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := markdown.Convert([]byte(firstScreen(t, "markdown", r)), &rendered); err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile("<img|<a |<em>|\x1b|\u202e").FindString(rendered.String() + firstScreen(t, "html", r)); found != "" {
		t.Errorf("the history became %q", found)
	}
	if strings.ContainsAny(firstScreen(t, "text", r), "\x1b\u202e") {
		t.Error("the history can steer a terminal")
	}
}

func TestMarkdownNamesEveryChangedFileOnce(t *testing.T) {
	text := firstScreen(t, "markdown", verify(t, editedBundle(30).input(), core.Options{}))
	holdsInOrder(t, text, "30 files have changed", "r00.log", "r29.log")
	if n := strings.Count(text, "(stated 2 times)\n"); n != 30 {
		t.Errorf("%d rows in:\n%s", n, text)
	}
}

func TestUncoveredFilesAreGroupedByFolderWithDataFirst(t *testing.T) {
	bundle := listed(files{"x": "x"})
	for i := range 20 {
		bundle[fmt.Sprintf("app/f%d.go", i)] = ""
		bundle[fmt.Sprintf("work/runs/%d.csv", i%4)] = ""
		bundle[fmt.Sprintf("z%02d/a.c", i)], bundle[fmt.Sprintf("z%02d/b.c", i)] = "", ""
	}
	r := verify(t, bundle.input(), core.Options{})
	holdsInOrder(t, firstScreen(t, "text", r), "64 files are not covered", "work/runs/: 4 data files", "app/: 20 files", "… and 20 more.")
	holdsInOrder(t, firstScreen(t, "markdown", r), "64 files are not covered", "`work/runs/` 4 data files", "`app/` 20 files", "… and 24 more")
	holdsInOrder(t, written(t, "text", r), "work/runs/3.csv", "app/f0.go", "z19/b.c")
}

func TestARaisedHomeFolderCheckReportsEveryFile(t *testing.T) {
	bundle := files{"a.log": "/home/ann/a", "b.log": "/home/ann/b"}
	policy := must(core.ParsePolicy([]byte(`{"checks": {"home-folder": "error"}}`)))
	if found := findingsOf(verify(t, bundle.input(), core.Options{Policy: policy}), "home-folder"); len(found) != 2 {
		t.Errorf("got %q", found)
	}
}

// sarifPlaces gives each result's rule and place, and how many results were left out.
func sarifPlaces(t *testing.T, text string) (places []string, leftOut int) {
	t.Helper()
	var log struct {
		Runs []struct {
			Properties struct{ ResultsLeftOut int }
			Results    []struct {
				RuleID    string
				Locations []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine int }
					}
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(text), &log); err != nil {
		t.Fatal(err)
	}
	for _, result := range log.Runs[0].Results {
		at := result.Locations[0].PhysicalLocation
		places = append(places, fmt.Sprintf("%s %s:%d", result.RuleID, at.ArtifactLocation.URI, at.Region.StartLine))
	}
	return places, log.Runs[0].Properties.ResultsLeftOut
}

func TestSARIFHoldsWhatGitHubShows(t *testing.T) {
	r := verify(t, editedBundle(1).input(), core.Options{})
	r.Findings = nil
	for i := range 5100 {
		r.Files = append(r.Files, report.File{Path: fmt.Sprint("z", i), Status: report.FileUncovered, Allowed: i < 50})
	}
	text := firstScreen(t, "sarif", r)
	places, leftOut := sarifPlaces(t, text)
	want := []string{"changed SHA256SUMS:1", "changed results/r00.log:1", "changed copy.sha256:1", "uncovered z50:1"}
	if len(places) != 5000 || leftOut != 53 || !slices.Equal(places[:len(want)], want) {
		t.Errorf("got %d results and %d left out, starting with %q", len(places), leftOut, places[:len(want)])
	}
	holdsInOrder(t, text, "53 more were left out")
}

// staleFigures has a slight difference, then a large one, and then a table that differs as a whole.
func staleFigures() *report.Figures {
	r := &report.Figures{Schema: report.FiguresSchema, Rules: report.Rules, Counts: report.FigureCounts{Stated: 6, Differs: 6}}
	add := func(line int, message string, textsAndValues ...string) {
		identity := fmt.Sprint(line)
		r.Findings = append(r.Findings, report.Finding{Check: "table-figure", Severity: report.Warning, File: "README.md", Line: line, Message: message, Identity: identity})
		for pair := range slices.Chunk(textsAndValues, 2) {
			r.Figures = append(r.Figures, report.Figure{Source: "README.md", Line: line, Text: pair[0], Shown: pair[1], Status: report.Differs,
				Target: "r.json", TargetLine: line + 100, Field: "ms", Finding: identity})
			line++
		}
	}
	add(1, "the slight one", "1,000", "1,002")
	add(2, "the large one", "10", "20")
	add(3, "the table differs; for example, it says 44, but ms is 99 in r.json:104", "33", "34", "44", "99", "55", "56", "66", "67")
	for i := 2; i < len(r.Figures); i++ {
		r.Figures[i].Earlier = earlierVersion()
	}
	r.WriteUps = []report.WriteUp{{Path: "README.md", Counts: r.Counts}}
	return r
}

func TestATableSaysOnceSinceWhenItDiffers(t *testing.T) {
	r := staleFigures()
	for _, style := range []render.Style{{}, {All: true}} {
		var text, markdown, page, sarif strings.Builder
		for _, err := range []error{render.FiguresText(&text, r, style), render.FiguresMarkdown(&markdown, r, style),
			render.FiguresHTML(&page, r, nil, style), render.FiguresSARIF(&sarif, r, core.Checks(), style)} {
			if err != nil {
				t.Fatal(err)
			}
		}
		for _, form := range []string{text.String(), markdown.String(), page.String(), sarif.String()} {
			holdsInOrder(t, form, "These figures agreed with results/r.json at commit aaaaaaaaaaaa; commit bbbbbbbbbbbb (“Run again”) changed that file:", "+new line")
		}
		for _, form := range []string{text.String(), markdown.String()} {
			holdsInOrder(t, form, "the large one", "the table differs", "the slight one")
			if strings.Count(form, "agreed with") != 1 || strings.Count(form, "is 99") != 1 {
				t.Errorf("something is said twice in:\n%s", form)
			}
		}
		if places, _ := sarifPlaces(t, sarif.String()); len(places) != 6 || !slices.Contains(places, "table-figure r.json:103") {
			t.Errorf("got %q", places)
		}
	}
}

func TestKnownDifferencesAreMarkedAndComeLast(t *testing.T) {
	old := staleFigures()
	old.Findings = old.Findings[1:2]
	var stored bytes.Buffer
	if err := render.FiguresJSON(&stored, old); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := render.FiguresText(&text, staleFigures(), render.Style{Baseline: must(verdict.NewBaseline(stored.Bytes(), core.Checks()))}); err != nil {
		t.Fatal(err)
	}
	holdsInOrder(t, text.String(), "the slight one [table-figure]\n", "the large one [table-figure] (known to the baseline)\n")
}
