package own

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// A Run collects what the checks find in one bundle and in the archives inside it.
type Run struct {
	Checks   []check.Check
	Settings map[string]policy.Setting
	findings []report.Finding
}

// Failure is the error of a check. It says nothing about the bundle, whatever it wraps.
type Failure struct {
	id  string
	err error
}

func (f *Failure) Error() string { return fmt.Sprintf("the check %s did not finish: %v", f.id, f.err) }
func (f *Failure) Unwrap() error { return f.err }

// Examine runs the checks in turn.
func (r *Run) Examine(ctx context.Context, subject Subject) error {
	for _, c := range r.Checks {
		setting := r.Settings[c.ID]
		if setting == policy.Off {
			continue
		}
		c.Severity = cmp.Or(report.Severity(setting), c.Severity)
		found, err := runOne(ctx, c, subject)
		if err != nil && subject.Archive != "" {
			err = fmt.Errorf("in %s: %w", subject.Archive, err)
		}
		if err != nil {
			return &Failure{c.ID, err}
		}
		r.findings = append(r.findings, found...)
	}
	return nil
}

// Results gives the findings so far and each check's outcome, unsorted.
func (r *Run) Results() (findings []report.Finding, outcomes []report.Check) {
	for _, c := range r.Checks {
		outcome := report.Held
		if r.Settings[c.ID] == policy.Off {
			outcome = report.Off
		} else if slices.ContainsFunc(r.findings, func(f report.Finding) bool { return f.Check == c.ID }) {
			outcome = report.Found
		}
		outcomes = append(outcomes, report.Check{ID: c.ID, Outcome: outcome, Title: c.Title, Remedy: c.Remedy})
	}
	return r.findings, outcomes
}

func runOne(ctx context.Context, c check.Check, subject Subject) (found []report.Finding, err error) {
	files := &fileReader{Subject: subject}
	pass := &check.Pass{Archive: subject.Archive, ReadFile: files.readFile, ReadFiles: files.readFiles}
	if pass.Report, err = copyOf(subject.Report); err != nil {
		return nil, err
	}
	if pass.Figures, err = copyOf(subject.Figures); err != nil {
		return nil, err
	}
	found, err = c.Run(ctx, pass)
	if err := cmp.Or(files.failure, err, ctx.Err()); err != nil {
		return nil, err
	}
	found = slices.Clone(found)
	for i, f := range found {
		if f.Message == "" {
			return nil, errors.New("it gave a finding without a Message")
		}
		f.Check, f.Severity, f.Line, f.Identity = c.ID, c.Severity, max(f.Line, 0), cmp.Or(f.Identity, identityOf(f.Message))
		if file := subject.fileNamed(f.File); file != nil {
			f.File = file.Path
		}
		if subject.Archive != "" {
			f = aboutArchive(f, subject.Archive)
		}
		found[i] = f
	}
	return found, nil
}

// aboutArchive restates a finding for the outer report, which lists the archive but not its files.
func aboutArchive(f report.Finding, archive string) report.Finding {
	place := "in this archive"
	if f.File != "" && f.Line > 0 {
		place = fmt.Sprintf("in this archive's %s:%d", f.File, f.Line)
	} else if f.File != "" {
		place = "in this archive's " + f.File
	}
	f.Identity = identityOf("archive\x00" + f.File + "\x00" + f.Identity)
	f.File, f.Line, f.Message = archive, 0, place+": "+f.Message
	return f
}

// identityOf gives as many hex digits as the identities of the built-in checks have.
func identityOf(text string) string { return digest.Sum([]byte(text))[:16] }
