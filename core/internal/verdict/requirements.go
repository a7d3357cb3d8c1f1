package verdict

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

func (j *judge) weighRequirements() {
	for _, digest := range j.Policy.Expect {
		j.report.Requirements = append(j.report.Requirements, j.expect(digest))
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

// expect covers what has the digest that the user was given by another way.
func (j *judge) expect(digest string) report.Requirement {
	var covered []*evidence.File
	var what string
	given := slices.DeleteFunc(slices.Clone(j.Files), func(f *evidence.File) bool { return f.Added })
	switch twins := j.filesWith(digest); {
	case digest == j.report.Bundle.Digest:
		covered, what = j.Files, "the whole bundle"
	case digest == j.ArchiveDigest:
		covered, what = given, "the archive"
	case len(given) < len(j.Files) && digest == evidence.ListingDigest(given):
		covered, what = given, "the bundle without the files that were added"
	case len(twins) > 0:
		// One digest vouches for one file, so a copy that is added stays uncovered.
		i := max(0, slices.IndexFunc(twins, func(f *evidence.File) bool { return j.standings[f].covered }))
		covered, what = twins[i:i+1], twins[i].Path
	default:
		return report.Requirement{Name: "expect", Digest: digest,
			Message: "the expected digest " + phrase.Short(digest) + " is not that of any file, of the archive or of the bundle"}
	}
	for _, f := range covered {
		j.standings[f].covered, j.expected = true, true
	}
	return report.Requirement{Name: "expect", Digest: digest, Met: true, Message: "the expected digest " + phrase.Short(digest) + " is that of " + what}
}

func (j *judge) filesWith(digest string) []*evidence.File {
	var files []*evidence.File
	for _, f := range j.Files {
		if f.SHA256 == digest {
			files = append(files, f)
		}
	}
	return files
}
