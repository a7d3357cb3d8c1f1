package integrity

import (
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

var signedName = &check.Check{
	ID:       "signed-name",
	Severity: report.Warning,
	Title:    "Files that were signed under another name",
	Remedy:   "Make sure that this is the release that you wanted.",
	Doc: `A signature covers a file's bytes, so an older release and its signature can be renamed and still verify. minisign also
signs the name that the file had. Reported when that differs from the name that it has now.`,
	Run: func(p *check.Pass) {
		for _, f := range p.Files {
			if f.SignedName == "" {
				continue
			}
			p.Examined()
			then, now := path.Base(strings.ReplaceAll(f.SignedName, `\`, "/")), path.Base(f.Signatures[0].Target)
			if then != now {
				p.Reportf(f, check.Line(0, then), "%s was signed under the name %s", now, phrase.Clip(then, 200))
			}
		}
	},
}
