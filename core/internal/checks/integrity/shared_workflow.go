package integrity

import (
	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/report"
)

var sharedWorkflow = &check.Check{
	ID:       "shared-workflow",
	Severity: report.Warning,
	Title:    "Signatures by a workflow that other repositories can call too",
	Remedy:   "Name the repository that you expect with --repository OWNER/NAME, beside --identity.",
	Doc: `A shared CI workflow signs under the same identity for every repository that calls it, so the identity alone does not
say whose code was built. Reported when a Sigstore certificate is valid, its workflow is kept in a different repository from the
source code, and the policy names no repository for it.`,
	Run: func(p *check.Pass) {
		for _, f := range p.Files {
			for _, s := range f.Signatures {
				if s.SourceChecked {
					p.Examined()
				}
				if s.RepositoryUnpinned {
					p.Reportf(f, check.Line(s.Line, s.Signer, s.Repository),
						"this was built from %s by a workflow of another repository, which signs under the same identity for all that call it", s.Repository)
				}
			}
		}
	},
}
