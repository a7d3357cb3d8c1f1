package core_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/report"
)

// teamArchive is what a team's evidence grows into: many folders with a list each, every kind of trouble in
// several of them, and most files without any digest.
func teamArchive() files {
	bundle := files{"NOTES.txt": "notes\n"}
	for i := range 40 {
		folder := fmt.Sprintf("docs/experiments-with-a-long-name/run-%02d/", i)
		log := fmt.Sprintf("run %d wrote /home/ann/out\n", i)
		bundle[folder+"SHA256SUMS"] = hexDigest(digest.SHA256, log) + "  run.log\n"
		switch i % 4 {
		case 0:
			bundle[folder+"run.log"] = log
		case 1:
			bundle[folder+"run.log"] = "edited " + log
		case 2:
			bundle[folder+"run.log"] = strings.ReplaceAll(log, "\n", "\r\n")
		}
		bundle[folder+"README.md"] = "The raw data is in [a file](gone.json) and [another](scores.json).\n"
		bundle[folder+"scores.json"] = fmt.Sprintf(`{"run": %d, "git_commit": "%040d"}`, i, 0)
		bundle[fmt.Sprintf("tools/%c/plot-%d.py", 'a'+i%3, i)] = ""
	}
	return bundle
}

func TestALargeArchiveReadsAsOneScreen(t *testing.T) {
	r := verify(t, teamArchive().input(), core.Options{})
	counts := map[report.Status]int{}
	for _, c := range r.Claims {
		counts[c.Status]++
	}
	for _, status := range []report.Status{report.Match, report.Changed, report.Explained, report.Absent} {
		if counts[status] != 10 {
			t.Errorf("%d claims are %s, want 10", counts[status], status)
		}
	}
	text := firstScreen(t, "text", r)
	if lines := strings.Count(text, "\n"); lines > 55 {
		t.Errorf("%d lines:\n%s", lines, text)
	}
	holdsInOrder(t, text, "run-01/SHA256SUMS:1", "[absent]", "[line-endings]", "[uncovered]", "[missing-reference]")
	all := written(t, "text", r)
	for _, f := range r.Files {
		if f.Status == report.FileUncovered && !strings.Contains(all, f.Path) {
			t.Errorf("the full text does not name %s", f.Path)
		}
	}
}

// wantFigure holds the figure with some text in a source to a status, and to the file that it is compared with.
func wantFigure(t *testing.T, r *report.Figures, source, text string, status report.FigureStatus, target string) {
	t.Helper()
	i := slices.IndexFunc(r.Figures, func(f report.Figure) bool { return f.Source == source && f.Text == text })
	if i < 0 {
		t.Errorf("%s has no figure %s", source, text)
	} else if f := r.Figures[i]; f.Status != status || f.Target != target {
		t.Errorf("%s in %s: got %s with %q, want %s with %q", text, source, f.Status, f.Target, status, target)
	}
}

func TestFiguresAreTracedToTheirOwnFolderThoughManyOthersShareSomeValues(t *testing.T) {
	const scores = "model,recall,precision,workers\noak,0.81372,0.64218,12\nelm,0.72946,0.58731,14\nash,0.41183,0.37529,18\n"
	const table = "| Model | Recall | Precision | Workers |\n|-|-|-|-|\n| oak | 0.8137 | 0.6422 | 12 |\n| elm | 0.7295 | 0.5373 | 14 |\n| ash | 0.4118 | 0.3753 | 18 |\n"
	bundle := files{"studies/trees/README.md": table, "studies/trees/scores.csv": scores}
	for i := range 150 {
		bundle[fmt.Sprintf("archive/%03d/scores.csv", i)] = fmt.Sprintf("model,recall,precision,workers\noak,0.81372,0.1%03d1,12\nelm,0.2%03[1]d3,0.3%03[1]d7,14\n", i)
	}
	r := traceFigures(t, bundle.input(), 0).Report
	for text, status := range map[string]report.FigureStatus{"0.8137": report.Traced, "14": report.Traced, "0.5373": report.Differs} {
		wantFigure(t, r, "studies/trees/README.md", text, status, "studies/trees/scores.csv")
	}
}

func TestASummaryFindsItsSamplesAmongManyFilesByItsName(t *testing.T) {
	random, bundle := rand.New(rand.NewPCG(3, 4)), files{}
	var mean string
	for _, model := range strings.Fields("oak elm ash fir yew box") {
		for _, site := range strings.Fields("north south east west upper lower") {
			name, sum, samples := model+"_"+site, 0.0, make([]float64, 5)
			bundle[name+".csv"] = "latency_ms\n"
			for i := range samples {
				samples[i] = math.Round(4000+5000*random.Float64()) / 100
				bundle[name+".csv"] += fmt.Sprintln(samples[i])
				sum += samples[i]
			}
			if name == "yew_west" {
				mean = fmt.Sprintf("%.3f", sum/float64(len(samples)))
				bundle[name+"_summary.json"] = fmt.Sprintf(`{"latency_ms": {"mean": %s, "min": %v, "max": %v}}`, mean, slices.Min(samples), slices.Max(samples))
			}
		}
	}
	wantFigure(t, traceFigures(t, bundle.input(), 0).Report, "yew_west_summary.json", mean, report.Traced, "yew_west.csv")
}
