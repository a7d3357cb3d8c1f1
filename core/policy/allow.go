package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/report"
)

// These are reservations that a policy can allow. The others are named after a claim's [report.Status] or [report.Cause].
const (
	// Uncovered is a file that no checksum or signature vouches for.
	Uncovered = "uncovered"
	// Unread is a document, a line of a checksum list or a signature that could not be examined.
	Unread = "unread"
	// UnknownSigner is a valid signature by somebody whom the policy does not trust.
	UnknownSigner = "unknown-signer"
	// Unsigned is a file that no trusted signature vouches for, where one is required.
	Unsigned = "unsigned"
	// Unpinned is a file that an expected checksum list does not lead to.
	Unpinned = "unpinned"
	// Link is a symbolic link whose target nothing vouches for, in a bundle that is signed or has an expected digest.
	Link = "link"
	// Inside is an archive in the bundle whose content fails or cannot be verified.
	Inside = "inside"
	// Unproven is the verdict on a bundle in which nothing vouches for any file. It can be allowed like a reservation.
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
// Unlike there, "!" is an ordinary character, and a glob that starts with "/" matches no file of the bundle.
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
		// This is laxer than checkScope, because stored policies have globs such as /a and !a. They allow less than they seem to, which is safe.
		if err := checkGlob(glob); err != nil {
			return fmt.Errorf("cannot allow %q: %w", allowance, err)
		}
	}
	return nil
}
