package trace

import "github.com/assay-verify/assay/core/internal/figures/index"

const bit = index.Bit

// The weights of the model. All other evidence is computed from how many values share a name, a record or a folder.
const (
	// enoughEvidence is what a trace needs: about one figure in 32 could still reach it by chance.
	enoughEvidence = 5 * bit
	// votingDigits is the least evidence in a figure's digits that lets it vote on its lines. Most two-digit figures
	// have it.
	votingDigits = 45 * bit / 10
	// longDigits is the evidence of about four digits. A figure that long was surely copied from somewhere.
	longDigits = 105 * bit / 10
	// assumptionCost is the penalty for reading a value in a unit that it does not state, or with the other sign.
	assumptionCost = 15 * bit / 10
	// missCost is the penalty to a group for each figure of the line that it does not have.
	missCost = bit / 2
	// aligned is the evidence of about three digits in a small record. A line must give that much to count as support,
	// and a figure with fewer bits in its digits counts as short.
	aligned = 6 * bit
	// maxForLine keeps a long row from outweighing all else, since the errors of its figures are not independent.
	maxForLine = 14 * bit
	// minForTerm and maxForTerm bound the evidence of one matching word. Even a word that all the data has is worth
	// something, and even a rare word can match by accident.
	minForTerm, maxForTerm = 2 * bit, 6 * bit
	// unnamedWordCost is the penalty for each word of a value's key that the write-up lacks. A word higher up in the
	// path costs a third of it.
	unnamedWordCost = 15 * bit / 10
	// wrongLabelCost is the penalty for a word of a value's path that belongs to another row or column, and for a key
	// other than the one that the heading names.
	wrongLabelCost = 4 * bit
	// mistakeOdds is how rarely an author gets a figure wrong: about once in 32 times.
	mistakeOdds = 5 * bit
	// nearbyRivals is the largest number of values (2,048) among which one is looked for by its names alone.
	nearbyRivals = 11 * bit
	// decisive is the lead that one value needs over every other before a figure is said to differ from it.
	decisive = 3 * bit
)

// These limits keep the work for one figure constant.
const (
	// maxAgreeing is the most agreeing values that are taken from one scope. With more, agreeing is almost no evidence.
	maxAgreeing = 96
	// maxMembers is the size of the largest group whose members are all considered, and maxGroups the number of a line's
	// groups that are.
	maxMembers, maxGroups = 1024, 3
	// maxNamed is the most values that are considered only because of their key.
	maxNamed = 400
)
