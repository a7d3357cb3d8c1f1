package verdict

import (
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// expect names the requirement that an expected checksum makes.
const expect = "expect"

func (j *judge) weighRequirements() {
	for _, e := range j.Trust.Expected {
		requirement := report.Requirement{Name: expect, Digest: e.Hex, Algorithm: string(e.Algorithm), Found: e.Found, Met: e.IsMet(), Message: j.describeExpectation(e)}
		if e.File != nil {
			requirement.File = e.File.Path
		}
		j.report.Requirements = append(j.report.Requirements, requirement)
	}
	if j.Policy.Receipt != nil {
		j.report.Requirements = append(j.report.Requirements, j.checkReceipt(*j.Policy.Receipt))
	}
	for _, name := range j.Policy.Require {
		requirement := report.Requirement{Name: name}
		switch name {
		case policy.NoWarnings:
			requirement.Met, requirement.Message = j.hasNoWarnings()
		case policy.Signed:
			requirement.Met, requirement.Message = j.isSigned()
		}
		j.report.Requirements = append(j.report.Requirements, requirement)
	}
}

// describeExpectation says whether an expected checksum matches. It gives both digests in full, so that a person can
// compare them.
func (j *judge) describeExpectation(e evidence.Expectation) string {
	checksum, both := "the expected "+e.Algorithm.Title(), ": expected "+e.Hex+", found "+e.Found
	switch {
	case e.IsMet():
		return e.Of + " matches " + checksum + both
	case e.Instead != "":
		return e.Of + " does not match " + checksum + ", which is that of " + e.Instead + " inside it" + both
	case e.Of != "":
		return e.Of + " does not match " + checksum + both + labelHints[e.Algorithm]
	case e.Algorithm == digest.SHA256:
		return checksum + " " + e.Hex + " does not match any file, nor the bundle as a whole, whose checksum is " + j.report.Bundle.Digest
	}
	return checksum + " " + e.Hex + " does not match any file" + labelHints[e.Algorithm]
}

// labelHints name the algorithms whose tools print a digest of the same length without a label.
var labelHints = map[digest.Algorithm]string{
	digest.SHA256: ". If it is a BLAKE3, BLAKE2b or SHA-3 checksum, it needs its label, as in BLAKE3:DIGEST",
	digest.SHA512: ". If it is a BLAKE2b (b2sum) or SHA-3 checksum, it needs its label, as in BLAKE2b:DIGEST",
}

func (j *judge) hasNoWarnings() (bool, string) {
	warnings := 0
	for _, f := range j.Findings {
		if f.Severity == report.Warning {
			warnings++
		}
	}
	if warnings == 0 {
		return true, "there are no warnings"
	}
	return false, "the policy accepts no warnings, but there " + phrase.Agree(warnings, "is ", "are ") + phrase.Number(warnings)
}
