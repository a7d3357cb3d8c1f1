package core

import (
	"cmp"
	"context"
	"hash"
	"runtime"

	sha256 "github.com/minio/sha256-simd"

	"github.com/assay-verify/assay/core/internal/checks"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/claims/bind"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/bundle"
	"github.com/assay-verify/assay/core/internal/trust/signed"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/sigstore"
)

// Options are the policy, and a host's ways of working, which do not show in the report.
type Options struct {
	Policy Policy
	// PublicRoot becomes the policy's trusted root if that has none and a signature needs one.
	PublicRoot map[string]any
	// Sigstore replaces [sigstore.Verify], for a host that loads that on demand.
	Sigstore func(sigstore.Question) (sigstore.Answer, error)
	// Workers is the number of files that are read at once. The default is one for each core.
	Workers int
	// NewSHA256 replaces the hash for bytes that the core reads itself, such as an archive's members.
	NewSHA256 func() hash.Hash
	// Progress is told how many of the offered bytes are done. Calls do not overlap.
	Progress func(done, total int64)
}

// Verify reads a bundle and judges it. An error is a [*Refusal] where the bundle is at fault;
// otherwise it wraps the host's own error, or the context's.
func Verify(ctx context.Context, in Input, opts Options) (result *Result, err error) {
	policy, err := canonical(opts.Policy)
	if err != nil {
		return nil, err
	}
	opened, err := bundle.Open(in, policy.Limits, cmp.Or(max(opts.Workers, 0), runtime.GOMAXPROCS(0)), opts.Progress)
	if err != nil {
		return nil, err
	}
	defer func() {
		if closeErr := opened.Close(); err == nil && closeErr != nil {
			result, err = nil, closeErr
		}
	}()
	reader := &input.Reader{Bundle: opened, Nesting: policy.Limits.Nesting, NewSHA256: opts.NewSHA256}
	signatures := signed.NewVerifier(policy, opts.PublicRoot, opts.Sigstore)
	if reader.NewSHA256 == nil {
		reader.NewSHA256 = sha256.New
	}

	files, leftOut, err := readFiles(ctx, reader, &examiner{limits: policy.Limits, signatures: signatures, documents: map[int]evidence.Document{}})
	if err != nil {
		return nil, err
	}
	if policy, err = signatures.Finish(); err != nil {
		return nil, err
	}
	binder := bind.New(files)
	answers, err := explainMismatches(ctx, reader, binder.Questions())
	if err != nil {
		return nil, err
	}
	judged := verdict.Case{Bundle: binder.Finish(answers, policy.RequiresSignature()), Policy: policy}
	sources, err := readSources(ctx, reader, checks.All.Wants(judged.Bundle, policy))
	if err != nil {
		return nil, err
	}
	judged.Findings, judged.Checks = checks.All.Run(judged.Bundle, sources, policy)
	judged.Summaries = typed.Summaries(judged.Bundle)
	if len(policy.Expect) > 0 {
		if judged.ArchiveDigest, err = reader.ArchiveDigest(ctx); err != nil {
			return nil, err
		}
	}
	return &Result{Report: verdict.Judge(judged), LeftOut: leftOut, IsArchive: opened.Archive() != nil,
		input: in, limits: policy.Limits, files: files}, nil
}
