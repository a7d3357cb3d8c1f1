package verdict

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

func (j *judge) weighRequirements() {
	for _, e := range j.Trust.Expected {
		message := "the expected digest " + phrase.Short(e.Digest) + " is that of " + e.Of
		if inner := slices.IndexFunc(j.Archives, func(a evidence.Archive) bool { return a.File.SHA256 == e.Digest }); e.Of == "" && inner >= 0 {
			message = "the expected digest " + phrase.Short(e.Digest) + " is not that of the archive, but of " + j.Archives[inner].File.Path + " inside it"
		} else if e.Of == "" {
			message = "the expected digest " + phrase.Short(e.Digest) + " is not that of any file, of the archive or of the bundle"
		}
		j.report.Requirements = append(j.report.Requirements, report.Requirement{Name: "expect", Digest: e.Digest, Met: e.Of != "", Message: message})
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
	return false, "no warnings are accepted, and there " + phrase.Agree(warnings, "is ", "are ") + phrase.Number(warnings)
}
