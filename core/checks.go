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
func judgeWithOwnChecks(ctx context.Context, ownChecks []check.Check, sofar *Result, judged verdict.Case) (*Report, error) {
	findings, outcomes, err := own.Run(ctx, ownChecks, judged.Policy, own.Subject{
		Report: sofar.Report, Figures: sofar.traced(), Files: sofar.files,
		Read: func(files []*evidence.File, visit func(*evidence.File, io.Reader) error) error {
			opened, err := unpack.Reopen(sofar.input, sofar.limits)
			if err != nil {
				return err
			}
			return errors.Join(visitAgain(ctx, &input.Reader{Bundle: opened}, files, visit), opened.Close())
		},
	})
	if err != nil {
		return nil, err
	}
	judged.Findings, judged.Checks = suite.InOrder(append(slices.Clone(judged.Findings), findings...), append(slices.Clone(judged.Checks), outcomes...))
	return verdict.Judge(ctx, judged)
}
