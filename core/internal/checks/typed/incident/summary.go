package incident

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// Summary implements typed.Document.
func (c *Correlation) Summary(file *evidence.File, bundle *evidence.Bundle) report.Summary {
	s := report.Summary{
		Shows: "A record of an incident: " + strings.TrimSuffix(cmp.Or(c.OwnerClassification, c.KernelClassification, "a failed trial"), ".") + ".",
		Facts: typed.Stated("Time", c.At.Get("observed_at").Text(), "Kernel", c.KernelClassification, "Driver", c.Driver, "Control", c.Control),
	}
	if c.CauseLimit != "" {
		s.Limits = []string{c.CauseLimit}
	}
	for _, e := range c.Evidence {
		if bundle.Named(file, e.Path) == nil {
			s.Missing = append(s.Missing, e.Path)
		}
	}
	return s
}

// Summary implements typed.Document.
func (t *Trial) Summary(*evidence.File, *evidence.Bundle) report.Summary {
	s := report.Summary{
		Shows: "A trial of " + phrase.Count(len(t.Rounds), "round", "rounds") + ".",
		Facts: typed.Stated("Model", t.Model, "Status", t.Status, "Failures", strings.Join(t.failureClasses(), ", ")),
	}
	if t.RuntimePassed != nil && !*t.RuntimePassed {
		s.Shows = strings.TrimSuffix(s.Shows, ".") + ", which the server failed."
	}
	if t.PerformanceEligible != nil && !*t.PerformanceEligible {
		s.Limits = []string{"Its timings are not benchmark results."}
	}
	return s
}

// Summary implements typed.Document.
func (r *Receipts) Summary(file *evidence.File, bundle *evidence.Bundle) report.Summary {
	var s report.Summary
	changed := 0
	for _, receipt := range r.Files {
		if receipt.differs() {
			changed++
		}
		if bundle.Find(file, receipt.Path) == nil {
			s.Missing = append(s.Missing, receipt.Path)
		}
	}
	s.Shows = fmt.Sprintf("The publisher declares that %d of %s edited before publication.", changed, phrase.Count(len(r.Files), "file was", "files were"))
	return s
}
