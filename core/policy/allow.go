package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/report"
)

// The reservations that are not named after a claim's status or cause.
const (
	Uncovered     = "uncovered"
	Unread        = "unread"
	UnknownSigner = "unknown-signer"
	Unsigned      = "unsigned"
	Unpinned      = "unpinned"
	Link          = "link"
	Inside        = "inside"
	// Unproven is a verdict, and can be allowed as a reservation is.
	Unproven = "unproven"
)

// Reservations lists all that a policy can allow.
func Reservations() []string { return slices.Clone(allowable) }

var allowable = []string{
	string(report.Absent), string(report.NamesakeDiffers), string(report.Redacted),
	string(report.LineEndings), string(report.FinalNewline), string(report.BOM), string(report.JSONFormatting),
	string(report.Compressed), string(report.Renamed), string(report.Appended), string(report.LFSPointer),
	Uncovered, Unread, UnknownSigner, Unsigned, Unpinned, Link, Inside, Unproven,
}

// Allows reports whether the policy allows a reservation about the file at a
// path. As in .gitignore, a glob without a slash is matched against the base name.
func (p Policy) Allows(reservation, file string) bool {
	return slices.ContainsFunc(p.Allow, func(allowance string) bool {
		name, glob, hasGlob := strings.Cut(allowance, "=")
		return name == reservation && (!hasGlob || matches(glob, file))
	})
}

func checkAllowance(allowance string) error {
	name, glob, hasGlob := strings.Cut(allowance, "=")
	switch {
	case !slices.Contains(allowable, name):
		return fmt.Errorf("cannot allow %q: the reservations are %s", name, strings.Join(allowable, ", "))
	case hasGlob && name == Unproven:
		return fmt.Errorf("cannot allow %q: unproven is about the whole bundle, and takes no glob", allowance)
	case hasGlob:
		if err := checkGlob(glob, name == string(report.Absent)); err != nil {
			return fmt.Errorf("cannot allow %q: %w", allowance, err)
		}
	}
	return nil
}
