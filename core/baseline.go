package core

import (
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// Baseline is an earlier report whose problems are accepted, so that only new ones count.
type Baseline struct{ known verdict.Baseline }

// ParseBaseline reads a report, or a report on figures, that was saved as JSON.
func ParseBaseline(data []byte) (*Baseline, error) {
	known, err := verdict.NewBaseline(data, Checks())
	if err != nil {
		return nil, err
	}
	return &Baseline{*known}, nil
}

// Judge gives the verdict that a report earns by its new problems alone, and a sentence for each of them.
func (b *Baseline) Judge(r *Report) (Verdict, []string) { return b.known.Judge(r) }

// JudgeFigures gives a sentence for each figure that differs from the data and did not in the baseline.
func (b *Baseline) JudgeFigures(r *report.Figures) []string { return b.known.JudgeFigures(r) }
