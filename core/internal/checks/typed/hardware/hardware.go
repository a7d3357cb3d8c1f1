// Package hardware reads anvil-serving's samples of GPU memory and load, taken
// while one request of each context size ran.
//
// A segment is one such request. The document names the benchmark that sent
// them, without a digest; where that file is here, the two must agree.
package hardware

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// Formats lists this package's one format.
var Formats = typed.Formats{{
	Name:       "context-hardware-sampling.v1",
	Title:      "Context hardware sampling",
	Recognises: typed.HasSchema("anvil-serving.context-hardware-sampling/v1"),
	New:        func() typed.Document { return new(Sampling) },
	Checks:     []*check.Check{consistency, reservePolicy, unvouchedSource},
}}

// Sampling is the GPUs' memory and load at each context size.
type Sampling struct {
	At tree.Node `json:"-"`
	// The file of the benchmark that sent the requests.
	SourceArtifact string `json:"source_artifact,omitempty"`
	// The model's name.
	Model string `json:"model,omitempty"`
	// How it was spread over the GPUs.
	Topology string `json:"topology,omitempty"`
	// The memory that has to stay free on each GPU, in MiB.
	Reserve float64 `json:"reserve_policy_mib_per_gpu" jsonschema:"minimum=0"`
	// The time between two samples, in milliseconds.
	Interval float64 `json:"interval_ms" jsonschema:"minimum=1"`
	// One for each request, in the order of time.
	Segments []Segment `json:"segments" jsonschema:"minItems=1"`
}

// Segment is the samples of one request.
type Segment struct {
	At tree.Node `json:"-"`
	// Its number.
	Number int `json:"segment"`
	// The context size that was aimed at.
	Target int `json:"target_tokens"`
	// That size, held to what the server allows.
	Attempted *int `json:"attempted_context_tokens,omitempty"`
	// The prompt's real size, which may lie on either side of the target.
	Actual *int `json:"actual_prompt_tokens,omitempty"`
	// When the first sample was taken.
	First time.Time `json:"first_sample"`
	// When the last sample was taken.
	Last time.Time `json:"last_sample"`
	// How many were taken.
	Samples int `json:"samples" jsonschema:"minimum=0"`
	// The extremes on each GPU.
	GPUs []GPU `json:"gpus" jsonschema:"minItems=1"`
}

// GPU is the extremes on one GPU during a segment.
type GPU struct {
	At tree.Node `json:"-"`
	// Its name on the machine.
	Role string `json:"role"`
	// The least free memory, in MiB.
	MinFree float64 `json:"min_free_mib" jsonschema:"minimum=0"`
	// The highest load.
	MaxUtilization float64 `json:"max_utilization_percent,omitempty" jsonschema:"minimum=0,maximum=100"`
	// Whether the least free memory is at least the reserve.
	ReservePass bool `json:"reserve_pass"`
}

// shortfall gives the readings below the reserve, and the number of all.
func (s *Sampling) shortfall() (short []GPU, all int) {
	for _, segment := range s.Segments {
		for _, gpu := range segment.GPUs {
			if all++; gpu.MinFree < s.Reserve {
				short = append(short, gpu)
			}
		}
	}
	return short, all
}

func plainly(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Summary implements typed.Document.
func (s *Sampling) Summary(file *evidence.File, bundle *evidence.Bundle) report.Summary {
	short, all := s.shortfall()
	summary := report.Summary{
		Shows: fmt.Sprintf("GPU memory at %s: %d of %d readings keep the reserve of %s MiB free.",
			phrase.Count(len(s.Segments), "context size", "context sizes"), all-len(short), all, phrase.Figure(s.Reserve)),
		Facts: typed.Stated("Model", s.Model, "Hardware", s.Topology),
	}
	if len(short) > 0 {
		summary.Limits = []string{"Free memory fell below the reserve. The requests work, but the setup is not shown to be ready for production."}
	}
	if s.SourceArtifact != "" && bundle.Find(file, s.SourceArtifact) == nil {
		summary.Missing = []string{s.SourceArtifact}
	}
	if all > 0 {
		summary.Tables = []report.Table{s.table()}
	}
	return summary
}

// labels names the readings of a segment. Where two have one role, each still gets a column.
func (s Segment) labels() []string {
	labels, seen := make([]string, len(s.GPUs)), map[string]int{}
	for i, gpu := range s.GPUs {
		labels[i] = gpu.Role
		for seen[labels[i]]++; seen[labels[i]] > 1; seen[labels[i]]++ {
			labels[i] = fmt.Sprintf("%s (%d)", labels[i], seen[labels[i]])
		}
	}
	return labels
}

func (s *Sampling) table() report.Table {
	const mostGPUs = 64
	t := report.Table{Title: "Least free memory", Unit: "MiB", RowTitle: "Context", ColumnTitle: "GPU", Floor: plainly(s.Reserve)}
	for _, segment := range s.Segments {
		for _, label := range segment.labels() {
			if len(t.Columns) < mostGPUs && !slices.Contains(t.Columns, label) {
				t.Columns = append(t.Columns, label)
			}
		}
	}
	for _, segment := range s.Segments {
		row := report.Row{Label: phrase.Number(segment.Target), Cells: make([]string, len(t.Columns))}
		for at, label := range segment.labels() {
			if i := slices.Index(t.Columns, label); i >= 0 {
				row.Cells[i] = plainly(segment.GPUs[at].MinFree)
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
