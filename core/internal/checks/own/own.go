// Package own runs the checks that a program brings with it.
package own

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Validate reports the first check that cannot be run.
func Validate(checks []check.Check) error {
	for i, c := range checks {
		switch {
		case !isOwnID(c.ID):
			return fmt.Errorf(`the check ID %q must have the form OWNER/NAME, such as "acme/has-seed", in lower-case letters, digits, dots and hyphens, with each part starting with a letter or a digit`, c.ID)
		case slices.ContainsFunc(checks[:i], func(other check.Check) bool { return other.ID == c.ID }):
			return fmt.Errorf("two checks have the ID %s", c.ID)
		case c.Severity != report.Error && c.Severity != report.Warning && c.Severity != report.Note:
			return fmt.Errorf("the check %s has the severity %q; set it to report.Error, report.Warning or report.Note", c.ID, c.Severity)
		case c.Run == nil:
			return fmt.Errorf("the check %s has no Run function", c.ID)
		}
	}
	return nil
}

func isOwnID(id string) bool {
	owner, name, _ := strings.Cut(id, "/")
	return isIDPart(owner) && isIDPart(name)
}

func isIDPart(part string) bool {
	return part != "" && part[0] != '.' && part[0] != '-' && strings.Trim(part, "abcdefghijklmnopqrstuvwxyz0123456789.-") == ""
}

// WithoutSettings gives a copy of the policy that does not mention the checks, for the built-in ones to validate.
func WithoutSettings(p policy.Policy, checks []check.Check) policy.Policy {
	p.Checks = maps.Clone(p.Checks)
	for _, c := range checks {
		delete(p.Checks, c.ID)
	}
	return p
}
