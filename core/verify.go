package core

import (
	"context"
	"errors"

	sha256 "github.com/minio/sha256-simd"

	"github.com/assay-verify/assay/core/internal/checks"
	"github.com/assay-verify/assay/core/internal/checks/own"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/claims/bind"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/input/lanes"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/trust"
	"github.com/assay-verify/assay/core/internal/trust/signed"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// Verify checks a bundle's digests, signatures and figures, and gives a report with a verdict.
//
// Evidence that does not hold is no error: the report says so. The error is a [*Refusal] for a damaged archive or a bundle
// past a limit. Otherwise it is about the options, or wraps the error of a file, of one of your checks or of the context.
// Your checks run on the goroutine that calls Verify, and a panic in one is not recovered.
//
// If the policy expects a digest and the input is one archive that would be refused, the archive is judged as a plain file.
func Verify(ctx context.Context, in Input, opts Options) (*Result, error) {
	result, err := verifyBundle(ctx, in, opts)
	if _, isOwnError := errors.AsType[*own.Failure](err); isOwnError {
		return nil, err
	}
	if refusal, isRefused := errors.AsType[*Refusal](err); isRefused && len(opts.Policy.Expect) > 0 && isOneLooseFile(in) {
		return verifyUnopened(ctx, in, opts, refusal)
	}
	return result, err
}

func verifyBundle(ctx context.Context, in Input, opts Options) (*Result, error) {
	ownChecks := &own.Run{Checks: opts.Checks, Settings: opts.Policy.Checks}
	result, found, err := gather(ctx, in, opts, ownChecks)
	if err != nil {
		return nil, err
	}
	result.Report, err = verdict.Judge(ctx, *found)
	if err == nil && len(opts.Checks) > 0 {
		result.Report, err = judgeWithOwnChecks(ctx, ownChecks, result, *found)
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

// gather runs every stage that reads the bundle, so that the memory for reading is freed before the report is made. Its result has no report yet.
func gather(ctx context.Context, in Input, opts Options, ownChecks *own.Run) (result *Result, judged *verdict.Case, err error) {
	policy, err := opts.canonicalPolicy()
	if err != nil {
		return nil, nil, err
	}
	kernel, err := chooseKernel(in, opts)
	if err != nil {
		return nil, nil, err
	}
	opened, err := unpack.Open(in, policy.Limits, readerCount(opts.Workers), opts.Progress)
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		if opts.used != nil {
			*opts.used = opened.Usage()
		}
		if closeErr := opened.Close(); err == nil && closeErr != nil {
			err = closeErr
		}
	}()
	reader := &input.Reader{Bundle: opened, Nesting: policy.Limits.Nesting, NewSHA256: opts.NewSHA256, Kernel: kernel}
	signatures := signed.NewVerifier(policy, opts.PublicRoot, opts.Sigstore, opts.Detached)
	if reader.NewSHA256 == nil {
		reader.NewSHA256 = sha256.New
	}
	// A caller that states a number may have room for no more open files, and make the next one wait.
	if opts.Workers <= 0 {
		reader.SharingCores = readerCount(opts.Workers)
	}

	examine := newExaminer(policy, signatures)
	found, leftOut, err := readFiles(ctx, reader, examine, policy.Expect)
	if err != nil {
		return nil, nil, err
	}
	if err := checkScope(policy, found.Files); err != nil {
		return nil, nil, err
	}
	if policy, err = signatures.Finish(); err != nil {
		return nil, nil, err
	}
	var writeUps documentsByPath
	if found.Figures, writeUps, err = traceFiles(ctx, reader, examine.figures, found.Files, workerCount(opts.Workers)); err != nil {
		return nil, nil, err
	}
	found.HasWriteUp = len(writeUps) > 0
	if found.Trust, err = followAnchors(ctx, reader, found.Files, policy); err != nil {
		return nil, nil, err
	}
	if found.Claims, err = bindClaims(ctx, reader, found, policy); err != nil {
		return nil, nil, err
	}
	if found.Archives, err = openArchives(ctx, reader, found, opts, policy, ownChecks); err != nil {
		return nil, nil, err
	}
	sources, err := readSources(ctx, reader, checks.All.Wants(found, policy))
	if err != nil {
		return nil, nil, err
	}
	judged = &verdict.Case{Bundle: found, Policy: policy, Summaries: typed.Summaries(found), Withheld: opts.Withheld}
	if judged.Findings, judged.Checks, err = checks.All.Run(ctx, found, sources, policy); err != nil {
		return nil, nil, err
	}
	return &Result{LeftOut: leftOut, IsArchive: opened.Archive() != nil, input: in, limits: policy.Limits, files: found.Files, links: found.Links,
		figures: cleanedOnDemand(found.Figures), writeUps: writeUps}, judged, nil
}

func chooseKernel(in Input, opts Options) (*lanes.Kernel, error) {
	switch {
	case opts.Lanes != "":
		return lanes.Choose(opts.Lanes)
	case opts.NewSHA256 != nil:
		return nil, nil
	}
	var work int64
	for _, f := range in.Files {
		work += f.Size + lanes.BlockSize
	}
	return lanes.Fastest(work), nil
}

func newExaminer(policy Policy, signatures *signed.Verifier) *examiner {
	return &examiner{limits: policy.Limits, signatures: signatures, documents: newDocuments(int(policy.Limits.Claims)), figures: newFigureSources(policy.Limits)}
}

func traceFiles(ctx context.Context, reader *input.Reader, sources *figureSources, files []*evidence.File, workers int) (*report.Figures, documentsByPath, error) {
	inputs := make([]*input.File, len(files))
	for i, f := range files {
		inputs[i] = f.File
	}
	found, err := sources.collect(ctx, reader, inputs)
	if err != nil {
		return nil, nil, err
	}
	traced, err := trace(ctx, found, workers)
	return traced, byPath(found.WriteUps), err
}

func followAnchors(ctx context.Context, reader *input.Reader, files []*evidence.File, policy Policy) (_ evidence.Trust, err error) {
	anchors := trust.Anchors{Expect: digest.FromCanonical(policy.Expect)}
	anchors.ArchiveName, anchors.IsNamedAsArchive = reader.Bundle.ArchiveName()
	if anchors.Archive, err = reader.ArchiveDigests(ctx, digest.AlgorithmsOf(anchors.Expect)); err != nil {
		return evidence.Trust{}, err
	}
	return trust.Follow(ctx, files, anchors)
}

func bindClaims(ctx context.Context, reader *input.Reader, found *evidence.Bundle, policy Policy) ([]*evidence.Claim, error) {
	binder, err := bind.New(ctx, found.Files, found.Trust)
	if err != nil {
		return nil, err
	}
	answers, err := explainMismatches(ctx, reader, binder.Questions())
	if err != nil {
		return nil, err
	}
	return binder.Finish(answers, policy.RequiresSignature()), nil
}
