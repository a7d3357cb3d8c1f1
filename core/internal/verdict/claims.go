package verdict

import (
	"cmp"
	"slices"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

func (j *judge) weighClaims() {
	for _, c := range j.Claims {
		if c.Target != nil && c.Tie >= claim.Stated {
			j.stateOf(c.Target).isNamed = true
		}
	}
	j.report.Claims = make([]report.Claim, 0, len(j.Claims))
	for _, c := range j.Claims {
		if !j.scope.affectsVerdict(c) {
			continue
		}
		j.report.Claims = append(j.report.Claims, describe(c))
		out := &j.report.Claims[len(j.report.Claims)-1]
		if name := out.Reservation(); name != "" {
			file := cmp.Or(out.Target, c.Wanted)
			if out.Wanted != "" && j.Policy.Allows(name, out.Wanted) { // as the report names it
				file = out.Wanted
			}
			out.Allowed = j.addReservation(name, file)
		}
		if c.Disputes != nil && !out.Allowed {
			j.stateOf(c.Disputes).disputed = true
		}
		if c.Target == nil {
			continue
		}
		// A file becomes a root by vouching for another. Merely quoting the digest of a file that is listed elsewhere is not enough.
		if c.Tie > claim.Hinted || c.Firm || !j.stateOf(c.Target).isNamed {
			j.stateOf(c.Source).vouches = true
		}
		switch target := j.stateOf(c.Target); {
		case c.Status != report.Match && !out.Allowed:
			target.worstStatus = worse(target.worstStatus, report.FileStatus(c.Status))
		case !c.Target.NeedsSignature:
			target.supports++
			j.stateOf(c.Source).covers = append(j.stateOf(c.Source).covers, c.Target)
		}
	}
}

func describe(c *evidence.Claim) report.Claim {
	out := report.Claim{Source: c.Source.Path, Line: c.Line, Algorithm: string(c.Algorithm), Digest: c.Digest,
		Name: c.Name, Status: c.Status, Cause: c.Cause, Rule: c.Rule, Message: c.Message}
	if c.Receipt != nil {
		out.Receipt = c.Receipt.Path
	}
	if c.Status == report.Absent && c.Cause == "" && c.Wanted != "" {
		out.Wanted = c.Place()
	}
	if c.Cause == report.NamesakeDiffers {
		out.Namesake = c.Wanted
	}
	if c.Target != nil {
		out.Target = c.Target.Path
	} else if c.Status == report.Opaque && !c.NamesFile() {
		out.Name = ""
	}
	return out
}

func worse(a, b report.FileStatus) report.FileStatus {
	order := []report.FileStatus{"", report.FileExplained, report.FileRedacted, report.FileChanged}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// withdrawSupport cancels the claims of a document that has changed since it was signed or expected. Whoever edited
// it could have edited the files that it lists too. This repeats for any document that is left without cover.
func (j *judge) withdrawSupport() {
	var queue []*evidence.File
	for _, c := range j.Claims {
		if c.Status == report.Changed && !j.Trust.Vouches(c.Target) && (j.Trust.Vouches(c.Source) || len(c.Source.Signatures) > 0) {
			queue = append(queue, c.Target)
		}
	}
	for _, f := range j.Files {
		for _, s := range f.Signatures {
			if s.Status == report.Invalid {
				queue = append(queue, j.blamedFor(f, s))
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		source := j.stateOf(queue[0])
		for _, f := range source.covers {
			if j.stateOf(f).supports--; !j.isVouchedFor(f) {
				queue = append(queue, f)
			}
		}
		source.covers, source.vouches = nil, false
	}
}
