package main

import (
	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/core"

	"github.com/assay-verify/assay/core/policy"
)

// completeFlags has the shell offer the values of each flag that takes one of a few.
func completeFlags(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		values := map[string][]string{"format": core.Forms(), "allow": policy.Reservations(), "require": {"signed", "no-warnings"}}
		if cmd.Name() == "diff" {
			values["format"] = []string{"text", "json"}
		}
		for flag, offered := range values {
			_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(offered, cobra.ShellCompDirectiveNoFileComp)) // not every command has each
		}
	}
}
