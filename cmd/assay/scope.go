package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/repo"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
)

const gitignoreUsage = "leave out the files that git ignores, unless a checksum is stated for them"

// scopeFlags say which files are read, and from where.
type scopeFlags struct {
	only      []string
	gitignore bool
	revision  string

	flags *pflag.FlagSet
	// snapshot is set once the files of a revision are listed.
	snapshot *repo.Snapshot
}

func (f *scopeFlags) register(flags *pflag.FlagSet, onlyUsage string) {
	f.flags = flags
	flags.StringArrayVar(&f.only, "only", nil, onlyUsage)
	flags.BoolVar(&f.gitignore, "gitignore", false, gitignoreUsage)
	flags.StringVar(&f.revision, "rev", "", "read the files from this git `REVISION`, without a checkout")
}

// list finds the bundle in the working copy or in the revision. The inputs are the other files that the run reads.
func (f *scopeFlags) list(ctx context.Context, output *outputFlags, paths []string, opts core.Options, inputs ...string) (*disk.Listing, error) {
	if !f.flags.Changed("rev") {
		listing, err := output.list(paths, inputs...)
		if err == nil && f.gitignore {
			err = leaveOutIgnored(ctx, listing, opts)
		}
		return listing, err
	}
	// With no paths, this only checks the flags and reads the baseline.
	_, err := output.list(nil, inputs...)
	if err != nil {
		return nil, err
	}
	if f.snapshot, err = repo.SnapshotAt(f.revision, paths); err != nil {
		return nil, err
	}
	return listSnapshot(f.snapshot), nil
}

// leftOutNotes gives the report's notes on files that were not passed to the core.
func (f *scopeFlags) leftOutNotes() (sentences []string) {
	if f.gitignore {
		sentences = append(sentences, "The files that git ignores were left out (--gitignore), unless a checksum is stated for them.")
	}
	if f.snapshot != nil && len(f.snapshot.Submodules) > 0 {
		sentences = append(sentences, "Submodules were left out, since the revision does not hold their files: "+firstNames(f.snapshot.Submodules)+".")
	}
	return sentences
}

func listSnapshot(s *repo.Snapshot) *disk.Listing {
	if len(s.Pointers) > 0 {
		terminal.Say(os.Stderr, "the revision holds only Git LFS pointers, and not the content, of "+firstNames(s.Pointers))
	}
	return disk.AtRevision(s.Commit, s.Root, s.Input, s.LeftOut)
}

// leaveOutIgnored drops the ignored files that no claim names. The replaced files stay, and their claims do not count.
func leaveOutIgnored(ctx context.Context, listing *disk.Listing, opts core.Options, replaced ...string) error {
	ignored, err := repo.Ignored(listing.Root(), slices.DeleteFunc(listing.Found(), func(name string) bool { return slices.Contains(replaced, name) }))
	if err != nil {
		return fmt.Errorf("--gitignore: %w", err)
	}
	in := core.Input{Files: slices.DeleteFunc(slices.Clone(listing.Input.Files), func(f core.File) bool { return slices.Contains(replaced, f.Path) })}
	if ignored, err = core.Unclaimed(ctx, in, ignored, opts); err != nil || len(ignored) == 0 {
		return err
	}
	listing.Drop(ignored)
	terminal.Say(os.Stderr, "left out what git ignores: "+firstNames(ignored))
	return nil
}

func firstNames(names []string) string {
	const most = 3
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
