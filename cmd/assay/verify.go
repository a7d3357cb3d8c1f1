package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
)

func verifyCommand() *cobra.Command {
	var policy policyFlags
	var output outputFlags
	var receipt receiptFlags
	var history historyFlags
	var scope scopeFlags
	cmd := &cobra.Command{
		Use:   "verify PATH...",
		Short: "Check files against the checksums and signatures that come with them",
		Long: `Check a folder, a zip or tar archive, or several files (the bundle) against the checksums and
signatures in it. Checksums are found in lists such as SHA256SUMS, and in JSON, Markdown and other text.
Reported numbers are compared with the data too, as assay figures does; a difference is a warning.

The exit code is the verdict:
  0  pass       every file is unchanged, holds the checksums of others, or is an exception that you allowed
  1  fail       a file has changed, a signature is invalid, a check found an error, or a requirement is not met
  3  qualified  nothing was found to be altered, but something could not be confirmed (a reservation)
  3  unproven   no checksum or signature confirms any file
  2             no verdict: the command line is wrong, or the bundle cannot be read`,
		Example: `  assay verify results/
  assay verify results.zip --allow line-endings,uncovered=README.md
  assay verify result.json --expect 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
  assay verify . --only 'results/**' --gitignore
  assay verify results/ --rev v1.0
  assay verify results/ --output json=report.json`,
		Args: somePaths("what to verify"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			chosen, err := policy.load(scope.only...)
			if err == nil {
				chosen, err = receipt.addTo(chosen)
			}
			if err != nil {
				return err
			}
			opts := core.Options{Policy: chosen, PublicRoot: cachedRoot()}
			listing, err := scope.list(cmd.Context(), &output, paths, opts, append(policy.files(), receipt.file, receipt.key)...)
			if err != nil {
				return err
			}
			opts.Withheld = scope.leftOutNotes()
			result, err := verify(cmd.Context(), listing, opts)
			if err == nil {
				err = policy.checkAllowances(listing, result.Report)
			}
			if err != nil {
				return err
			}
			scope.hintAtFilesElsewhere(listing, result)
			return history.conclude(cmd.Context(), &output, result, listing)
		},
	}
	output.register(cmd.Flags())
	scope.register(cmd.Flags(), "verify only the files that match `GLOB`; the others are still searched for checksums")
	history.register(cmd.Flags())
	receipt.register(cmd.Flags())
	policy.register(cmd.Flags())
	cmd.Flags().SortFlags = false
	return cmd
}

func somePaths(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("name " + what + ": a folder, an archive or some files; see " + cmd.CommandPath() + " --help")
		}
		return nil
	}
}

func verify(ctx context.Context, listing *disk.Listing, opts core.Options) (*core.Result, error) {
	bar := terminal.NewBar(os.Stderr, "Reading")
	opts.Progress, opts.Lanes = bar.Update, chosenLanes()
	result, err := core.Verify(ctx, listing.Input, opts)
	bar.Clear()
	if err != nil {
		return nil, err
	}
	sayLeftOut(listing, result.LeftOut)
	if listing.Input.Loose && isLoneFileWithAbsentTargets(result.Report) {
		terminal.Say(os.Stderr, "only the file that you named was read; to check the files beside it, name its folder")
	}
	return result, nil
}

func chosenLanes() string { return os.Getenv("ASSAY_LANES") }

func isLoneFileWithAbsentTargets(report *core.Report) bool {
	for _, reservation := range report.Reservations {
		if reservation.Name == "absent" && reservation.Open > 0 {
			return report.Bundle.Files == 1
		}
	}
	return false
}

// sayLeftOut prints the files that were skipped: those that the listing left out, with its reasons, and then those
// that the core did.
func sayLeftOut(listing *disk.Listing, byCore []string) {
	const mostNamed = 10
	explained := map[string]bool{}
	for _, withReason := range listing.LeftOut {
		explained[withReason[:strings.LastIndex(withReason, " (")]] = true
	}
	names := slices.Concat(listing.LeftOut, slices.DeleteFunc(slices.Clone(byCore), func(name string) bool { return explained[name] }))
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "and more")
	}
	if len(names) > 0 {
		terminal.Say(os.Stderr, "left out: "+strings.Join(names, ", "))
	}
}
