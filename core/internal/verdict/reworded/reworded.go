// Package reworded translates the findings of version 0.1.0 into the present wording.
//
// A baseline of that version, and a comparison of two reports, recognise a finding by its message. Whoever
// rewords a finding that 0.1.0 reported must therefore add the old and the new words here.
package reworded

import "strings"

var oldToNew = strings.NewReplacer(
	"so it pins nothing", "so it identifies nothing",
	"so they pin nothing", "so they identify nothing",
	"the hash of nothing", "the checksum of empty input",
	"which nothing vouches for", "which no checksum covers",
	"about the largest value", "little more than the largest sample",
	"no write-up, so no stated figure", "no write-up, such as a README, so no reported number",
	"stands twice in", "appears twice in",
	"searched for claims", "searched for checksums",
	"no digest binds", "no checksum covers",
	"digest, so nothing vouches for the control run", "checksum, so the control run cannot be confirmed",
	"digest, so nothing vouches for it", "checksum, so that file cannot be confirmed",
	": functional evidence, not promotion evidence", ", so the run works but misses its own memory target",
)

// Message gives a finding's message as this version words it.
func Message(stored string) string { return oldToNew.Replace(stored) }
