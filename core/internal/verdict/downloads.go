package verdict

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// isListOrSignature tells the files that come with a download from the download itself.
func (j *judge) isListOrSignature(f *evidence.File) bool {
	return len(f.Signatures) > 0 || slices.ContainsFunc(j.ClaimsOf(f), func(c *evidence.Claim) bool { return c.Tie == claim.Listed })
}

// downloads gives the files that are neither checksum lists nor signatures.
func (j *judge) downloads() []*evidence.File {
	return slices.DeleteFunc(slices.Clone(j.Files), j.isListOrSignature)
}

// nothingListedSentence says that no listed file is here, which a count of the covered files would hide: a signed
// list and its signature are "2 of 2". It gives "" if any listed file was compared.
func (j *judge) nothingListedSentence() string {
	downloads := j.downloads()
	var lists, unlisted []string
	missing := map[string]bool{}
	for _, f := range j.Files {
		isList := false
		for _, c := range j.ClaimsOf(f) {
			switch {
			case !j.scope.affectsVerdict(c):
			case c.Cause == report.NamesakeDiffers, c.Target != nil && (c.Tie == claim.Listed || !j.isListOrSignature(c.Target)):
				return ""
			case c.Status == report.Absent && (c.Tie == claim.Listed || c.Subject || len(downloads) <= 1):
				isList, missing[cmp.Or(c.Name, c.Digest)] = true, true
			}
		}
		if isList {
			lists = append(lists, f.Path)
		} else if len(downloads) <= mostNamed && slices.Contains(downloads, f) && !j.isCovered(f) {
			unlisted = append(unlisted, f.Path)
		}
	}
	if len(lists) == 0 {
		return ""
	}
	listed := " listed in " + phrase.List(lists, mostNamed)
	sentence := phrase.Agree(len(missing), "The one file"+listed+" is not here", "None of the "+phrase.Number(len(missing))+" files"+listed+" is here")
	if len(unlisted) > 0 {
		return sentence + ", and " + phrase.List(unlisted, mostNamed) + phrase.Agree(len(unlisted), " is", " are") + " not listed."
	}
	return sentence + phrase.Agree(len(missing), ", so it was not checked.", ", so none was checked.")
}
