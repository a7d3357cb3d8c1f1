package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
)

// outputFlags say in which forms a report is written, and where.
type outputFlags struct {
	format   string
	files    []string // each as FORMAT=FILE
	baseline string
	style    core.Style
}

func formatNames() string { return strings.Join(core.Forms(), ", ") }

func (f *outputFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.format, "format", "text", "print the report in this `FORMAT`: "+formatNames())
	flags.StringArrayVar(&f.files, "output", nil, "also write the report to a file, given as `FORMAT=FILE`")
	flags.BoolVar(&f.style.All, "all", false, "list every entry in text and Markdown, not only the first few")
	flags.StringVar(&f.baseline, "baseline", "", "for the exit code, ignore the problems that an earlier JSON `REPORT` already has")
}

func (f *outputFlags) check(inputs []string) error {
	if !slices.Contains(core.Forms(), f.format) {
		return fmt.Errorf("--format %s: the formats are %s", f.format, formatNames())
	}
	var taken []string
	for _, output := range f.files {
		format, path, _ := strings.Cut(output, "=")
		if !slices.Contains(core.Forms(), format) || path == "" {
			return fmt.Errorf("--output %s: write FORMAT=FILE, such as json=report.json; the formats are %s", output, formatNames())
		}
		if isSameFile(path, f.baseline) {
			return fmt.Errorf("--output %s: that is the baseline, and overwriting it would hide the new problems from the next run; to renew it, run without --baseline", output)
		}
		isSame := func(other string) bool { return isSameFile(path, other) }
		if slices.ContainsFunc(inputs, isSame) {
			return fmt.Errorf("--output %s: this run reads that file, and would overwrite it; write the report somewhere else", output)
		}
		if slices.ContainsFunc(taken, isSame) {
			return fmt.Errorf("--output %s: another report goes to that file already", output)
		}
		taken = append(taken, path)
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second) || filepath.Clean(a) == filepath.Clean(b)
}

// list checks the flags, and finds the bundle. Neither its files nor the other inputs may be among those about to be written.
func (f *outputFlags) list(paths []string, inputs ...string) (*disk.Listing, error) {
	if err := f.check(inputs); err != nil {
		return nil, err
	}
	listing, err := disk.List(paths)
	if err == nil && f.baseline != "" {
		f.style.Baseline, err = load("baseline", f.baseline, core.ParseBaseline)
	}
	if err != nil {
		return nil, err
	}
	for _, output := range f.files {
		if _, path, _ := strings.Cut(output, "="); listing.Holds(path) {
			return nil, errors.New(path + " is one of the files being checked, and would be overwritten; write the report somewhere else")
		}
	}
	return listing, nil
}

// isOnlyJSON reports whether no form for people is asked for.
func (f *outputFlags) isOnlyJSON() bool {
	return f.format == "json" && !slices.ContainsFunc(f.files, func(output string) bool { return !strings.HasPrefix(output, "json=") })
}

// conclude writes the report, and returns the exit code for its verdict as an error.
func (f *outputFlags) conclude(report *core.Report, listing *disk.Listing) error {
	return f.concludeWith(report, report, listing)
}

// concludeWith is like conclude. JSON is written from report, and every other format from forPeople, which adds git's history.
func (f *outputFlags) concludeWith(report, forPeople *core.Report, listing *disk.Listing) error {
	f.style.InArchive = listing.WasOpened(report)
	f.style.Root = listing.FromWorkingFolder(f.style.InArchive)
	err := f.write(os.Stdout, func(w io.Writer, form string, style core.Style) error {
		if form == "json" {
			return core.Write(w, form, report, style)
		}
		return core.Write(w, form, forPeople, style)
	})
	if err != nil {
		return err
	}
	if f.style.Baseline == nil {
		return exitFor(report.Verdict)
	}
	verdict, problems := f.style.Baseline.Judge(report)
	f.printNewProblems(problems)
	return exitFor(verdict)
}

func (f *outputFlags) printNewProblems(problems []string) {
	const most = 20
	switch n := len(problems); {
	case n == 0:
		terminal.Say(os.Stderr, "no problem is new since the baseline")
	case n == 1:
		terminal.Say(os.Stderr, "1 problem is new since the baseline:")
	case n > most && !f.style.All:
		terminal.Say(os.Stderr, fmt.Sprintf("%d problems are new since the baseline; --all lists more than these:", n))
		problems = problems[:most]
	default:
		terminal.Say(os.Stderr, fmt.Sprintf("%d problems are new since the baseline:", n))
	}
	for _, problem := range problems {
		fmt.Fprintln(os.Stderr, "  "+core.Visible(problem))
	}
}

// write writes the --output files first and standard output last, so that no verdict is printed if a file cannot be written.
func (f *outputFlags) write(stdout *os.File, writeForm func(w io.Writer, form string, style core.Style) error) error {
	for _, output := range f.files {
		format, path, _ := strings.Cut(output, "=")
		file, err := os.Create(path)
		if err == nil {
			err = errors.Join(writeForm(file, format, f.style), file.Close())
		}
		if err != nil {
			return fmt.Errorf("%s cannot be written: %w", path, disk.Cause(err))
		}
	}
	printed := f.style
	printed.Colour = terminal.HasColour(stdout)
	if err := writeForm(stdout, f.format, printed); err != nil {
		return fmt.Errorf("the report cannot be printed: %w", disk.Cause(err))
	}
	return nil
}

func exitFor(verdict core.Verdict) error {
	switch verdict {
	case core.Pass:
		return nil
	case core.Fail:
		return exitCode(exitFail)
	default:
		return exitCode(exitInconclusive)
	}
}
