package llmbench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

const tolerance = 1e-4

func differs(a, b float64) bool { return !(math.Abs(a-b) <= tolerance*min(math.Abs(a), math.Abs(b))) }

var consistency = &check.Check{
	ID:        "throughput-consistency",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Benchmark results that contradict themselves",
	Remedy:    "The benchmark never writes this. Ask the author for the file as it was written.",
	Doc: `In llm-inference-bench results, a cell is one combination of context size and concurrency. If the client counted the
tokens, a cell's aggregate_tps must be its client_output_tokens divided by its measurement_seconds, to one part in 10,000. The
summary table must repeat exactly the cells that were measured.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, r *Results) {
		checkCells(p, file, r.Sustained, r.At.Get("summary_table"))
	}),
}

var burstConsistency = &check.Check{
	ID:       "burst-consistency",
	Severity: report.Warning,
	Title:    "Burst results that do not add up",
	Remedy:   "Ask the author how the burst numbers were computed.",
	Doc: `This is the check throughput-consistency for the burst cells of llm-inference-bench results. It only warns, since the
rule has not been confirmed on published files with such cells.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, r *Results) {
		checkCells(p, file, r.bursts(), r.At.Get("burst_summary_table"))
	}),
}

func checkCells(p *check.Pass, file *evidence.File, cells []Measurement, table tree.Node) {
	summed := map[Cell]tree.Node{}
	for row := range table.Children() {
		for figure := range row.Children() {
			context, contextErr := strconv.Atoi(row.Key())
			if concurrency, err := strconv.Atoi(figure.Key()); err == nil && contextErr == nil {
				summed[Cell{context, concurrency}] = figure
			}
		}
	}
	// If a cell was run more than once, the table has its last run.
	last := map[Cell]*Measurement{}
	for i, m := range cells {
		last[m.cell()] = &cells[i]
		if strings.HasPrefix(m.Source, "openai_") && m.Throughput >= 0 && m.Tokens != nil && m.Seconds != nil && (*m.Seconds > 0 || m.Throughput > 0) && differs(m.Throughput, *m.Tokens / *m.Seconds) {
			p.Reportf(file, check.Field(m.At.Get("aggregate_tps")), "aggregate_tps is %.6g for %s, but %.0f tokens in %.6g seconds are %.6g",
				m.Throughput, m.cell(), *m.Tokens, *m.Seconds, *m.Tokens / *m.Seconds)
		}
	}
	for cell, m := range last {
		if _, ok := summed[cell].Float(); !ok && m.Throughput > 0 && !m.CapacityLimited && table.Exists() {
			p.Reportf(file, check.Field(m.At.Get("aggregate_tps")), "aggregate_tps is %.6g for %s, but %s leaves that cell out", m.Throughput, cell, table.Key())
		}
	}
	for cell, figure := range summed {
		switch stated, ok := figure.Float(); {
		case !ok:
		case last[cell] == nil && stated > 0:
			p.Reportf(file, check.Field(figure), "%s has %.6g for %s, but no such cell was measured", table.Key(), stated, cell)
		case last[cell] != nil && max(stated, last[cell].Throughput) > 0 && differs(stated, last[cell].Throughput):
			p.Reportf(file, check.Field(figure), "%s has %.6g for %s, but that cell's aggregate_tps is %.6g", table.Key(), stated, cell, last[cell].Throughput)
		}
	}
}

// A shortfall is a reason why a cell did not run at the load that its label says.
var shortfalls = []struct {
	key, meaning string
	has          func(*Measurement) bool
}{
	{"aggregate_tps", "it was skipped or failed, not measured", func(m *Measurement) bool { return m.Throughput < 0 }},
	{"num_errors", "requests failed", func(m *Measurement) bool { return m.Errors > 0 }},
	{"capacity_limited", "the server had no room for that load", func(m *Measurement) bool { return m.CapacityLimited }},
	{"underfilled", "the server ran fewer requests than asked", func(m *Measurement) bool { return m.Underfilled }},
	{"effective_concurrency", "the figure is of a lighter load", func(m *Measurement) bool {
		return m.Effective != nil && m.Throughput >= 0 && *m.Effective < float64(m.Concurrency)
	}},
}

// eachShortfall gives, for each shortfall that some cells have, its first field and a sentence.
func (r *Results) eachShortfall(tell func(field tree.Node, sentence string)) {
	cells := append(slices.Clone(r.Sustained), r.bursts()...)
	for _, s := range shortfalls {
		short := slices.DeleteFunc(slices.Clone(cells), func(m Measurement) bool { return !s.has(&m) })
		if len(short) == 0 {
			continue
		}
		field := short[0].At.Get(s.key)
		sentence := fmt.Sprintf("%s is %s for %s: %s", s.key, field.Raw(), short[0].cell(), s.meaning)
		if len(short) > 1 {
			sentence += " (and in " + phrase.Count(len(short)-1, "more cell", "more cells") + ")"
		}
		tell(field, sentence)
	}
}

var limits = &check.Check{
	ID:       "throughput-limits",
	Severity: report.Warning,
	Title:    "Benchmark cells that did not run as labelled",
	Remedy:   "Do not compare these cells with those of other runs.",
	Doc: `A cell of llm-inference-bench results (one context size and concurrency) was skipped, had errors, was limited by
capacity, was underfilled, or ran at a lower concurrency than its label says. In a timed run, fewer requests complete than start.
That is by design, and is not reported.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, r *Results) {
		r.eachShortfall(func(field tree.Node, sentence string) { p.Reportf(file, check.Field(field), "%s", sentence) })
	}),
}
