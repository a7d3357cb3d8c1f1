package figures_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

func traceTexts(t *testing.T, texts map[string]string) *report.Figures {
	t.Helper()
	var in core.Input
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		in.Files = append(in.Files, core.NewFile(name, []byte(texts[name])))
	}
	result, err := core.TraceFigures(t.Context(), in, core.FigureOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Report
}

// statusOf tells apart the figures that are counted apart.
func statusOf(f report.Figure) string {
	switch {
	case f.Exempt && f.Status == report.Untraced:
		return "exempt"
	case f.Consistent && f.Status == report.Traced:
		return "consistent"
	}
	return string(f.Status)
}

// expect checks a line of the form "SOURCE:LINE TEXT STATUS [VALUE [FIELD]]".
// STATUS may give alternatives, as in "traced|untraced". VALUE is a number, to five digits, or null.
func expect(t *testing.T, r *report.Figures, line string) {
	t.Helper()
	want := strings.SplitN(line, " ", 5)
	if len(want) < 3 {
		t.Fatalf("%q needs a place, a figure and a status", line)
	}
	at := slices.IndexFunc(r.Figures, func(f report.Figure) bool { return fmt.Sprint(f.Source, ":", f.Line) == want[0] && f.Text == want[1] })
	if at < 0 {
		t.Errorf("there is no such figure: %s", line)
		return
	}
	f, value := r.Figures[at], "null"
	if f.Value != nil {
		value = fmt.Sprint(*f.Value)
	}
	if !slices.Contains(strings.Split(want[2], "|"), statusOf(f)) || len(want) > 3 && !isSameValue(f.Value, want[3]) || len(want) > 4 && f.Field != want[4] {
		t.Errorf("got %s %s %s, want %s", statusOf(f), value, f.Field, line)
	}
}

func isSameValue(got *float64, want string) bool {
	if got == nil {
		return want == "null"
	}
	value, err := strconv.ParseFloat(want, 64)
	return err == nil && math.Abs(*got-value) <= 1e-4*math.Abs(value)
}

// Each archive is a bundle, but for its file "want", whose lines are for [expect]. A figure that it does not list must not differ.
func TestCases(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("there are no cases: %v", err)
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			texts := map[string]string{}
			for _, file := range archive.Files {
				texts[file.Name] = string(file.Data)
			}
			want := strings.TrimSpace(texts["want"])
			delete(texts, "want")
			r := traceTexts(t, texts)
			for line := range strings.SplitSeq(want, "\n") {
				expect(t, r, line)
			}
			for _, f := range r.Figures {
				if place := fmt.Sprintf("%s:%d %s ", f.Source, f.Line, f.Text); f.Status == report.Differs && !strings.Contains(want, place) {
					t.Errorf("%sdiffers from %s", place, f.Shown)
				}
			}
		})
	}
}

func TestAFigureIsNotTracedByChance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var rows strings.Builder
	rows.WriteString("alpha,beta,gamma,kappa\n")
	for range 25_000 {
		fmt.Fprintf(&rows, "%.5f,%.5f,%.5f,%.5f\n", random.Float64(), random.Float64(), random.Float64(), random.Float64())
	}
	if !strings.Contains(rows.String(), "0.6370") {
		t.Fatal("the data lacks the value, so the test would prove nothing")
	}
	r := traceTexts(t, map[string]string{
		"noise.csv": rows.String(),
		"README.md": "The recall is 0.637.\n\nThe draws are in [noise.csv](noise.csv), and the yield is 28.4%.\n\n| Model | Recall |\n|-|-|\n| oak | 0.812 |\n| elm | 0.359 |\n",
	})
	for _, figure := range []string{"1 0.637", "3 28.4", "7 0.812", "8 0.359"} {
		expect(t, r, "README.md:"+figure+" untraced")
	}
}
