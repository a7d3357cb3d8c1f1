package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sigstore/sigstore-go/pkg/tuf"
	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
)

func fetchRootCommand() *cobra.Command {
	var mirror, anchor string
	cmd := &cobra.Command{
		Use:   "fetch-root",
		Short: "Download Sigstore's public keys, so that its signatures can be checked offline",
		Long: `Download the keys and certificates of Sigstore's public instance (its trusted root) through TUF,
and keep them in your cache folder. assay verify never goes online. It uses this copy for Sigstore
signatures unless you give --trusted-root. Run this again when Sigstore changes its keys.

The path of the file is printed, so that you can also give it to the page or the service.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			path, err := fetchRoot(mirror, anchor)
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), path)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&mirror, "mirror", tuf.DefaultMirror, "the `URL` of the TUF repository")
	cmd.Flags().StringVar(&anchor, "tuf-root", "", "the root.json `FILE` of another instance's repository")
	return cmd
}

func cachedRootPath() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "assay", "sigstore", "trusted_root.json"), err
}

func fetchRoot(mirror, anchor string) (string, error) {
	path, err := cachedRootPath()
	if err != nil {
		return "", err
	}
	// The repository's metadata is kept too, which is what shows a later rollback.
	options := tuf.DefaultOptions().WithRepositoryBaseURL(mirror).WithCachePath(filepath.Join(filepath.Dir(path), "tuf"))
	if anchor != "" {
		if options.Root, err = load("TUF root", anchor, asIs); err != nil {
			return "", err
		}
	}
	var root []byte
	client, err := tuf.New(options)
	if err == nil {
		root, err = client.GetTarget("trusted_root.json")
	}
	if err == nil {
		_, err = core.Policy{}.WithTrustedRoot(root)
	}
	if err != nil {
		return "", fmt.Errorf("no trusted root could be fetched from %s: %w", mirror, err)
	}
	return path, disk.Replace(path, root)
}

// cachedRoot gives what fetch-root has kept, or nil.
func cachedRoot() map[string]any {
	path, err := cachedRootPath()
	if err != nil {
		return nil
	}
	policy, err := load("cached trusted root", path, core.Policy{}.WithTrustedRoot)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		terminal.Say(os.Stderr, err.Error()+"; run assay fetch-root again")
	}
	return policy.TrustedRoot
}
