package verdict

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// A fileState is what the claims and signatures have shown about one file so far.
type fileState struct {
	// supports counts the claims that cover it, and covers holds the files that its own claims cover.
	supports int
	covers   []*evidence.File
	// isNamed says that some claim states its digest under its name.
	isNamed bool
	// isSigned says that it carries a valid signature of a signer whom the policy does not trust.
	isSigned          bool
	vouches, disputed bool
	// worstStatus is the worst status among the claims on the file that the policy does not allow, or "".
	worstStatus report.FileStatus
}

func (j *judge) stateOf(f *evidence.File) *fileState { return &j.fileStates[f.Index()] }

func (j *judge) isVouchedFor(f *evidence.File) bool {
	return j.stateOf(f).supports > 0 || j.stateOf(f).isSigned || j.Trust.Vouches(f)
}

// isCovered reports whether the file counts as unchanged. A changed file never does, even if another claim matches it.
func (j *judge) isCovered(f *evidence.File) bool {
	return j.isVouchedFor(f) && j.stateOf(f).worstStatus != report.FileChanged
}

func (j *judge) weighFiles() {
	j.report.Files = make([]report.File, len(j.Files))
	for i, f := range j.Files {
		s, out := j.stateOf(f), &j.report.Files[i]
		*out = report.File{Path: f.Path, Bytes: f.Size, SHA256: f.SHA256, Covered: j.isCovered(f), Unread: slices.Clone(f.Unread)}
		if j.report.Bundle.Bytes += f.Size; out.Covered {
			j.report.Bundle.Covered++
		}
		switch {
		case s.worstStatus != "":
			out.Status = s.worstStatus
		case out.Covered:
			out.Status = report.FileCovered
		case s.vouches && !s.disputed && !f.NeedsSignature:
			out.Status = report.FileRoot
			j.report.Bundle.Roots++
		case !j.scope.contains(f) && (!s.disputed || !j.scope.isRelevant(f)):
			out.Status, j.report.Scope.Outside = report.FileUncovered, append(j.report.Scope.Outside, f.Path)
		default:
			out.Status, out.Allowed = report.FileUncovered, j.addReservation(policy.Uncovered, f.Path)
		}
		if j.scope.isSet() && j.scope.contains(f) {
			if j.report.Scope.Files++; out.Covered {
				j.report.Scope.Covered++
			}
		}
		j.weighChain(f, out)
		if !j.scope.isRelevant(f) {
			out.Unread = nil
			continue
		}
		if f.TooLarge != nil && !j.IsOnlyTooLarge(f) {
			out.Unread = append(out.Unread, report.Unread{Message: f.TooLarge.Message})
		}
		for i := range out.Unread {
			out.Unread[i].Allowed = j.addReservation(policy.Unread, f.Path)
		}
	}
}

// weighChain records which file passes trust on to f. If a signature or a list is required and none reaches f, it
// raises a reservation.
func (j *judge) weighChain(f *evidence.File, out *report.File) {
	if by := j.Trust.Signed[f]; by != nil {
		out.TrustedBy = by.Path
	} else if j.Policy.RequiresSignature() && j.scope.contains(f) && out.Status != report.FileChanged {
		out.Unsigned = !j.addReservation(policy.Unsigned, f.Path)
	}
	if by := j.Trust.Pinned[f]; by != nil {
		out.PinnedBy = by.Path
	} else if j.Trust.PinsList && j.scope.contains(f) && out.TrustedBy == "" && out.Status != report.FileChanged && !j.signsPinnedList(f) {
		out.Unpinned = !j.addReservation(policy.Unpinned, f.Path)
	}
}

// signsPinnedList reports whether f is the signature of a seal whose list has an expected digest. A list cannot name
// its own signature, so that file needs no entry.
func (j *judge) signsPinnedList(f *evidence.File) bool {
	claims := j.ClaimsOf(f)
	return j.stateOf(f).isSigned && len(claims) == 1 && claims[0].Seals && j.Trust.Pinned[claims[0].Target] != nil && f.Path == claims[0].Target.Path+intoto.SealEnding
}

func (j *judge) weighArchives() {
	for _, a := range j.Archives {
		out := report.Archive{Path: a.File.Path, Opened: a.IsOpened, Verdict: a.Verdict, Headline: a.Headline}
		if a.Fault != "" && j.scope.isRelevant(a.File) && !j.Trust.Vouches(a.File) {
			out.Message, out.Allowed = a.Fault, j.addReservation(policy.Inside, out.Path)
		}
		j.report.Archives = append(j.report.Archives, out)
	}
}
