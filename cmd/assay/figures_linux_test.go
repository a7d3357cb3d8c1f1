package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/assay-verify/assay/internal/testkit/bench"
)

// tableOver writes some records as JSON, and the first of them as a table in which one figure is wrong.
func tableOver(seed, rows, records int) (table, data string) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	lines, objects := []string{"| run | accuracy | latency (ms) | throughput |", "|---|---|---|---|"}, make([]string, records)
	for i := range objects {
		accuracy, latency, throughput := 0.5+random.Float64()/2, 10+990*random.Float64(), 100+9900*random.Float64()
		objects[i] = fmt.Sprintf(`{"run": "run-%d", "accuracy": %.5f, "latency_ms": %.3f, "throughput": %.2f}`, i, accuracy, latency, throughput)
		if i == 1 {
			latency *= 1.5
		}
		if i < rows {
			lines = append(lines, fmt.Sprintf("| run-%d | %.3f | %.1f | %.0f |", i, accuracy, latency, throughput))
		}
	}
	return strings.Join(lines, "\n") + "\n", "[" + strings.Join(objects, ",\n") + "]\n"
}

// manyWriteUps gives each write-up a folder and data of its own, with the same labels as all the others.
func manyWriteUps(n int) map[string]string {
	contents := map[string]string{}
	for i := range n {
		folder := fmt.Sprintf("study-%d/", i)
		contents[folder+"README.md"], contents[folder+"results.json"] = tableOver(i, 4, 8)
	}
	return contents
}

// longTable has some 2,100 bytes of JSON for each row.
func longTable(rows int) map[string]string {
	table, data := tableOver(0, rows, 25*rows)
	return map[string]string{"README.md": table, "results.json": data}
}

// BenchmarkFigures gives how the cost of tracing grows, and what it is on real evidence.
func BenchmarkFigures(b *testing.B) {
	assay := buildAssay(b)
	for _, c := range []struct {
		name         string
		small, large int
		input        func(int) map[string]string
	}{
		{"write-ups-2000-to-20000", 2000, 20_000, manyWriteUps},
		{"write-ups-5000-to-20000", 5000, 20_000, manyWriteUps},
		{"rows-400-to-4000", 400, 4000, longTable},
	} {
		b.Run(c.name, func(b *testing.B) {
			smallSeconds, _ := costOf(b, assay, "figures", writeFiles(b, c.input(c.small)))
			seconds, peak := costOf(b, assay, "figures", writeFiles(b, c.input(c.large)))
			for unit, value := range map[string]float64{"ns/op": 0, "s-small": smallSeconds, "s": seconds, "peak-MiB": peak,
				"TIME-GROWTH": seconds / smallSeconds, "goal": 1.2 * float64(c.large) / float64(c.small)} {
				b.ReportMetric(value, unit)
			}
		})
	}

	b.Run("million-values", func(b *testing.B) {
		table, data := tableOver(0, 400, 250_000)
		seconds, peak := costOf(b, assay, "figures", writeFiles(b, map[string]string{"README.md": table, "results.json": data}))
		for unit, value := range map[string]float64{"ns/op": 0, "s": seconds, "peak-MiB": peak, "goal": 200} {
			b.ReportMetric(value, unit)
		}
	})

	b.Run("hallmark", func(b *testing.B) {
		const hallmark = "../../../shared/figures/hallmark"
		if _, err := os.Stat(hallmark); err != nil {
			b.Skipf("the real evidence is missing: %v", err)
		}
		const load = `import contextlib, csv, json, pathlib
for path in pathlib.Path().rglob("*"):
    with contextlib.suppress(ValueError):
        if path.suffix == ".json": json.loads(path.read_bytes())
        elif path.suffix == ".jsonl": [json.loads(line) for line in path.read_bytes().splitlines() if line]
        elif path.suffix == ".csv": list(csv.reader(path.read_text().splitlines()))`
		// A figure differs there, which is status 1.
		trace := program(b, hallmark, "sh", "-c", `"$0" figures .; [ $? = 1 ]`, assay)
		bench.Race(b, 0.5, nil, trace, map[string]bench.Contender{"python": program(b, hallmark, python(b), "-c", load)})
	})
}
