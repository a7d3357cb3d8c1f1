package main

import (
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
)

func figuresCommand() *cobra.Command {
	var output outputFlags
	var history historyFlags
	var scope scopeFlags
	cmd := &cobra.Command{
		Use:   "figures PATH...",
		Short: "Compare the numbers in a write-up with its data",
		Long: `Find the numbers that are reported as results (figures), and compare each with the data files.
They are looked for in write-ups (Markdown, LaTeX or plain text), and in data files that summarise samples.
PATH is a folder, a zip or tar archive, or several files.

The exit code:
  0  traced    at least one number agrees with the data, and none differs
  1  differs   a number differs from the data
  3  untraced  no number could be compared with data
  2            the command line is wrong, or the files cannot be read`,
		Example: `  assay figures .
  assay figures README.md results/
  assay figures . --output html=figures.html
  assay figures . --baseline known.json`,
		Args: somePaths("the write-up and its data"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if _, err := (core.Policy{Only: scope.only}).Canonical(); err != nil {
				return err
			}
			listing, err := scope.list(cmd.Context(), &output, paths, core.Options{})
			if err != nil {
				return err
			}
			collectEagerly(listing.Input)
			bar := terminal.NewBar(os.Stderr, "Reading")
			result, err := history.traceFigures(cmd.Context(), listing, core.FigureOptions{Progress: bar.Update})
			if bar.Clear(); err != nil {
				return err
			}
			if err := result.Narrow(scope.only); err != nil {
				return err
			}
			result.Report.Notes = append(result.Report.Notes, scope.leftOutNotes()...)
			sayLeftOut(listing, result.LeftOut)
			if counts := result.Report.Counts; listing.Input.Loose && len(listing.Input.Files) == 1 && !result.IsArchive && counts.Traced == 0 {
				terminal.Say(os.Stderr, "only the file that you named was read; name its data too, or its folder")
			}
			return output.concludeFigures(result, listing)
		},
	}
	output.register(cmd.Flags())
	scope.register(cmd.Flags(), "check only the write-ups that match `GLOB`; data is still looked for everywhere")
	history.registerFigures(cmd.Flags())
	cmd.Flags().SortFlags = false
	return cmd
}

// collectEagerly keeps the heap near what is in use where a file is large. Its text and its
// tree are garbage once its values are read, and by default the heap would double past them.
func collectEagerly(in core.Input) {
	const large, percent = 8 << 20, 25
	if os.Getenv("GOGC") == "" && slices.ContainsFunc(in.Files, func(f core.File) bool { return f.Size > large }) {
		debug.SetGCPercent(percent)
	}
}

// concludeFigures writes the report on figures, and ends the command with its exit code.
func (f *outputFlags) concludeFigures(result *core.FigureResult, listing *disk.Listing) error {
	f.style.Root, f.style.InArchive = listing.FromWorkingFolder(result.IsArchive), result.IsArchive
	err := f.write(os.Stdout, func(w io.Writer, form string, style core.Style) error {
		return core.WriteFigures(w, form, result, style)
	})
	if err != nil {
		return err
	}
	differs := result.Report.Counts.Differs > 0
	if f.style.Baseline != nil {
		problems := f.style.Baseline.JudgeFigures(result.Report)
		f.printNewProblems(problems)
		differs = len(problems) > 0
	}
	switch {
	case differs:
		return exitCode(exitFail)
	case result.Report.Counts.Traced == 0:
		return exitCode(exitInconclusive)
	}
	return nil
}
