package core

import (
	"fmt"
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
)

// checkScope refuses a glob that matches no file, since a misspelt one would leave evidence unexamined.
func checkScope(policy Policy, files []*evidence.File) error {
	for _, glob := range policy.Only {
		one := Policy{Only: []string{glob}}
		if !slices.ContainsFunc(files, func(f *evidence.File) bool { return one.InScope(f.Path) }) {
			return &Refusal{Reason: fmt.Sprintf("the scope %q (--only) matches no file; a glob is matched from the bundle's root", glob)}
		}
	}
	return nil
}
