package verdict

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/trust/signed"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// weighSignatures covers each file that carries a valid signature, whoever made it.
func (j *judge) weighSignatures() {
	for _, f := range j.Files {
		if !j.scope.isRelevant(f) {
			continue
		}
		isTrusted := slices.ContainsFunc(f.Signatures, func(s report.Signature) bool { return s.Status == report.Trusted })
		for _, s := range f.Signatures {
			switch s.Source = f.Path; s.Status {
			case report.UnknownSigner:
				j.stateOf(f).isSigned = true
				if target := j.At(s.Target); target != nil {
					j.stateOf(target).supports++
					j.stateOf(f).covers = append(j.stateOf(f).covers, target)
				}
				s.Allowed = isTrusted || j.addReservation(policy.UnknownSigner, f.Path)
			case report.Unsupported:
				// Such a file is a signature only by its name. If a trusted signature covers the file, it raises no reservation.
				isOnlyNamed := s.Kind == signed.KindUnknown || s.Kind == detached.Cosign
				s.Allowed = s.Allowed || isOnlyNamed && j.Trust.Signed[f] != nil || j.addReservation(policy.Unread, f.Path)
			case report.Invalid:
				j.stateOf(j.blamedFor(f, s)).worstStatus = report.FileChanged
			}
			j.report.Signatures = append(j.report.Signatures, s)
		}
	}
}

// blamedFor gives the file that an invalid signature shows to have changed.
func (j *judge) blamedFor(source *evidence.File, s report.Signature) *evidence.File {
	if source.SignedText != "" {
		return source
	}
	return cmp.Or(j.At(s.Target), source)
}

func (j *judge) hasSignature(status report.SignatureStatus) bool {
	return slices.ContainsFunc(j.report.Signatures, func(s report.Signature) bool { return s.Status == status })
}

func (j *judge) isSigned() (bool, string) {
	if j.hasSignature(report.Trusted) {
		return true, "there is a signature by a signer whom you trust"
	}
	if j.Policy.HasUnusableKey() {
		return false, "a signature is required, but a key that you gave cannot be used: it is damaged, or on a curve that assay does not know"
	}
	if i := slices.IndexFunc(j.report.Signatures, func(s report.Signature) bool { return s.Status == report.Unsupported }); i >= 0 {
		s := j.report.Signatures[i]
		return false, "a trusted signature is required, but the one in " + s.Source + " could not be checked: " + s.Message
	}
	for _, s := range j.report.Signatures {
		if s.Status == report.UnknownSigner && (s.Kind == detached.PGP || s.Kind == detached.SSH) {
			return false, "a trusted signature is required, but the one in " + s.Source + " is not trusted: " + s.Message
		}
	}
	return false, "a signature is required, but nothing here is signed by a signer whom you trust"
}
