// Package verdict weighs bound evidence against a policy, and writes the report.
//
// A pass means that every file in scope is accounted for. Either a checksum or a signature covers the file, or it is
// a root: a file such as SHA256SUMS that covers others, and that the report names. If the policy allows an
// exception, the headline says so.
package verdict

import (
	"context"
	"maps"
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Case is everything that a verdict depends on.
type Case struct {
	*evidence.Bundle
	// Policy is in its canonical form.
	Policy    policy.Policy
	Findings  []report.Finding
	Checks    []report.Check
	Summaries []report.Summary
	// Withheld says, in sentences, which files the host did not offer.
	Withheld []string
}

type judge struct {
	Case
	scope        *scope
	report       *report.Report
	fileStates   []fileState // one for each file
	reservations map[string]report.Reservation
}

// Judge writes the report. Its only error is the context's.
func Judge(ctx context.Context, c Case) (*report.Report, error) {
	j := &judge{Case: c, scope: newScope(c.Bundle, c.Policy), fileStates: make([]fileState, len(c.Files)), reservations: map[string]report.Reservation{}}
	j.report = &report.Report{
		Schema: report.Schema, Rules: report.Rules, PolicyDigest: c.Policy.Digest(), Caveat: Caveat,
		Bundle:       report.Bundle{Digest: evidence.ListingDigest(c.Files), Files: len(c.Files)},
		Requirements: []report.Requirement{}, Reservations: []report.Reservation{}, Signatures: []report.Signature{},
		Findings: c.Findings, Checks: c.Checks, Summaries: c.Summaries, Figures: new(c.Figures.Counts),
	}
	for i, f := range c.Files {
		j.fileStates[i].vouches = f.IsRoot
	}
	for _, step := range []func(){j.narrowFindings, j.weighClaims, j.weighSignatures, j.withdrawSupport, j.weighRequirements, j.weighFiles, j.weighLinks, j.weighArchives, j.conclude} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step()
	}
	return j.report, nil
}

func (j *judge) conclude() {
	j.report.Verdict = j.verdict()
	for _, name := range slices.Sorted(maps.Keys(j.reservations)) {
		j.report.Reservations = append(j.report.Reservations, j.reservations[name])
	}
	j.report.Headline, j.report.Narrowed = j.headline(), slices.Concat(j.scopeNotes(), j.Withheld, j.guaranteeLimits())
	Clean(j.report)
}

// addReservation counts a reservation about a file, and reports whether the policy allows it.
func (j *judge) addReservation(name, file string) bool {
	r, allowed := j.reservations[name], j.Policy.Allows(name, file)
	if r.Name = name; allowed {
		r.Allowed++
	} else {
		r.Open++
	}
	j.reservations[name] = r
	return allowed
}

func (j *judge) verdict() report.Verdict {
	r := j.report
	if slices.ContainsFunc(r.Claims, func(c report.Claim) bool { return c.Status == report.Changed }) ||
		j.hasSignature(report.Invalid) ||
		slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Severity == report.Error }) ||
		slices.ContainsFunc(r.Requirements, func(q report.Requirement) bool { return !q.Met }) {
		return report.Fail
	}
	if _, covered := inScope(r); covered == 0 && !j.Policy.Allows(policy.Unproven, "") {
		return report.Unproven
	}
	for _, reservation := range j.reservations {
		if reservation.Open > 0 {
			return report.Qualified
		}
	}
	return report.Pass
}
