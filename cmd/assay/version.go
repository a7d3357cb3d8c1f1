package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/core"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version of assay and of its rules",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "assay %s (rules %s)\n", core.Version, core.Rules)
			return err
		},
	}
}
