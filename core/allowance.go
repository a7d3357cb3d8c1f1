package core

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/report"
)

// MatchesSomething reports whether an entry of a policy's allow list matches a file or a link of a report, or a name in one of its claims.
// One that does not is most likely misspelt.
//
// Deprecated: It serves assay's own command and page, and is of little use elsewhere.
func MatchesSomething(allowance string, r *Report) bool {
	reservation, _, _ := strings.Cut(allowance, "=")
	one := Policy{Allow: []string{allowance}}
	matches := func(path string) bool { return path != "" && one.Allows(reservation, path) }
	return slices.ContainsFunc(r.Files, func(f report.File) bool { return matches(f.Path) }) ||
		slices.ContainsFunc(r.Links, func(l report.Link) bool { return matches(l.Path) }) ||
		slices.ContainsFunc(r.Claims, func(c report.Claim) bool {
			name := path.Clean(strings.ReplaceAll(c.Name, `\`, "/"))
			return matches(c.Wanted) || c.Name != "" && (matches(name) || matches(path.Join(path.Dir(c.Source), name)))
		})
}
