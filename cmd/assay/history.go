package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/pflag"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/repo"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"

	"github.com/assay-verify/assay/core/bundle"
)

// historyFlags say whether git's history is asked, and whether JSON holds its answers.
type historyFlags struct{ isOn, isOff bool }

func (f *historyFlags) register(flags *pflag.FlagSet) {
	flags.BoolVar(&f.isOn, "history", false, "include earlier versions from git's history in the JSON report too")
	f.registerFigures(flags)
}

func (f *historyFlags) registerFigures(flags *pflag.FlagSet) {
	flags.BoolVar(&f.isOff, "no-history", false, "do not look for earlier versions in git's history")
}

// conclude writes the report with what history explains, and ends the command with its verdict.
func (f *historyFlags) conclude(ctx context.Context, output *outputFlags, result *core.Result, listing *disk.Listing) error {
	if f.isOn && f.isOff {
		return errors.New("--history and --no-history contradict each other; give one of them")
	}
	if f.isOff || !f.isOn && output.isOnlyJSON() {
		return output.conclude(result.Report, listing)
	}
	explained, gap := result.WithHistory(ctx, historyOf(listing))
	if err := ctx.Err(); err != nil {
		return err
	}
	f.warnOfGap(gap)
	if f.isOn {
		return output.conclude(explained, listing)
	}
	return output.concludeWith(result.Report, explained, listing)
}

func (f *historyFlags) traceFigures(ctx context.Context, listing *disk.Listing, opts core.FigureOptions) (*core.FigureResult, error) {
	if !f.isOff {
		opts.History = historyOf(listing)
	}
	result, err := core.TraceFigures(ctx, listing.Input, opts)
	if err == nil {
		f.warnOfGap(result.HistoryGap)
	}
	return result, err
}

func historyOf(listing *disk.Listing) bundle.History {
	return repo.History{Folder: listing.Root(), Revision: listing.Revision}
}

// warnOfGap prints why some history was not searched.
func (f *historyFlags) warnOfGap(gap error) {
	switch isOutside := errors.Is(gap, repo.ErrNone); {
	case isOutside && f.isOn:
		terminal.Say(os.Stderr, "there is no history, because the bundle is not in a git repository")
	case !isOutside && gap != nil:
		terminal.Say(os.Stderr, gap.Error())
	}
}
