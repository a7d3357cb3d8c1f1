package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda"
)

func backupCommand() *cobra.Command {
	return withBackupFile(&cobra.Command{
		Use:   "backup FILE",
		Short: "Back up the data folder of assay serve",
		Long: `Back up the data folder of assay serve to a new .tar.gz file. The service may keep running.

The backup holds the results, reports, receipts, tokens, publications, watched bundles and uploads that
are not yet verified. It also holds the private key, so the file is made readable only by you.`,
	}, func(ctx context.Context, file, data string) (lambda.BackupManifest, string, error) {
		manifest, err := lambda.Backup(ctx, data, file)
		return manifest, "Wrote " + file + ". It holds the private key, so keep it secret.", err
	})
}

func restoreCommand() *cobra.Command {
	return withBackupFile(&cobra.Command{
		Use:   "restore FILE",
		Short: "Restore the data folder of assay serve from a backup",
		Long:  "Restore the data folder of assay serve from a backup. The folder must be new or empty.",
	}, func(ctx context.Context, file, data string) (lambda.BackupManifest, string, error) {
		manifest, err := lambda.Restore(ctx, file, data)
		return manifest, "The folder " + data + " now holds the backup of " + manifest.Created.Format(time.RFC3339) +
			".\nAny token revoked since then is valid again, and any public address withdrawn since then is public again.", err
	})
}

func withBackupFile(cmd *cobra.Command, run func(ctx context.Context, file, data string) (_ lambda.BackupManifest, summary string, _ error)) *cobra.Command {
	data := cmd.Flags().String("data", defaultData(), "the data folder `DIR` of assay serve")
	cmd.Args = takes(1, "the backup file")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		context.AfterFunc(ctx, stop) // a second signal ends the command at once
		manifest, summary, err := run(ctx, args[0], *data)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		fmt.Fprintf(out, "%s\nResults: %d, of which not yet final: %d\n", summary, manifest.Results, manifest.Unfinished)
		if manifest.Incomplete > 0 {
			fmt.Fprintf(out, "Results whose report or receipt was already missing or changed: %d\n", manifest.Incomplete)
		}
		for _, name := range manifest.LeftOut {
			fmt.Fprintf(out, "%s is left out, since it is not a regular file or changed while it was copied.\n", core.Visible(name))
		}
		return nil
	}
	return cmd
}
