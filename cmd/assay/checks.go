package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/check"
)

func checksCommand() *cobra.Command {
	checks := core.Checks()
	slices.SortFunc(checks, func(a, b check.Description) int { return strings.Compare(a.ID, b.ID) })
	cmd := &cobra.Command{
		Use:   "checks [ID]",
		Short: "List the checks, or explain one",
		Long: `List the checks that assay verify runs besides comparing checksums, or explain the one with this ID.
A report shows the ID in brackets. An error fails the verification; a warning or a note does not.`,
		Example: "  assay checks table-figure",
		Args:    atMostOneCheck,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listChecks(cmd.OutOrStdout(), checks)
			}
			i := slices.IndexFunc(checks, func(c check.Description) bool { return c.ID == args[0] })
			if i < 0 {
				return noSuchCheck(args[0])
			}
			return explainCheck(cmd.OutOrStdout(), checks[i])
		},
	}
	for _, c := range checks {
		cmd.ValidArgs = append(cmd.ValidArgs, c.ID)
	}
	return cmd
}

func atMostOneCheck(_ *cobra.Command, args []string) error {
	if len(args) > 1 {
		return errors.New("name one check to explain, or none to list them all")
	}
	return nil
}

func listChecks(w io.Writer, checks []check.Description) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, c := range checks {
		fmt.Fprintf(table, "%s\t%s\t%s\n", c.ID, c.Severity, c.Title)
	}
	return table.Flush()
}

func explainCheck(w io.Writer, c check.Description) error {
	tuning := fmt.Sprintf(`A policy file (--policy) can change its severity, or switch it off: {"checks": {%q: "off"}}`, c.ID)
	if c.Integrity {
		tuning = "This is an integrity check, so a policy cannot switch it off or lower its severity."
	}
	_, err := fmt.Fprintf(w, "%s (%s): %s\n\n%s\n\n%s\n\n%s\n", c.ID, c.Severity, c.Title, wrap(c.Doc), wrap(c.Remedy), tuning)
	return err
}

func wrap(paragraph string) string {
	const width = 80
	lines := []string{""}
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; len(lines[last])+len(word) < width {
			lines[last] = strings.TrimSpace(lines[last] + " " + word)
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
