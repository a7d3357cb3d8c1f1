package main

import (
	"bytes"
	"context"
	"crypto"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
)

type sealing struct {
	folder, key, originals string
	force, gitignore       bool
}

func sealCommand() *cobra.Command {
	var s sealing
	cmd := &cobra.Command{
		Use:   "seal DIR",
		Short: "Write a checksum list for a folder, and optionally sign it",
		Long: `Write the checksum of every file in a folder to ` + core.SealList + `. With --key, also sign that list in
` + core.SealSignature + `. If the folder has symbolic links, ` + core.SealLinks + ` records where each leads.

Any problems that a reviewer would see are printed to standard error. One checksum for the whole folder
is printed to standard output. Publish it separately, so that reviewers can give it to verify --expect.`,
		Example: `  assay seal results/ --key assay.key
  assay seal public/ --originals private/`,
		Args: takes(1, "one folder to seal"),
		RunE: func(cmd *cobra.Command, args []string) error {
			s.folder = args[0]
			return s.run(cmd.Context(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&s.key, "key", "", "sign with the private key in this PEM `FILE`, such as one from assay keygen")
	cmd.Flags().StringVar(&s.originals, "originals", "", "if you removed private details, record in "+core.SealRecord+" which files differ from the originals in `DIR`")
	cmd.Flags().BoolVar(&s.gitignore, "gitignore", false, gitignoreUsage)
	cmd.Flags().BoolVar(&s.force, "force", false, "replace an earlier seal, and say what differs from it")
	return cmd
}

func (s *sealing) run(ctx context.Context, out io.Writer) error {
	listing, err := listFolder(s.folder)
	if err != nil {
		return err
	}
	opts, err := s.options(listing)
	if err == nil && s.gitignore {
		err = leaveOutIgnored(ctx, listing, core.Options{}, core.SealList, core.SealSignature, core.SealLinks)
	}
	if err == nil {
		err = s.checkOverwrite()
	}
	if err != nil {
		return err
	}
	bar := terminal.NewBar(os.Stderr, "Reading")
	opts.Progress = bar.Update
	sealed, err := core.Seal(ctx, listing.Input, opts)
	bar.Clear()
	if err != nil {
		return fmt.Errorf("%s: %w", s.folder, err)
	}
	sayLeftOut(listing, sealed.LeftOut)
	warnOfIgnored(listing, sealed.Report)
	sayChanges(sealed.Changes)
	if err := sayProblems(sealed.Report); err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(sealed.Files))
	for _, name := range names {
		if err := disk.Replace(listing.PathOf(name), sealed.Files[name]); err != nil {
			return err
		}
	}
	terminal.Say(os.Stderr, "wrote "+strings.Join(names, ", ")+"; the checksum of the whole folder, for verify --expect, is")
	_, err = fmt.Fprintln(out, sealed.Report.Bundle.Digest)
	return err
}

func sayChanges(changes []string) {
	const most = 50
	if len(changes) == 0 {
		return
	}
	terminal.Say(os.Stderr, "this seal differs from the earlier one:")
	for _, change := range changes[:min(len(changes), most)] {
		fmt.Fprintln(os.Stderr, "  "+core.Visible(change))
	}
	if len(changes) > most {
		fmt.Fprintf(os.Stderr, "  … and %d more\n", len(changes)-most)
	}
}

func listFolder(path string) (*disk.Listing, error) {
	listing, err := disk.List([]string{path})
	if err == nil && listing.Input.Loose {
		return nil, errors.New(path + " is not a folder")
	}
	return listing, err
}

func (s *sealing) options(folder *disk.Listing) (opts core.SealOptions, err error) {
	if s.key != "" {
		opts.Key, err = load("key", s.key, func(key []byte) (crypto.Signer, error) {
			if name := folder.FileWith(key); name != "" && bytes.Contains(key, []byte("PRIVATE")) {
				return nil, errors.New("it is inside the folder, as " + name + ", and would be published with it; move it out")
			}
			return parsePrivateKey(key)
		})
		if err != nil {
			return opts, err
		}
	}
	if s.originals != "" {
		originals, err := listFolder(s.originals)
		if err != nil {
			return opts, err
		}
		if folder.Contains(originals) {
			return opts, errors.New("the originals in " + s.originals + " are inside the folder, and would be published with it; move them out")
		}
		opts.Originals = &originals.Input
	}
	return opts, nil
}

// checkOverwrite refuses to replace an earlier seal without --force, or to leave its signature beside a new list.
func (s *sealing) checkOverwrite() error {
	for _, name := range []string{core.SealList, core.SealSignature, core.SealLinks, core.SealRecord} {
		path := s.folder + string(filepath.Separator) + name
		switch _, err := os.Lstat(path); {
		case err != nil, name == core.SealRecord && s.originals == "":
		case !s.force:
			return errors.New(filepath.Clean(path) + " exists already; --force replaces it")
		case name == core.SealSignature && s.key == "":
			return errors.New(filepath.Clean(path) + " signs the earlier list; sign again with --key, or remove it")
		}
	}
	return nil
}
