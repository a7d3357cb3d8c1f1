// Package figures finds the numbers that write-ups state as results, and traces each to the data. It runs the packages
// below it, and turns their outcomes into a report:
//
//   - stated finds the figures of a write-up, with their units and labels.
//   - data reads each data file into a tree, and index makes its values searchable.
//   - terms matches the words of a label with those of a key.
//   - trace decides which value each figure stands for. Start there to learn the method.
//   - aggregate and stats compute counts and statistics over the rows of the data.
//   - summary checks the statistics that data files state themselves, such as a mean beside its samples.
package figures

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/summary"
	"github.com/assay-verify/assay/core/internal/figures/trace"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
	"github.com/assay-verify/assay/core/report"
)

// The checks that report a difference.
const (
	TableCheck   = "table-figure"
	MatrixCheck  = "matrix-figure"
	ProseCheck   = "prose-figure"
	SummaryCheck = "summary-figure"
)

// WriteUp is a document under its path in the bundle.
type WriteUp struct {
	Path string
	*writeup.Document
}

// Evidence is the write-ups and the data to compare. Both lists are sorted by path.
type Evidence struct {
	WriteUps []WriteUp
	Data     []data.Named
	// Notes says which files the caller had to leave out.
	Notes []string
	// Workers is how many write-ups are traced at once.
	Workers int

	keepsReadings bool
}

// Trace returns the report on every figure. It fails only if the context is cancelled.
func Trace(ctx context.Context, in Evidence) (*report.Figures, error) {
	// Summaries do not depend on write-ups, so they are compared concurrently. If that panics, OnceValue repeats the
	// panic in the call below.
	compare := sync.OnceValue(func() []report.Figure { return summary.Compare(ctx, in.Data) })
	var background sync.WaitGroup
	if in.Workers > 1 {
		background.Go(func() {
			defer func() { _ = recover() }()
			compare()
		})
	}
	traced := traceWriteUps(ctx, in)
	if background.Wait(); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r := &report.Figures{Schema: report.FiguresSchema, Rules: report.Rules, Notes: append([]string{}, in.Notes...)}
	all := make([][]report.Figure, len(traced))
	for i, t := range traced {
		all[i], r.Notes = t.figures, append(r.Notes, t.notes...)
	}
	summaries := compare()
	r.Figures = append([]report.Figure{}, slices.Concat(append(all, summaries)...)...)
	slices.SortStableFunc(r.Figures, func(a, b report.Figure) int { return strings.Compare(a.Source, b.Source) })
	isSummary := map[string]bool{}
	for _, f := range summaries {
		isSummary[f.Source] = true
	}
	tally(r, isSummary, in.Data)
	return r, ctx.Err()
}

// A writeUpResult is the result of tracing one write-up.
type writeUpResult struct {
	figures []report.Figure
	notes   []string
	// readings is set only when tracing to an earlier version of the data.
	readings map[figureKey]reading
}

func traceWriteUps(ctx context.Context, in Evidence) []writeUpResult {
	// The data is indexed once the first figure is found, so a bundle without any costs nothing.
	indexed := sync.OnceValue(func() *index.Index { return index.New(ctx, in.Data) })
	tracer := sync.OnceValue(func() *trace.Tracer { return trace.New(indexed()) })
	traceOne := func(w WriteUp) (result writeUpResult) {
		// A bug in tracing must not keep the user from getting a verdict on the files.
		defer func() {
			if cause := recover(); cause != nil {
				result.notes = []string{fmt.Sprintf("The figures in %s were not compared, because of an internal error in assay: %v. Check them by hand.", w.Path, cause)}
			}
		}()
		if text := stated.In(w.Document); len(text.Blocks) > 0 {
			outcomes := tracer().Trace(ctx, w.Path, text)
			if result = describe(w, text, outcomes, indexed()); in.keepsReadings {
				result.readings = readingsIn(w, text, outcomes)
			}
		}
		return result
	}
	results := make([]writeUpResult, len(in.WriteUps))
	// The longest write-ups go first, so that the workers finish at about the same time.
	order := make([]int, len(in.WriteUps))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(len(in.WriteUps[b].Source), len(in.WriteUps[a].Source)) })
	var next atomic.Int64
	var workers sync.WaitGroup
	for range max(in.Workers, 1) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(order) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				results[order[i]] = traceOne(in.WriteUps[order[i]])
			}
		})
	}
	workers.Wait()
	return results
}
