// Package own runs the checks that a program brings with it.
package own

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Validate reports the first check that cannot be run.
func Validate(checks []check.Check) error {
	for i, c := range checks {
		switch {
		case !isOwnID(c.ID):
			return fmt.Errorf(`the check ID %q must have the form OWNER/NAME, such as "acme/has-seed", in lower-case letters, digits, dots and hyphens`, c.ID)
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
	return owner != "" && name != "" && strings.Trim(owner+name, "abcdefghijklmnopqrstuvwxyz0123456789.-") == ""
}

// WithoutSettings gives a copy of the policy that does not mention the checks, for the built-in ones to validate.
func WithoutSettings(p policy.Policy, checks []check.Check) policy.Policy {
	p.Checks = maps.Clone(p.Checks)
	for _, c := range checks {
		delete(p.Checks, c.ID)
	}
	return p
}

// Run runs the checks in turn, and gives their findings and outcomes unsorted.
func Run(ctx context.Context, checks []check.Check, p policy.Policy, subject Subject) (findings []report.Finding, outcomes []report.Check, err error) {
	for _, c := range checks {
		outcome := report.Check{ID: c.ID, Outcome: report.Off, Title: c.Title, Remedy: c.Remedy}
		if setting := p.Checks[c.ID]; setting != policy.Off {
			c.Severity = cmp.Or(report.Severity(setting), c.Severity)
			found, err := runOne(ctx, c, subject)
			if err != nil {
				return nil, nil, fmt.Errorf("the check %s did not finish: %w", c.ID, err)
			}
			if outcome.Outcome = report.Held; len(found) > 0 {
				outcome.Outcome = report.Found
			}
			findings = append(findings, found...)
		}
		outcomes = append(outcomes, outcome)
	}
	return findings, outcomes, nil
}

func runOne(ctx context.Context, c check.Check, subject Subject) ([]report.Finding, error) {
	files := &fileReader{Subject: subject}
	found, err := c.Run(ctx, &check.Pass{Report: subject.Report, Figures: subject.Figures, ReadFiles: files.read})
	if err := cmp.Or(files.failure, err, ctx.Err()); err != nil {
		return nil, err
	}
	found = slices.Clone(found)
	for i := range found {
		f := &found[i]
		if f.Message == "" {
			return nil, errors.New("it gave a finding without a Message")
		}
		f.Check, f.Severity, f.File, f.Line = c.ID, c.Severity, subject.pathInBundle(f.File), max(f.Line, 0)
		f.Identity = cmp.Or(f.Identity, digest.Sum([]byte(f.Message))[:identityLength])
	}
	return found, nil
}

// identityLength is the number of hex digits in the identities of the built-in checks.
const identityLength = 16
