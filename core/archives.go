package core

import (
	"context"
	"errors"
	"slices"

	"github.com/assay-verify/assay/core/internal/checks/own"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/verdict"
)

// openArchives lists the archives among a bundle's files, and verifies the content of those that are to be opened.
func openArchives(ctx context.Context, reader *input.Reader, found *evidence.Bundle, opts Options, outer Policy, ownChecks *own.Run) ([]evidence.Archive, error) {
	var archives []evidence.Archive
	for _, f := range found.Files {
		if f.Archive != "" {
			archives = append(archives, evidence.Archive{File: f})
		}
	}
	// What fails inside an archive in an archive would count for nothing, so only one level is opened.
	if opts.used != nil || !outer.OpenArchives && (len(archives) != 1 || !onlyVouchFor(archives[0].File, found)) {
		return archives, nil
	}
	// The limits are for the bundle and its archives together.
	left := outer.Limits
	left.Files, left.UnpackRatio, left.UnpackBytes = left.Files-len(found.Files), 1, reader.Bundle.UnpackBudget()
	// The findings of a caller's checks go into the outer report, where a warning is seen too.
	outer = own.WithoutSettings(outer, opts.Checks)
	opts.Progress, opts.Checks = nil, nil
	for i, a := range archives {
		if a.File.Archive != "zip" && a.File.Archive != "tar" {
			continue
		}
		opts.Policy = policyInside(outer, left)
		inner, used, err := verifyMember(ctx, reader, a.File, opts)
		if refusal, isRefused := errors.AsType[*Refusal](err); isRefused {
			archives[i].Fault = "its content cannot be verified: " + refusal.Reason
		} else if err != nil {
			return nil, err
		} else if archives[i].Verdict, archives[i].Headline = inner.Report.Verdict, inner.Report.Headline; inner.Report.Verdict == Fail {
			archives[i].Fault = "its content fails: " + verdict.Failures(inner.Report, Checks())
		}
		if inner != nil && len(ownChecks.Checks) > 0 {
			if err := ownChecks.Examine(ctx, inner.asSubject(ctx, a.File.Path)); err != nil {
				return nil, err
			}
		}
		archives[i].IsOpened, left.Files, left.UnpackBytes = true, left.Files-used.Files, left.UnpackBytes-used.Bytes
	}
	return archives, nil
}

// onlyVouchFor reports whether every other file is a signature, or states the digest of the archive.
func onlyVouchFor(archive *evidence.File, found *evidence.Bundle) bool {
	return !slices.ContainsFunc(found.Files, func(f *evidence.File) bool {
		return f != archive && len(f.Signatures) == 0 &&
			!slices.ContainsFunc(found.ClaimsOf(f), func(c *evidence.Claim) bool { return c.Target == archive })
	})
}

// verifyMember verifies an archive that is a file of another bundle, and tells how much it unpacked.
func verifyMember(ctx context.Context, reader *input.Reader, archive *evidence.File, opts Options) (inner *Result, used unpack.Usage, err error) {
	if left := opts.Policy.Limits; left.Files <= 0 || left.UnpackBytes <= 0 {
		return nil, used, &Refusal{IsPastLimit: true, Reason: "the bundle and its archives together are past a limit (--max-files, --max-unpack-ratio, --max-unpack-bytes)"}
	}
	member, err := reader.Member(ctx, archive.File, opts.Policy.Limits.DocumentBytes)
	if err != nil {
		return nil, used, err
	}
	opts.used = &used
	inner, err = Verify(ctx, Input{Files: []File{member}, Loose: true}, opts)
	return inner, used, err
}

// policyInside is for an archive's content. It keeps whom the policy trusts, and nothing that it asks of the bundle.
func policyInside(p Policy, limits Limits) Policy {
	p.Allow, p.Only, p.Require, p.Expect, p.Receipt, p.OpenArchives, p.Limits = nil, nil, nil, nil, nil, false, limits
	return p
}
