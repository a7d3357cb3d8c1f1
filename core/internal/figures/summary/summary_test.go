package summary_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/summary"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/report"
)

func read(texts map[string]string) (files []data.Named) {
	for name, text := range texts {
		if file := data.Read(syntax.Parse(path.Base(name), text, 100)); file != nil {
			files = append(files, data.Named{Path: name, File: file})
		}
	}
	slices.SortFunc(files, func(a, b data.Named) int { return strings.Compare(a.Path, b.Path) })
	return files
}

func withStatus(figures []report.Figure, status report.FigureStatus) (texts []string) {
	for _, f := range figures {
		if f.Status == status {
			texts = append(texts, f.Text)
		}
	}
	return texts
}

func TestADifferenceSaysWhatAndWhere(t *testing.T) {
	got := summary.Compare(t.Context(), read(map[string]string{"timing.json": `{"results": [{"command": "a", "mean": 2.4, "min": 3.07, "max": 3.93, "median": 3.41,
  "times": [3.07, 3.93, 3.41, 3.22, 3.6]}]}`}))
	want := report.Figure{
		Source: "timing.json", Line: 1, Column: 39, Text: "2.4", Status: report.Differs, How: report.ByAggregate,
		Computed: "the mean of the 5 values of results[0].times", Target: "timing.json", TargetLine: 2, TargetColumn: 13,
		Field: "results[0].times", Value: new(3.446), Shown: "3.4", Passage: "results[0].mean: 2.4",
	}
	if len(got) != 4 || !reflect.DeepEqual(got[0], want) {
		t.Errorf("got %+v, want four figures that start with %+v", got, want)
	}
}

// Each folder of the archive is a case. Its file "want" lists the numbers that are traced, and those that differ.
func TestCases(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/cases.txtar")
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]map[string]string{}
	for _, file := range archive.Files {
		name, base := path.Split(file.Name)
		if cases[name] == nil {
			cases[name] = map[string]string{}
		}
		cases[name][base] = string(file.Data)
	}
	for name, texts := range cases {
		t.Run(name, func(t *testing.T) {
			want := texts["want"]
			delete(texts, "want")
			figures := summary.Compare(t.Context(), read(texts))
			if got := fmt.Sprintln("traced", withStatus(figures, report.Traced), "differs", withStatus(figures, report.Differs)); got != want {
				t.Errorf("got  %swant %s", got, want)
			}
		})
	}
}

// The files are what the programs wrote. Each statistic is traced, and differs once it is changed.
func TestRealOutput(t *testing.T) {
	for name, statistics := range map[string]int{"hyperfine.json": 10, "google-benchmark.json": 18, "google-benchmark.csv": 18} {
		text, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		figures := summary.Compare(t.Context(), read(map[string]string{name: string(text)}))
		if traced := withStatus(figures, report.Traced); len(traced) != statistics || len(figures) != statistics {
			t.Errorf("%s: %d of %d figures are traced, want all of %d", name, len(traced), len(figures), statistics)
		}
		for _, f := range figures {
			lines, wrong := strings.Split(string(text), "\n"), fmt.Sprintf("%.6g", *f.Value*1.7)
			lines[f.Line-1] = lines[f.Line-1][:f.Column-1] + wrong + lines[f.Line-1][f.Column-1+len(f.Text):]
			edited := summary.Compare(t.Context(), read(map[string]string{name: strings.Join(lines, "\n")}))
			if got := withStatus(edited, report.Differs); !slices.Equal(got, []string{wrong}) {
				t.Errorf("%s:%d: with %s for %s, what differs is %v", name, f.Line, wrong, f.Text, got)
			}
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := summary.Compare(ctx, read(map[string]string{"a.json": `{"mean": 1.25, "values": [1.2, 1.3]}`})); got != nil {
		t.Errorf("got %v", got)
	}
}

func BenchmarkCompare(b *testing.B) {
	shapes := map[string]func(n int) map[string]string{
		"files": func(n int) map[string]string {
			texts := map[string]string{}
			for i := range n / 2 {
				texts[fmt.Sprintf("run%d_summary.json", i)] = fmt.Sprintf(`{"mean_time": %d.375, "n": 2}`, i+10)
				texts[fmt.Sprintf("run%d_rows.jsonl", i)] = fmt.Sprintf("{\"time\": %d.25}\n{\"time\": %d.5}\n", i+10, i+10)
			}
			return texts
		},
		"groups": func(n int) map[string]string {
			var means, rows strings.Builder
			for i := range n {
				fmt.Fprintf(&means, "g%d,%d.375\n", i, i+10)
				rows.WriteString(strings.Repeat(fmt.Sprintf("g%d,%d.25\ng%d,%d.5\n", i, i+10, i, i+10), 12))
			}
			return map[string]string{"summary.csv": "arm,time_mean\n" + means.String(), "rows.csv": "arm,time\n" + rows.String()}
		},
		"values": func(n int) map[string]string {
			return map[string]string{"a.json": `{"mean": 9.875, "min": 1.125, "max": 7.625, "median": 3.375, "times": [` + strings.Repeat("1.125, 3.375, 7.625,", 17*n) + "3.375]}"}
		},
	}
	for name, shape := range shapes {
		for _, n := range []int{2_000, 20_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				files := read(shape(n))
				b.ReportAllocs()
				for b.Loop() {
					b.ReportMetric(float64(len(summary.Compare(b.Context(), files))), "figures")
				}
			})
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add(`{"old": {"n": 2, "mean_ms": 1.5, "p95_ms": 9, "ms": [[1], [2]], "errors": ["", "x"]}, "acc": 0.5, "acc_std": 0.7}`, "arm,ms,acc\nold,1,0\nold,2,1\nold_mean,1.5,0.5\n")
	f.Fuzz(func(t *testing.T, object, rows string) {
		if _, err := json.Marshal(summary.Compare(t.Context(), read(map[string]string{"summary.json": object, "rows.csv": rows}))); err != nil {
			t.Fatal(err)
		}
	})
}
