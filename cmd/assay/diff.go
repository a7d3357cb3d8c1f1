package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/repo"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
)

func diffCommand() *cobra.Command {
	var policy policyFlags
	var format string
	var all bool
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what differs between two folders, archives or saved reports",
		Long: `Show which files were added, removed or changed, which numbers changed in JSON files,
and which checksums (claims), signatures and findings have a different status.

Each side is a folder, an archive, a file, or a report saved with --format json.
A side that is not an existing path is read from git: REVISION:PATH is that path at that revision,
and REVISION alone is the current folder at that revision.
The exit code is 0 if nothing differs, 1 if something does, and 2 on an error.`,
		Example: "  assay diff results-v1/ results-v2.zip\n  assay diff HEAD~1:results results",
		Args:    takes(2, "two things to compare: the old version and the new"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if format != "text" && format != "json" {
				return fmt.Errorf("--format %s: the formats of assay diff are text and json", format)
			}
			difference, err := compare(cmd.Context(), paths, &policy)
			if err == nil {
				err = writeDifference(cmd.OutOrStdout(), difference, format, all)
			}
			if err == nil && len(difference.Changes) > 0 {
				return exitCode(exitFail)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "print the difference as `text` or json")
	cmd.Flags().BoolVar(&all, "all", false, "list every change in text, not the first 20 of each kind")
	policy.register(cmd.Flags())
	cmd.Flags().SortFlags = false
	return cmd
}

func compare(ctx context.Context, paths []string, flags *policyFlags) (core.Difference, error) {
	policy, err := flags.load()
	if err != nil {
		return core.Difference{}, err
	}
	policy.Only = nil // a difference is of all files
	listings := make([]*disk.Listing, len(paths))
	for i, path := range paths {
		if listings[i], err = listVersion(path); err != nil {
			return core.Difference{}, err
		}
	}
	results, publicRoot := make([]*core.Result, len(paths)), cachedRoot()
	for i, listing := range listings {
		bar := terminal.NewBar(os.Stderr, "Reading")
		results[i], err = core.Load(ctx, listing.Input, core.Options{Policy: policy, PublicRoot: publicRoot, Progress: bar.Update, Lanes: chosenLanes()})
		if bar.Clear(); err != nil {
			return core.Difference{}, fmt.Errorf("%s: %w", []string{"OLD", "NEW"}[i], err)
		}
		sayLeftOut(listing, results[i].LeftOut)
	}
	return core.Compare(ctx, results[0], results[1])
}

func writeDifference(w io.Writer, d core.Difference, format string, all bool) error {
	if format == "json" {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(d)
	}
	most := 20
	if all {
		most = len(d.Changes)
	}
	_, err := io.WriteString(w, d.Text(most))
	for _, note := range d.Notes {
		terminal.Say(os.Stderr, note)
	}
	return err
}

// listVersion finds one side of a difference: a path or, where there is no such path, REVISION:PATH or a revision of the working folder.
func listVersion(version string) (*disk.Listing, error) {
	listing, err := disk.List([]string{version})
	if _, statErr := os.Lstat(version); statErr == nil {
		return listing, err
	}
	revision, path, hasPath := strings.Cut(version, ":")
	snapshot, revisionErr := repo.SnapshotAt(revision, []string{path})
	switch {
	case revisionErr == nil:
		return listSnapshot(snapshot), nil
	case hasPath && !errors.Is(revisionErr, repo.ErrNone):
		return nil, fmt.Errorf("%s: %w", version, revisionErr)
	}
	return nil, err
}
