package integrity

import (
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

var weakAlgorithm = &check.Check{
	ID:       "weak-algorithm",
	Severity: report.Warning,
	Title:    "Files that have only an MD5 or SHA-1 checksum",
	Remedy:   "Ask the author for SHA-256 checksums.",
	Doc: `Anyone can make two files with the same MD5 or SHA-1 checksum. Such a checksum shows that a file was not damaged, but
its author could have prepared a second version. Reported once for each document that states such checksums, and only for files
that have no stronger one. A checksum that you give with --expect is reported in the same way.`,
	Run: func(p *check.Pass) {
		for _, e := range p.Trust.WeaklyExpected() {
			p.Examined()
			p.Reportf(e.File, check.Line(0, e.Algorithm), "the expected checksum uses only %s, which is weak: it shows damage, but not a deliberate swap", e.Algorithm.Title())
		}
		strong := make([]bool, len(p.Files))
		for _, c := range p.Claims {
			if c.Status == report.Match && c.Target != nil {
				p.Examined()
				strong[c.Target.Index()] = strong[c.Target.Index()] || !c.Algorithm.Weak()
			}
		}
		weak := map[*evidence.File][]*evidence.Claim{}
		for _, c := range p.Claims {
			if c.Status == report.Match && c.Target != nil && !strong[c.Target.Index()] {
				weak[c.Source] = append(weak[c.Source], c)
			}
		}
		for source, claims := range weak {
			p.Reportf(source, check.Line(claims[0].Line, claims[0].Algorithm, len(claims)), "%s only %s, which is weak: it shows damage, but not a deliberate swap",
				phrase.Count(len(claims), "digest here uses", "digests here use"), strings.ToUpper(string(claims[0].Algorithm)))
		}
	},
}
