package verdict

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/policy"
	"github.com/assay-verify/assay/core/internal/report"
)

// weighSignatures covers each file that carries a valid signature, whoever made it.
func (j *judge) weighSignatures() {
	var trusted []*evidence.File
	for _, f := range j.Files {
		isTrusted := slices.ContainsFunc(f.Signatures, func(s report.Signature) bool { return s.Status == report.Trusted })
		if isTrusted {
			trusted = append(trusted, f)
		}
		for _, s := range f.Signatures {
			switch s.Source = f.Path; s.Status {
			case report.Trusted:
				j.standings[f].covered = true
			case report.UnknownSigner:
				j.standings[f].covered = true
				s.Allowed = isTrusted || j.reserve(policy.UnknownSigner, f.Path)
			case report.Unsupported:
				s.Allowed = j.reserve(policy.Unread, f.Path)
			case report.Invalid:
				j.standings[f].trouble = report.FileChanged
			}
			j.report.Signatures = append(j.report.Signatures, s)
		}
	}
	j.spreadTrust(trusted)
}

// spreadTrust follows firm, named, matching claims from the signed files. A digest that is merely mentioned gains nothing.
func (j *judge) spreadTrust(queue []*evidence.File) {
	for _, f := range queue {
		j.standings[f].trusted = true
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, c := range j.ClaimsOf(queue[0]) {
			if c.Target == nil || c.Status != report.Match || !c.Firm || c.Tie < claim.Stated || c.Demotion != "" {
				continue
			}
			if target := j.standings[c.Target]; !target.trusted {
				target.trusted, target.covered, queue = true, true, append(queue, c.Target)
			}
		}
	}
}

func (j *judge) hasSignature(status report.SignatureStatus) bool {
	return slices.ContainsFunc(j.report.Signatures, func(s report.Signature) bool { return s.Status == status })
}

func (j *judge) isSigned() (bool, string) {
	if j.hasSignature(report.Trusted) {
		return true, "there is a signature by a signer whom you trust"
	}
	return false, "a signature is required, and nothing here is signed by a signer whom you trust"
}
