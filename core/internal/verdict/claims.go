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
			j.standingOf(c.Target).isNamed = true
		}
	}
	j.report.Claims = make([]report.Claim, 0, len(j.Claims))
	for _, c := range j.Claims {
		if !j.scope.judges(c) {
			continue
		}
		j.report.Claims = append(j.report.Claims, describe(c))
		out := &j.report.Claims[len(j.report.Claims)-1]
		if name := out.Reservation(); name != "" {
			file := cmp.Or(out.Target, c.Wanted)
			if out.Wanted != "" && j.Policy.Allows(name, out.Wanted) { // as the report names it
				file = out.Wanted
			}
			out.Allowed = j.reserve(name, file)
		}
		if c.Disputes != nil && !out.Allowed {
			j.standingOf(c.Disputes).disputed = true
		}
		if c.Target == nil {
			continue
		}
		// A result that quotes the digest of its input, which a list names anyway, does not become a root by that.
		if c.Tie > claim.Hinted || c.Firm || !j.standingOf(c.Target).isNamed {
			j.standingOf(c.Source).vouches = true
		}
		switch target := j.standingOf(c.Target); {
		case c.Status != report.Match && !out.Allowed:
			target.trouble = worse(target.trouble, report.FileStatus(c.Status))
		case !c.Target.NeedsSignature:
			target.supports++
			j.standingOf(c.Source).covers = append(j.standingOf(c.Source).covers, c.Target)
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

// discredit takes back what a document vouches for where it has changed since it was signed or pinned: whoever
// edited it could have edited those files too. The same goes for what only such a document vouches for.
func (j *judge) discredit() {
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
		source := j.standingOf(queue[0])
		for _, f := range source.covers {
			if j.standingOf(f).supports--; !j.isVouchedFor(f) {
				queue = append(queue, f)
			}
		}
		source.covers, source.vouches = nil, false
	}
}
