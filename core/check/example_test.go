package check_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"testing/fstest"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/report"
)

// This check reads every result file, and fails a bundle in which one does not record its seed.
func Example() {
	hasSeed := check.Check{
		ID:       "acme/has-seed",
		Severity: report.Error,
		Title:    "Runs without a seed",
		Remedy:   "Record the seed, so that the run can be repeated.",
		Run: func(_ context.Context, pass *check.Pass) ([]report.Finding, error) {
			var findings []report.Finding
			err := pass.ReadFiles("runs/*.json", func(path string, content io.Reader) error {
				var run struct{ Seed *int }
				if json.NewDecoder(content).Decode(&run) != nil || run.Seed == nil {
					findings = append(findings, report.Finding{File: path, Message: "this run records no seed"})
				}
				return nil
			})
			return findings, err
		},
	}

	in, err := core.FromFS(fstest.MapFS{
		"README.md":   {Data: []byte("# Two runs\n")},
		"runs/1.json": {Data: []byte(`{"seed": 7, "recall": 0.947}`)},
		"runs/2.json": {Data: []byte(`{"recall": 0.951}`)},
	})
	if err != nil {
		log.Fatal(err)
	}
	result, err := core.Verify(context.Background(), in, core.Options{Checks: []check.Check{hasSeed}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Verdict)
	for _, f := range result.Report.Findings {
		fmt.Printf("%s: %s: %s [%s]\n", f.Severity, f.File, f.Message, f.Check)
	}
	// Output:
	// fail
	// error: runs/2.json: this run records no seed [acme/has-seed]
}

// This check reads no file. It warns of each figure that assay could not trace to the data.
func ExamplePass() {
	allTraced := check.Check{
		ID:       "acme/all-traced",
		Severity: report.Warning,
		Run: func(_ context.Context, pass *check.Pass) (findings []report.Finding, _ error) {
			for _, f := range pass.Figures.Figures {
				if f.Status == report.Untraced && !f.Exempt {
					findings = append(findings, report.Finding{File: f.Source, Line: f.Line, Message: "no data gives " + f.Text})
				}
			}
			return findings, nil
		},
	}

	in := core.Input{Files: []core.File{core.NewFile("README.md", []byte("# Results\n\nThe median latency is 12.5 ms.\n"))}}
	result, err := core.Verify(context.Background(), in, core.Options{Checks: []check.Check{allTraced}})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Report.Findings {
		fmt.Printf("%s:%d: %s\n", f.File, f.Line, f.Message)
	}
	// Output: README.md:3: no data gives 12.5
}
