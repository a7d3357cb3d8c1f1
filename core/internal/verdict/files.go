package verdict

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// standing is what the claims and signatures make of one file.
type standing struct {
	// supports counts the claims that cover it, and covers holds the files that its own claims cover.
	supports int
	covers   []*evidence.File
	// isNamed says that some claim states its digest under its name.
	isNamed bool
	// isSigned says that it carries a valid signature of a signer whom the policy does not trust.
	isSigned          bool
	vouches, disputed bool
	// trouble is the worst status among the claims on it that is not allowed, or "".
	trouble report.FileStatus
}

func (j *judge) standingOf(f *evidence.File) *standing { return &j.standings[f.Index()] }

func (j *judge) isVouchedFor(f *evidence.File) bool {
	return j.standingOf(f).supports > 0 || j.standingOf(f).isSigned || j.Trust.Vouches(f)
}

// isCovered is false of a changed file, whatever else vouches for it.
func (j *judge) isCovered(f *evidence.File) bool {
	return j.isVouchedFor(f) && j.standingOf(f).trouble != report.FileChanged
}

func (j *judge) weighFiles() {
	j.report.Files = make([]report.File, len(j.Files))
	for i, f := range j.Files {
		s, out := j.standingOf(f), &j.report.Files[i]
		*out = report.File{Path: f.Path, Bytes: f.Size, SHA256: f.SHA256, Covered: j.isCovered(f), Unread: slices.Clone(f.Unread)}
		if j.report.Bundle.Bytes += f.Size; out.Covered {
			j.report.Bundle.Covered++
		}
		switch {
		case s.trouble != "":
			out.Status = s.trouble
		case out.Covered:
			out.Status = report.FileCovered
		case s.vouches && !s.disputed && !f.NeedsSignature:
			out.Status = report.FileRoot
			j.report.Bundle.Roots++
		case !j.scope.holds(f) && (!s.disputed || !j.scope.bears(f)):
			out.Status, j.report.Scope.Outside = report.FileUncovered, append(j.report.Scope.Outside, f.Path)
		default:
			out.Status, out.Allowed = report.FileUncovered, j.reserve(policy.Uncovered, f.Path)
		}
		if j.scope.isSet() && j.scope.holds(f) {
			if j.report.Scope.Files++; out.Covered {
				j.report.Scope.Covered++
			}
		}
		j.weighChain(f, out)
		if !j.scope.bears(f) {
			out.Unread = nil
			continue
		}
		if f.TooLarge != nil && !j.IsOnlyTooLarge(f) {
			out.Unread = append(out.Unread, report.Unread{Message: f.TooLarge.Message})
		}
		for i := range out.Unread {
			out.Unread[i].Allowed = j.reserve(policy.Unread, f.Path)
		}
	}
}

func (j *judge) weighChain(f *evidence.File, out *report.File) {
	if by := j.Trust.Signed[f]; by != nil {
		out.TrustedBy = by.Path
	} else if j.Policy.RequiresSignature() && j.scope.holds(f) && out.Status != report.FileChanged {
		out.Unsigned = !j.reserve(policy.Unsigned, f.Path)
	}
	if by := j.Trust.Pinned[f]; by != nil {
		out.PinnedBy = by.Path
	} else if j.Trust.PinsList && j.scope.holds(f) && out.TrustedBy == "" && out.Status != report.FileChanged && !j.signsPinnedList(f) {
		out.Unpinned = !j.reserve(policy.Unpinned, f.Path)
	}
}

// signsPinnedList reports whether a file is the signature of a seal whose list is pinned. No list can name its own signature.
func (j *judge) signsPinnedList(f *evidence.File) bool {
	claims := j.ClaimsOf(f)
	return j.standingOf(f).isSigned && len(claims) == 1 && claims[0].Seals && j.Trust.Pinned[claims[0].Target] != nil && f.Path == claims[0].Target.Path+intoto.SealEnding
}

func (j *judge) weighArchives() {
	for _, a := range j.Archives {
		out := report.Archive{Path: a.File.Path, Opened: a.IsOpened, Verdict: a.Verdict, Headline: a.Headline}
		if a.Fault != "" && j.scope.bears(a.File) && !j.Trust.Vouches(a.File) {
			out.Message, out.Allowed = a.Fault, j.reserve(policy.Inside, out.Path)
		}
		j.report.Archives = append(j.report.Archives, out)
	}
}
