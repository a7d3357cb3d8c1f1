package core

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/internal/history"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// FigureOptions say how figures are traced. The zero value suits most programs, and only History changes the report.
type FigureOptions struct {
	// Workers is the number of files that are read or traced at once. The default is one for each core, of which at most eight read.
	Workers int
	// Progress is told how many of the input's bytes have been read. Calls do not overlap.
	Progress func(done, total int64)
	// History, if it is set, is asked for earlier versions of the data. A figure that agreed with one, and does not with today's, differs.
	History bundle.History
}

// FigureResult is what [TraceFigures] gives.
type FigureResult struct {
	// Report holds every figure, and a finding for each difference.
	Report *report.Figures
	// LeftOut names what was in the input but is no part of the bundle, such as .git, a device, or a link that leads outside.
	LeftOut []string
	// IsArchive says that the input was one archive, whose content is the bundle.
	IsArchive bool
	// HistoryGap says why some history was not searched, or is nil.
	HistoryGap error

	writeUps []figures.WriteUp
}

// TraceFigures compares the figures that a bundle's write-ups and summaries state with its data.
// It hashes nothing, and reads only the first bytes of any other file. Its errors are those of [Verify].
func TraceFigures(ctx context.Context, in Input, opts FigureOptions) (result *FigureResult, err error) {
	limits, workers := Limits{}.WithDefaults(), workerCount(opts.Workers)
	opened, err := unpack.Open(in, limits, readerCount(opts.Workers), opts.Progress)
	if err != nil {
		return nil, err
	}
	defer func() {
		if closeErr := opened.Close(); err == nil && closeErr != nil {
			result, err = nil, closeErr
		}
	}()
	reader, sources := &input.Reader{Bundle: opened, Nesting: limits.Nesting}, newFigureSources(limits)
	contents, err := reader.First(ctx, sources.plan)
	if err != nil {
		return nil, err
	}
	found, err := sources.collect(ctx, reader, contents.Files)
	if err != nil {
		return nil, err
	}
	traced, err := trace(ctx, found, workers)
	if err != nil {
		return nil, err
	}
	var gap error
	// An archive's members are not the files of the repository around it.
	if _, isGiven := opts.History.(history.Given); isGiven || opts.History != nil && opened.Archive() == nil {
		if gap = traceHistory(ctx, opts.History, found, traced, workers); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	verdict.Clean(traced)
	return &FigureResult{Report: traced, LeftOut: contents.LeftOut(nil), IsArchive: opened.Archive() != nil, HistoryGap: gap, writeUps: found.WriteUps}, nil
}

func workerCount(wanted int) int { return cmp.Or(max(wanted, 0), runtime.GOMAXPROCS(0)) }

func readerCount(wanted int) int {
	return cmp.Or(max(wanted, 0), min(runtime.GOMAXPROCS(0), input.MostReaders))
}

// trace runs the tracer. A panic in it must not end the caller's process.
func trace(ctx context.Context, found figures.Evidence, workers int) (traced *report.Figures, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			traced, err = nil, fmt.Errorf("the figures cannot be traced: internal error: %v", cause)
		}
	}()
	found.Workers = workers
	traced, err = figures.Trace(ctx, found)
	return traced, cmp.Or(err, ctx.Err())
}
