package core_test

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

// benchmark stands for a folder. For one on disk, use os.DirFS.
var benchmark = fstest.MapFS{
	"README.md":         {Data: []byte("# Results\n\n| index | recall | qps |\n|---|---|---|\n| flat | 99.8% | 412 |\n| ivf | 91.2% | 2,860 |\n| hnsw | 97.4% | 3,407 |\n")},
	"results/flat.json": {Data: []byte(`{"index": "flat", "recall": 0.998, "qps": 412}`)},
	"results/ivf.json":  {Data: []byte(`{"index": "ivf", "recall": 0.912, "qps": 2860}`)},
	"results/hnsw.json": {Data: []byte(`{"index": "hnsw", "recall": 0.947, "qps": 3407}`)},
}

// This folder has no checksums, and its README misquotes one result.
func Example() {
	in, err := core.FromFS(benchmark)
	if err != nil {
		log.Fatal(err)
	}
	result, err := core.Verify(context.Background(), in, core.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Verdict)
	for _, f := range result.Report.Findings {
		fmt.Printf("%s:%d: %s\n", f.File, f.Line, f.Message)
	}
	// Output:
	// unproven
	// README.md:7: the table says 97.4%, but recall is 94.7% in results/hnsw.json:1
}

func ExampleTraceFigures() {
	in, err := core.FromFS(benchmark)
	if err != nil {
		log.Fatal(err)
	}
	result, err := core.TraceFigures(context.Background(), in, core.FigureOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Counts.Traced, "of", result.Report.Counts.Stated, "figures are traced")
	for _, f := range result.Report.Figures {
		if f.Status == report.Differs {
			fmt.Printf("%s:%d says %s%s, but %s in %s is %s\n", f.Source, f.Line, f.Text, f.Unit, f.Field, f.Target, f.Shown)
		}
	}
	// Output:
	// 5 of 6 figures are traced
	// README.md:7 says 97.4%, but recall in results/hnsw.json is 94.7%
}

func ExampleVerify() {
	in := core.Input{Files: []core.File{
		core.NewFile("run.log", []byte("a\n")),
		core.NewFile("SHA256SUMS", []byte("87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7  run.log\n")),
	}}
	result, err := core.Verify(context.Background(), in, core.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Verdict, "-", result.Report.Headline)
	// Output: pass - run.log is vouched for by SHA256SUMS, which is not signed.
}

func ExampleSeal() {
	_, key, _ := ed25519.GenerateKey(nil)
	in := core.Input{Files: []core.File{core.NewFile("run.log", []byte("a\n"))}}
	sealed, err := core.Seal(context.Background(), in, core.SealOptions{Key: key})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(sealed.Files[core.SealList]), sealed.Report.Signatures[0].Status)
	// Output:
	// 87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7  run.log
	// trusted
}

func ExampleCompare() {
	var results []*core.Result
	for _, document := range []string{`{"tokens_per_s": 200}`, `{"tokens_per_s": 250}`} {
		result, err := core.Verify(context.Background(), core.Input{Files: []core.File{core.NewFile("run.json", []byte(document))}}, core.Options{})
		if err != nil {
			log.Fatal(err)
		}
		results = append(results, result)
	}
	difference, err := core.Compare(context.Background(), results[0], results[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, section := range difference.Sections(10) {
		fmt.Println(section.Title, section.Lines)
	}
	// Output:
	// Files [changed  run.json]
	// Figures [changed  run.json: tokens_per_s: 200 → 250 (+25.0%)]
}
