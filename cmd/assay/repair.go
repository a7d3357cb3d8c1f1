package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/lambda"
)

func repairCommand() *cobra.Command {
	var data string
	var newKey bool
	cmd := &cobra.Command{
		Use:   "repair",
		Short: "Recover a damaged data folder of assay serve",
		Long: `Save every record that can still be read in a damaged results.db, and rebuild the others from
their receipts. The damaged file is kept. Stop the service first.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			done, err := lambda.Repair(data, newKey)
			printKeyOutcome(cmd.OutOrStdout(), done, newKey && err == nil)
			if err == nil {
				printRecordCounts(cmd.OutOrStdout(), done)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&data, "data", defaultData(), "the data folder `DIR` of assay serve")
	cmd.Flags().BoolVar(&newKey, "new-key", false, "continue with a new key if receipt-key.pem was lost or replaced")
	return cmd
}

func printKeyOutcome(out io.Writer, done lambda.Repaired, wasAsked bool) {
	switch {
	case done.OldKeyAt != "":
		fmt.Fprintf(out, "The service has a new key. Earlier receipts are checked with %s.\n", done.OldKeyAt)
	case done.HasNewKey:
		fmt.Fprintln(out, "The service has a new key. The old public key is not known; if you have a copy, put it in the folder's retired-keys/.")
	case wasAsked:
		fmt.Fprintln(out, "The key is undamaged, and is left as it is.")
	}
}

func printRecordCounts(out io.Writer, done lambda.Repaired) {
	switch {
	case done.KeptAt != "":
		fmt.Fprintf(out, "Wrote a new results.db. The damaged one is kept as %s.\n", done.KeptAt)
	case done.IsRewritten:
		fmt.Fprintln(out, "Wrote a new results.db.")
	default:
		fmt.Fprintln(out, "results.db is undamaged, and is left as it is.")
	}
	fmt.Fprintf(out, "Results that could be read: %d\nResults rebuilt from their receipts: %d\n", done.Saved, done.Rebuilt)
	if done.Rebuilt > 0 {
		fmt.Fprintln(out, "A rebuilt result lacks the name of its token, and may lack its source; a backup has both. If it was for a watched bundle, that bundle is verified again.")
	}
	if done.Incomplete > 0 {
		fmt.Fprintf(out, "Results whose report or receipt is missing or changed: %d\n", done.Incomplete)
	}
	if done.UnusableReceipts > 0 {
		fmt.Fprintf(out, "Receipts that are damaged, or signed by a key that is not in retired-keys/: %d\n", done.UnusableReceipts)
	}
}
