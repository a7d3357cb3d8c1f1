// Package llmbench reads the results of llm-inference-bench, in its early form too.
//
// A cell is one concurrency at one context size. Its throughput is repeated in the summary table. If the client
// counted the tokens, the throughput is those tokens divided by the measured seconds. A negative throughput marks a
// cell that was skipped or failed. No published file with burst cells is known, so a broken rule only warns for
// those.
package llmbench

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// Formats lists this package's one format.
var Formats = typed.Formats{{
	Name:  "llm-inference-bench.v1",
	Title: "llm-inference-bench results",
	Recognises: func(root tree.Node) bool {
		results := root.Get("results")
		return results.Kind() == tree.Array && root.Get("metadata", "concurrency_levels").Exists() &&
			(root.Get("summary_table").Exists() || strings.Contains(results.Raw(), `"aggregate_tps"`))
	},
	New:    func() typed.Document { return new(Results) },
	Checks: []*check.Check{consistency, burstConsistency, limits},
}}

// Results is one run of the benchmark.
type Results struct {
	At tree.Node `json:"-"`
	// What was measured, and how.
	Metadata Metadata `json:"metadata"`
	// The cells of sustained decoding.
	Sustained []Measurement `json:"results"`
	// Their throughput, by context size and then by concurrency.
	SustainedTable map[string]map[string]any `json:"summary_table"`
	// The cells of bursts, measured end to end, in the shape of results.
	Burst []any `json:"burst_results,omitempty"`
	// Their throughput, in the shape of summary_table.
	BurstTable any `json:"burst_summary_table,omitempty"`
	// The speed of reading a prompt, by its size.
	Prefill any `json:"prefill,omitempty"`

	matrices []Matrix
}

// Metadata says what was measured.
type Metadata struct {
	// The model's name.
	Model string `json:"model,omitempty"`
	// What served the model.
	Engine string `json:"engine,omitempty"`
	// When the run was made.
	Timestamp string `json:"timestamp,omitempty"`
	// How many seconds each cell ran.
	Duration float64 `json:"duration_per_test,omitempty"`
}

// Measurement is one cell.
type Measurement struct {
	At tree.Node `json:"-"`
	// How many requests were kept open.
	Concurrency int `json:"concurrency"`
	// The size of each prompt.
	Context int `json:"context_tokens"`
	// Output tokens per second, of all requests together; negative where the cell was skipped or failed.
	Throughput float64 `json:"aggregate_tps"`
	// Who counted the tokens; it starts with openai_ where the client did.
	Source string `json:"aggregate_source,omitempty"`
	// The output tokens that the client counted.
	Tokens *float64 `json:"client_output_tokens,omitempty"`
	// The seconds over which it counted them.
	Seconds *float64 `json:"measurement_seconds,omitempty"`
	// How many requests the server really ran at once.
	Effective *float64 `json:"effective_concurrency,omitempty"`
	// The requests that failed.
	Errors int `json:"num_errors,omitempty"`
	// Whether the server lacked the memory for this cell.
	CapacityLimited bool `json:"capacity_limited,omitempty"`
	// Whether the server ran fewer requests than were asked for.
	Underfilled bool `json:"underfilled,omitempty"`
}

// Cell is a place in the matrix.
type Cell struct{ Context, Concurrency int }

func (c Cell) String() string {
	return fmt.Sprintf("concurrency %d at context %s", c.Concurrency, contextLabel(c.Context))
}

func contextLabel(tokens int) string {
	if tokens > 0 && tokens%1024 == 0 {
		return strconv.Itoa(tokens/1024) + "k"
	}
	return phrase.Number(tokens)
}

func (m *Measurement) cell() Cell { return Cell{m.Context, m.Concurrency} }

func (m *Measurement) isMeasured() bool { return m.Throughput >= 0 && !math.IsInf(m.Throughput, 0) }

// Matrix holds the throughput of the cells that were measured.
type Matrix map[Cell]float64

func matrixOf(cells []Measurement) Matrix {
	matrix := Matrix{}
	for _, m := range cells {
		if m.isMeasured() {
			matrix[m.cell()] = m.Throughput
		}
	}
	return matrix
}

// bursts gives the burst cells that have the shape of the others.
func (r *Results) bursts() []Measurement {
	var cells []Measurement
	for node := range r.At.Get("burst_results").Children() {
		var m Measurement
		if len(typed.Decode(node, &m)) == 0 {
			cells = append(cells, m)
		}
	}
	return cells
}

// Matrices gives the sustained matrix, and that of the bursts.
func (r *Results) Matrices() []Matrix {
	if r.matrices == nil {
		r.matrices = []Matrix{matrixOf(r.Sustained), matrixOf(r.bursts())}
	}
	return r.matrices
}

// Count tells how many cells of a kind there are, and how many of them were measured.
func (r *Results) Count(burst bool) (all, measured int) {
	if burst {
		return len(r.Burst), len(r.Matrices()[1])
	}
	return len(r.Sustained), len(r.Matrices()[0])
}
