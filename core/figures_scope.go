package core

import (
	"fmt"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// Narrow keeps only the figures of the write-ups and summaries that match one of some globs, which are
// written as in a policy's Only field. A glob that matches none is an error.
func (r *FigureResult) Narrow(only []string) error {
	scope, err := Policy{Only: only}.Canonical()
	if err != nil || len(only) == 0 {
		return err
	}
	for _, glob := range scope.Only {
		one := Policy{Only: []string{glob}}
		if !slices.ContainsFunc(r.writeUps, func(w figures.WriteUp) bool { return one.InScope(w.Path) }) &&
			!slices.ContainsFunc(r.Report.WriteUps, func(w report.WriteUp) bool { return one.InScope(w.Path) }) {
			return &Refusal{Reason: fmt.Sprintf("the scope %q (--only) matches no write-up or summary; a glob is matched from the bundle's root", glob)}
		}
	}
	r.Report = verdict.NarrowFigures(r.Report, scope)
	r.Report.Headline = figures.Headline(r.Report.Counts) + verdict.CleanText(" The scope is "+phrase.List(scope.Only, len(scope.Only))+".")
	return nil
}
