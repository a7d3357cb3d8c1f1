package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/core"
)

// checkAllowances refuses a glob of --allow that matches nothing. One in a policy file may be meant for other bundles.
func (f *policyFlags) checkAllowances(listing *disk.Listing, r *core.Report) error {
	for _, list := range f.allow {
		for _, allowance := range splitAllowances(list) {
			name, glob, hasGlob := strings.Cut(allowance, "=")
			isLink := func(f core.File) bool {
				return f.Link != "" && core.Policy{Allow: []string{allowance}}.Allows(name, f.Path)
			}
			if hasGlob && !core.MatchesSomething(allowance, r) && !slices.ContainsFunc(listing.Input.Files, isLink) {
				if strings.HasPrefix(glob, "!") {
					return fmt.Errorf("cannot allow %q: a glob cannot be negated; name the files that must be accounted for with --only", allowance)
				}
				return fmt.Errorf("cannot allow %q: %s matches no file that is here or that has a checksum here", allowance, glob)
			}
		}
	}
	return nil
}

// splitAllowances splits at commas, but not at those inside a glob's braces.
func splitAllowances(list string) []string {
	var allowances []string
	start, depth := 0, 0
	for i, c := range list {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == ',' && depth == 0:
			allowances, start = append(allowances, list[start:i]), i+1
		}
	}
	return append(allowances, list[start:])
}
