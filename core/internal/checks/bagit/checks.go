package bagit

import (
	"path"
	"slices"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

// Checks are the rules about bags.
var Checks = []*check.Check{{
	ID:        "invalid-bag",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Violations of the BagIt format",
	Remedy:    "The bag is incomplete or invalid. Get it again from its author.",
	Doc: `A bag is a folder in the BagIt packaging format. It must have a well-formed bagit.txt and a payload manifest. Every
listed file must be here, under its own name and with its exact bytes. Every payload file must be listed, no path may lead out of
the bag, and Payload-Oxum (the total size and file count) must be right. Version 1.0 also requires each file once in every
manifest, and every manifest in every tag manifest.`,
	Scan: keepTagText,
	Run: func(p *check.Pass) {
		for _, read := range evidence.With[bag](p.Bundle) {
			b := *read
			b.faults = slices.Clip(b.faults)
			b.checkComplete(p.Bundle)
			b.report(p, false)
		}
	},
}, {
	ID:       "irregular-bag",
	Severity: report.Warning,
	Title:    "Lines of a BagIt manifest that other tools may refuse",
	Remedy:   "The bag is still valid. To remove these lines, make it again with a BagIt tool.",
	Doc: `A BagIt manifest has a path that starts with "./" or with the "*" that md5sum writes or, before version 1.0, lists one
path twice.`,
	Run: func(p *check.Pass) {
		for _, b := range evidence.With[bag](p.Bundle) {
			b.report(p, true)
		}
	},
}}

func (b *bag) report(p *check.Pass, tolerated bool) {
	p.Examined()
	for _, f := range b.faults {
		if f.tolerated == tolerated {
			p.Reportf(f.file, f.at, "%s", f.message)
		}
	}
}

// checkComplete runs after binding. By then the bundle includes files such as .DS_Store, which are left out unless a
// manifest names them.
func (b *bag) checkComplete(bound *evidence.Bundle) {
	payload := within(bound.Files, b.prefix+"data/")
	for _, f := range payload {
		if omits := b.omitting(key(f.Path[len(b.prefix):])); omits != nil {
			b.fail(f, 0, "this payload file is not listed in %s", path.Base(omits.Path))
		}
	}
	for _, m := range b.manifests {
		for _, c := range bound.ClaimsOf(m.file) {
			b.checkEntry(c)
		}
		for _, other := range b.manifests {
			if name := path.Base(other.file.Path); b.isRFC && m.ofTags && !other.ofTags && m.lines[name] == 0 {
				b.fail(m.file, 0, "a tag manifest must list %s", name)
			}
		}
	}
	b.checkInfo(payload)
}

// checkEntry accepts no guess and no explanation, as BagIt has none.
func (b *bag) checkEntry(c *evidence.Claim) {
	switch isInPlace := c.Target != nil && key(c.Target.Path) == key(b.prefix+c.Name); {
	case !c.Algorithm.Computed(), isInPlace && (c.Status == report.Match || c.Status == report.Changed):
	case isInPlace:
		b.fail(c.Source, c.Line, "%s does not have the listed digest", c.Name)
	case b.tags["fetch.txt"] != nil:
		b.fail(c.Source, c.Line, "%s is listed and not here; fetch what fetch.txt names, which assay never does", c.Name)
	default:
		b.fail(c.Source, c.Line, "%s is listed and not here", c.Name)
	}
}
