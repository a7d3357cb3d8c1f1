package core

import (
	"sync"

	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// documentsByPath holds write-ups under the paths that a report gives them.
type documentsByPath = map[string]*writeup.Document

func byPath(writeUps []figures.WriteUp) documentsByPath {
	documents := make(documentsByPath, len(writeUps))
	for _, each := range writeUps {
		documents[verdict.CleanText(each.Path)] = each.Document
	}
	return documents
}

// cleanedOnDemand spares that work to the hosts that never show a single figure.
func cleanedOnDemand(traced *report.Figures) func() *report.Figures {
	return sync.OnceValue(func() *report.Figures {
		verdict.Clean(traced)
		return traced
	})
}

// traced gives the figures as the verification found them. A stored report has none.
func (r *Result) traced() *report.Figures {
	if r.figures == nil || r.Report.Figures == nil {
		return &report.Figures{}
	}
	return r.figures()
}
