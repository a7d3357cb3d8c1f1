package verdict

import (
	"path"
	"strings"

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

// describeExpectation says whether an expected checksum matches. If not, it gives both digests in full, so that a
// person can compare them.
func (j *judge) describeExpectation(e evidence.Expectation) string {
	checksum, both := "the expected "+e.Algorithm.Title(), ": expected "+e.Hex+", found "+e.Found
	if e.IsMet() {
		return e.Of + " matches " + checksum + ": " + e.Hex
	}
	switch strays := j.straysBeside(e); {
	case len(strays) > 0:
		return "the bundle does not match " + checksum + " only because " + phrase.List(strays, mostNamed) +
			phrase.Agree(len(strays), " was added; remove it", " were added; remove them") + ", and verify again"
	case e.Instead != "":
		return e.Of + " does not match " + checksum + ", which is that of " + e.Instead + " inside it" + both
	case e.Of != "":
		return e.Of + " does not match " + checksum + both + labelHints[e.Algorithm]
	case e.Algorithm == digest.SHA256:
		return checksum + " " + e.Hex + " does not match any file, nor the bundle as a whole, whose checksum is " + j.report.Bundle.Digest
	}
	return checksum + " " + e.Hex + " does not match any file" + labelHints[e.Algorithm]
}

// straysBeside gives the paths of the files without which the bundle would have the expected digest. It tries the
// files that a file manager leaves behind, and then also those that nothing vouches for.
func (j *judge) straysBeside(e evidence.Expectation) []string {
	for _, withUncovered := range []bool{false, true} {
		var kept []*evidence.File
		var strays []string
		for _, f := range j.Files {
			name := path.Base(f.Path)
			isLitter := name == ".DS_Store" || name == "Thumbs.db" || name == "desktop.ini" || strings.HasPrefix(name, "._")
			if !j.isVouchedFor(f) && !j.stateOf(f).vouches && (isLitter || withUncovered) {
				strays = append(strays, f.Path)
			} else {
				kept = append(kept, f)
			}
		}
		if len(strays) > 0 && len(kept) > 0 && evidence.ListingDigest(kept) == e.Hex {
			return strays
		}
	}
	return nil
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
	return false, "no warnings are accepted, but there " + phrase.Agree(warnings, "is ", "are ") + phrase.Number(warnings)
}
