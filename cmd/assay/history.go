package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/core"
)

// historyFlags say whether git's history is asked, and whether JSON holds its answers.
type historyFlags struct{}

func (f *historyFlags) register(*pflag.FlagSet)        {}
func (f *historyFlags) registerFigures(*pflag.FlagSet) {}

func (f *historyFlags) conclude(_ context.Context, output *outputFlags, result *core.Result, listing *disk.Listing) error {
	return output.conclude(result.Report, listing)
}

func (f *historyFlags) traceFigures(ctx context.Context, listing *disk.Listing, opts core.FigureOptions) (*core.FigureResult, error) {
	return core.TraceFigures(ctx, listing.Input, opts)
}
