package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/client"
)

func publishCommand() *cobra.Command {
	var service client.Client
	var isConfirmed, withdraws bool
	cmd := &cobra.Command{
		Use:   "publish RESULT --api URL",
		Short: "Give a recorded result a public address and a badge, or withdraw them",
		Long: `Publish a result, so that anyone who has its address can read it without a token. RESULT is the
ID that assay submit printed. The command prints the address, and a badge for a README.

Without --yes it publishes nothing, and only says what would become visible.
The token is read from ASSAY_TOKEN.`,
		Args: takes(1, "the result to publish, by the ID that assay submit printed"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := completeClient(&service); err != nil {
				return err
			}
			ctx, cancel := context.WithTimeout(cmd.Context(), time.Minute)
			defer cancel()
			if withdraws {
				err := service.Withdraw(ctx, args[0])
				if err == nil {
					terminal.Say(os.Stderr, "the result is not public any more; if you publish it again, it gets a different address")
				}
				return err
			}
			if terminal.Say(os.Stderr, client.VisibleWhenPublished); !isConfirmed {
				return errors.New("nothing was published; add --yes to publish it")
			}
			p, err := service.Publish(ctx, args[0])
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Address: %s\nBadge:   %s\n", core.Visible(p.URL), core.Visible(p.Markdown))
			return err
		},
	}
	cmd.Flags().StringVar(&service.URL, "api", "", "the `URL` of the service")
	cmd.Flags().BoolVar(&isConfirmed, "yes", false, "confirm that the result may be published")
	cmd.Flags().BoolVar(&withdraws, "withdraw", false, "close the result's public address permanently")
	cmd.MarkFlagsMutuallyExclusive("yes", "withdraw")
	return cmd
}
