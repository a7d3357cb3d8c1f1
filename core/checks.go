package core

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/internal/checks"
	suite "github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/own"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/verdict"
)

// Checks lists the checks that assay has built in, in the order in which a report shows their findings.
func Checks() []check.Description {
	described := make([]check.Description, len(checks.All))
	for i, c := range checks.All {
		described[i] = check.Description{ID: c.ID, Severity: string(c.Severity), Integrity: c.Integrity, Title: c.Title,
			Doc: strings.Join(strings.Fields(c.Doc), " "), Remedy: c.Remedy}
	}
	return described
}

// judgeWithOwnChecks shows a caller's checks the result so far, and judges the case again with their findings.
func judgeWithOwnChecks(ctx context.Context, ownChecks *own.Run, sofar *Result, judged verdict.Case) (*Report, error) {
	if err := ownChecks.Examine(ctx, sofar.asSubject(ctx, "")); err != nil {
		return nil, err
	}
	findings, outcomes := ownChecks.Results()
	judged.Findings, judged.Checks = suite.InOrder(append(slices.Clone(judged.Findings), findings...), append(slices.Clone(judged.Checks), outcomes...))
	return verdict.Judge(ctx, judged)
}

// asSubject offers the bundle to a caller's checks. The archive is its path in an outer bundle, or "".
func (r *Result) asSubject(ctx context.Context, archive string) own.Subject {
	return own.Subject{
		Archive: archive, Report: r.Report, Figures: r.traced(), Files: r.files,
		Read: func(files []*evidence.File, visit func(*evidence.File, io.Reader) error) error {
			opened, err := unpack.Reopen(r.input, r.limits)
			if err != nil {
				return err
			}
			return errors.Join(visitAgain(ctx, &input.Reader{Bundle: opened}, files, visit), opened.Close())
		},
	}
}
