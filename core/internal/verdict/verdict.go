// Package verdict weighs bound evidence against a policy, and writes the report.
//
// A pass means that every file is accounted for: something vouches for it, or
// it is a root, which vouches for others and which the report names.
package verdict

import (
	"maps"
	"reflect"
	"slices"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Case is all that a verdict rests on.
type Case struct {
	*evidence.Bundle
	// Policy is in its canonical form.
	Policy    policy.Policy
	Findings  []report.Finding
	Checks    []report.Check
	Summaries []report.Summary
	// ArchiveDigest is needed only where the policy expects a digest.
	ArchiveDigest string
}

// standing is what the claims make of one file.
type standing struct {
	covered, vouches, disputed bool
	// trouble is the worst status among the claims on it that is not allowed, or "".
	trouble report.FileStatus
}

type judge struct {
	Case
	report       *report.Report
	standings    map[*evidence.File]*standing
	reservations map[string]report.Reservation
	// expected says that the user's own digest vouches for something.
	expected bool
}

// Judge writes the report.
func Judge(c Case) *report.Report {
	j := &judge{Case: c, standings: make(map[*evidence.File]*standing, len(c.Files)), reservations: map[string]report.Reservation{}}
	j.report = &report.Report{
		Schema: report.Schema, Rules: report.Rules, PolicyDigest: c.Policy.Digest(), Caveat: caveat,
		Bundle:       report.Bundle{Digest: evidence.ListingDigest(c.Files), Files: len(c.Files)},
		Requirements: []report.Requirement{}, Reservations: []report.Reservation{}, Signatures: []report.Signature{},
		Findings: c.Findings, Checks: c.Checks, Summaries: c.Summaries,
	}
	for _, f := range c.Files {
		j.standings[f] = &standing{vouches: f.IsRoot}
	}
	j.weighClaims()
	j.weighSignatures()
	j.weighRequirements()
	j.weighFiles()
	j.report.Verdict = j.verdict()
	for _, name := range slices.Sorted(maps.Keys(j.reservations)) {
		j.report.Reservations = append(j.report.Reservations, j.reservations[name])
	}
	j.report.Headline = j.headline()
	clean(reflect.ValueOf(j.report).Elem())
	return j.report
}

// reserve counts a reservation about a file, and reports whether the policy allows it.
func (j *judge) reserve(name, file string) bool {
	r, allowed := j.reservations[name], j.Policy.Allows(name, file)
	if r.Name = name; allowed {
		r.Allowed++
	} else {
		r.Open++
	}
	j.reservations[name] = r
	return allowed
}

func (j *judge) weighClaims() {
	named := map[*evidence.File]bool{}
	for _, c := range j.Claims {
		named[c.Target] = named[c.Target] || c.Tie >= claim.Stated
	}
	j.report.Claims = make([]report.Claim, len(j.Claims))
	for i, c := range j.Claims {
		out := &j.report.Claims[i]
		*out = report.Claim{Source: c.Source.Path, Line: c.Line, Algorithm: string(c.Algorithm), Digest: c.Digest,
			Name: c.Name, Status: c.Status, Cause: c.Cause, Message: c.Message}
		if c.Receipt != nil {
			out.Receipt = c.Receipt.Path
		}
		if c.Status == report.Absent && c.Cause == "" && c.Wanted != "" {
			out.Wanted = c.Place()
		}
		if c.Cause == report.NamesakeDiffers {
			out.Namesake = c.Wanted
		}
		subject := c.Wanted
		if c.Target != nil {
			subject, out.Target = c.Target.Path, c.Target.Path
		} else if c.Status == report.Opaque && !c.NamesFile() {
			out.Name = ""
		}
		if name := out.Reservation(); name != "" {
			out.Allowed = j.reserve(name, subject)
		}
		if c.Disputes != nil && !out.Allowed {
			j.standings[c.Disputes].disputed = true
		}
		if c.Target == nil {
			continue
		}
		// A result that quotes the digest of its input, which a list names anyway, does not become a root by that.
		if c.Tie > claim.Hinted || c.Firm || !named[c.Target] {
			j.standings[c.Source].vouches = true
		}
		if target := j.standings[c.Target]; c.Status == report.Match || out.Allowed {
			target.covered = target.covered || !c.Target.NeedsSignature
		} else {
			target.trouble = worse(target.trouble, report.FileStatus(c.Status))
		}
	}
}

func worse(a, b report.FileStatus) report.FileStatus {
	order := []report.FileStatus{"", report.FileExplained, report.FileRedacted, report.FileChanged}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

func (j *judge) weighFiles() {
	j.report.Files = make([]report.File, len(j.Files))
	for i, f := range j.Files {
		s, out := j.standings[f], &j.report.Files[i]
		*out = report.File{Path: f.Path, Bytes: f.Size, SHA256: f.SHA256, Covered: s.covered, Unread: slices.Clone(f.Unread)}
		j.report.Bundle.Bytes += f.Size
		switch {
		case s.covered:
			out.Status = report.FileCovered
			j.report.Bundle.Covered++
		case s.vouches && !s.disputed && !f.NeedsSignature && s.trouble == "":
			out.Status = report.FileRoot
			j.report.Bundle.Roots++
		default:
			out.Status, out.Allowed = report.FileUncovered, j.reserve(policy.Uncovered, f.Path)
		}
		if s.trouble != "" {
			out.Status = s.trouble
		}
		if j.TrustedBy[f] != nil {
			out.TrustedBy = j.TrustedBy[f].Path
		} else if j.Policy.RequiresSignature() {
			out.Unsigned = !j.reserve(policy.Unsigned, f.Path)
		}
		for i := range out.Unread {
			out.Unread[i].Allowed = j.reserve(policy.Unread, f.Path)
		}
	}
}

func (j *judge) verdict() report.Verdict {
	r := j.report
	if slices.ContainsFunc(r.Claims, func(c report.Claim) bool { return c.Status == report.Changed }) ||
		j.hasSignature(report.Invalid) ||
		slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Severity == report.Error }) ||
		slices.ContainsFunc(r.Requirements, func(q report.Requirement) bool { return !q.Met }) {
		return report.Fail
	}
	if r.Bundle.Covered == 0 && !j.Policy.Allows(policy.Unproven, "") {
		return report.Unproven
	}
	for _, reservation := range j.reservations {
		if reservation.Open > 0 {
			return report.Qualified
		}
	}
	return report.Pass
}
