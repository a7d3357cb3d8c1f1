package trace

import "github.com/assay-verify/assay/core/internal/figures/index"

const bit = index.Bit

// The model's constants. All else follows from how many values share a name, a record or a folder.
const (
	// sure is the evidence for a trace: one figure in 32 that has this much may still have it by chance.
	sure = 5 * bit
	// telling is the least for a figure's digits to say anything about where its neighbours are from. Most with two digits have it.
	telling = 45 * bit / 10
	// copied is the digits from which a figure was surely taken from somewhere: four of them. One that is shorter may be anything.
	copied = 105 * bit / 10
	// assumed is the cost of reading a value in a unit that it does not state, or with the other sign.
	assumed = 15 * bit / 10
	// missed is the cost to a group of each figure on the line that it does not have.
	missed = bit / 2
	// aligned is what a line must give a group before that counts as structure: one figure of three digits in a small record.
	aligned = 6 * bit
	// mostForLine keeps a long row from outweighing all else, since its figures do not err independently.
	mostForLine = 14 * bit
	// leastForTerm and mostForTerm bound a word's worth. It has some even where all the data has it, and a rare word is still only a word.
	leastForTerm, mostForTerm = 2 * bit, 6 * bit
	// unnamedInKey is the cost of each word of a value's key that the write-up does not have. Further up its path, a word costs a third.
	unnamedInKey = 15 * bit / 10
	// contrary is the cost of a word in a value's path that belongs to another row or column, and of a key that is not the one which the heading names.
	contrary = 4 * bit
	// mistaken is how rarely an author gets a figure wrong: about once in 32 times.
	mistaken = 5 * bit
	// closeAtHand is the largest crowd in which a value is looked for by its names alone.
	closeAtHand = 11 * bit
	// decisive is the lead that one value must have over every other before a figure is held against it.
	decisive = 3 * bit
)

// The bounds that keep the work for one figure constant.
const (
	mostAgreeing = 96
	// mostMembers is the largest group whose members are each considered, and mostGroups how many groups of a line are.
	mostMembers, mostGroups = 1024, 3
	// mostNamed is the most values that are considered for their key alone.
	mostNamed = 400
)
