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
		Short: "Write a checksum list of a folder, and sign it",
		Long: `Write ` + core.SealList + ` for every file of a folder and, with a key, sign it in ` + core.SealSignature + `.
Where the folder has symbolic links, ` + core.SealLinks + ` records where each leads.

What a reviewer would still find goes to standard error. The digest of the sealed
bundle goes to standard output: publish it apart from the folder, for verify --expect.`,
		Example: `  assay seal results/ --key assay.key
  assay seal public/ --originals private/`,
		Args: takes(1, "which one folder to seal"),
		RunE: func(cmd *cobra.Command, args []string) error {
			s.folder = args[0]
			return s.run(cmd.Context(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&s.key, "key", "", "sign with the private key in a PEM `FILE`")
	cmd.Flags().StringVar(&s.originals, "originals", "", "record in "+core.SealRecord+" which files differ from their unscrubbed originals in `DIR`")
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
		err = s.checkRoom()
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
	sayIgnored(listing, sealed.Report)
	sayChanges(sealed.Changes)
	if len(core.NewReview(sealed.Report).Groups) > 0 {
		terminal.Say(os.Stderr, "a reviewer of the sealed folder will read this:")
		if err := core.Write(os.Stderr, "text", sealed.Report, core.Style{Colour: terminal.HasColour(os.Stderr)}); err != nil {
			return err
		}
	}
	names := slices.Sorted(maps.Keys(sealed.Files))
	for _, name := range names {
		if err := disk.Replace(listing.PathOf(name), sealed.Files[name]); err != nil {
			return err
		}
	}
	terminal.Say(os.Stderr, "wrote "+strings.Join(names, ", ")+"; the bundle's digest is")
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
				return nil, errors.New("it lies in the folder as " + name + ", and would be published with it; move it out")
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
			return opts, errors.New("the originals in " + s.originals + " lie in the folder, and would be published with it; move them out")
		}
		opts.Originals = &originals.Input
	}
	return opts, nil
}

// checkRoom refuses to overwrite anything unasked, or to leave a signature that no longer holds.
func (s *sealing) checkRoom() error {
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
