package envelope

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

var headlineMetrics = []struct{ key, name, unit string }{
	{"throughput_tok_per_s", "Throughput", " tokens/s"},
	{"accuracy", "Accuracy", ""}, {"pass_at_1", "Pass at 1", ""}, {"wer_mean", "Word error rate", ""},
	{"chrf_mean", "chrF", ""}, {"recall_at_5_mean", "Recall at 5", ""}, {"persona_consistency_mean", "Persona consistency", ""},
	{"ttft_p50_ms", "First token, p50", " ms"}, {"ttft_p99_ms", "First token, p99", " ms"}, {"total_p50_ms", "Request, p50", " ms"},
	{"joules_per_token", "Energy", " J/token"}, {"n_samples", "Samples", ""},
}

// Summary implements typed.Document.
func (e *Envelope) Summary(*evidence.File, *evidence.Bundle) report.Summary {
	model := e.Model.ID
	if e.Quantization != nil && e.Quantization.Format != "" {
		model += " (" + e.Quantization.Format + ")"
	}
	s := report.Summary{
		Shows: fmt.Sprintf("A run of %s on %s, dated %s.", e.SuiteID, e.Model.ID, e.Timestamp.UTC().Format(time.DateOnly)),
		Facts: []report.Fact{{Name: "Model", Value: model}, {Name: "Engine", Value: strings.TrimSpace(e.Engine.Name + " " + e.Engine.Version)}},
	}
	if gpus := e.Hardware.gpuList(); gpus != "" {
		s.Facts = append(s.Facts, report.Fact{Name: "Hardware", Value: gpus})
	}
	for _, m := range headlineMetrics {
		if value, ok := e.metric(m.key); ok {
			s.Facts = append(s.Facts, report.Fact{Name: m.name, Value: phrase.Figure(value) + m.unit})
		}
	}
	if rate, ok := e.metric("ok_rate"); ok && rate < 1 {
		s.Limits = append(s.Limits, "Of the requests, "+phrase.Figure(100*rate)+"% succeeded.")
	}
	s.Limits = append(s.Limits, e.Warnings...)
	return s
}

func (h *Hardware) gpuList() string {
	var models []string
	counts := map[string]int{}
	for _, gpu := range h.GPUs {
		if counts[gpu.Model]++; counts[gpu.Model] == 1 {
			models = append(models, gpu.Model)
		}
	}
	for i, model := range models {
		models[i] = strconv.Itoa(counts[model]) + " × " + model
	}
	return strings.Join(models, ", ")
}
