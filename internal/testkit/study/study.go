// Package study makes a bundle whose figures the command, the page and the service must all trace in the same way.
package study

import (
	"fmt"
	"testing/fstest"
)

// Differing names the checks that find a difference in [Files].
var Differing = []string{"table-figure", "summary-figure"}

// Files has a write-up whose figures are values and aggregates, and a summary beside its samples. Some of each are
// wrong, so the report quotes sums and deviations, in which a fused multiply and add would show.
func Files() fstest.MapFS {
	const requests = 40
	rows, table := "engine,request,latency_ms\n", "| engine | accuracy | mean latency (ms) |\n|---|---|---|\n"
	files := fstest.MapFS{}
	for i, engine := range []string{"amber", "birch", "cedar", "delta"} {
		sum := 0 // in hundredths
		for request := range requests {
			latency := 3000*(i+1) + (request*request*37+i*101)%1999
			rows, sum = rows+fmt.Sprintf("%s,%d,%d.%02d\n", engine, request, latency/100, latency%100), sum+latency
		}
		accuracy := 7123 + 541*i
		files["results/"+engine+".json"] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"engine": %q, "accuracy": 0.%d}`, engine, accuracy)}
		switch engine {
		case "birch":
			accuracy += 900
		case "delta":
			sum -= 1700 * requests
		}
		table += fmt.Sprintf("| %s | %.2f%% | %.2f |\n", engine, float64(accuracy)/100, float64(sum)/(100*requests))
	}
	files["results/latency.csv"] = &fstest.MapFile{Data: []byte(rows)}
	files["results/start.json"] = &fstest.MapFile{Data: []byte(`{"mean": 2.3174, "stddev": 0.0412, "min": 2.107, "max": 2.583, "times": [2.107, 2.583, 2.291, 2.44, 2.166]}`)}
	files["README.md"] = &fstest.MapFile{Data: []byte("# Results\n\n" + table)}
	return files
}
