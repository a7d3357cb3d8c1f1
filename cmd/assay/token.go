package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/lambda"
)

func tokenCommand() *cobra.Command {
	var data, table string
	cmd := &cobra.Command{
		Use:   "token",
		Short: "Add, list and revoke the service's access tokens",
		Long:  "Add, list and revoke the tokens of assay serve or, with --table, of a deployment on AWS.\nA change takes effect at once.",
	}
	cmd.PersistentFlags().StringVar(&data, "data", defaultData(), "the data folder `DIR` of assay serve")
	cmd.PersistentFlags().StringVar(&table, "table", "", "the `NAME` of a deployment's DynamoDB table, reached with your AWS credentials")
	cmd.MarkFlagsMutuallyExclusive("data", "table")

	add := func(use, short string, names int, run func(context.Context, lambda.Tokens, string, io.Writer) error) {
		cmd.AddCommand(&cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(names), RunE: func(cmd *cobra.Command, args []string) (err error) {
			tokens := lambda.LocalTokens(data)
			if table != "" {
				if tokens, err = lambda.AWSTokens(cmd.Context(), table); err != nil {
					return err
				}
			}
			return run(cmd.Context(), tokens, strings.Join(args, ""), cmd.OutOrStdout())
		}})
	}
	add("add NAME", "Make a token and print it; it cannot be shown again", 1, func(ctx context.Context, tokens lambda.Tokens, name string, out io.Writer) error {
		token, err := tokens.Add(ctx, name)
		if err == nil {
			_, err = fmt.Fprintln(out, token)
		}
		return err
	})
	add("revoke NAME", "Revoke a token", 1, func(ctx context.Context, tokens lambda.Tokens, name string, _ io.Writer) error {
		return tokens.Revoke(ctx, name)
	})
	add("list", "List the tokens' names", 0, func(ctx context.Context, tokens lambda.Tokens, _ string, out io.Writer) error {
		all, err := tokens.List(ctx)
		for _, token := range all {
			fmt.Fprintf(out, "%s  %s\n", token.Created.Format(time.DateOnly), token.Name)
		}
		return err
	})
	return cmd
}
