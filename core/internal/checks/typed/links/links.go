// Package links is the record that assay seal writes of a folder's symbolic links.
// A checksum list cannot hold them, since sha256sum reads through a link.
package links

import (
	"cmp"
	"path"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// Schema names the stored format of the record.
const Schema = "assay.links/v1"

// Formats lists this package's one format.
var Formats = typed.Formats{{
	Name:       "links.v1",
	Title:      "Record of links",
	Recognises: typed.HasSchema(Schema),
	New:        func() typed.Document { return new(Record) },
	// A store of files by their content has digests in its links' targets.
	Claims: func(tree.Node, []claim.Claim) []claim.Claim { return nil },
	Links:  recorded,
	Checks: []*check.Check{changedLink},
}}

// Record says where each symbolic link of a sealed folder leads.
type Record struct {
	// The format of this document and its version.
	Schema string `json:"schema" jsonschema:"enum=assay.links/v1"`
	// Every symbolic link, sorted by path.
	Links []Link `json:"links"`
}

// Link is one symbolic link.
type Link struct {
	At tree.Node `json:"-"`
	// Relative to the record's folder.
	Path string `json:"path"`
	// Where it leads, exactly as the link has it.
	Target string `json:"target"`
}

func recorded(document typed.Document) []evidence.RecordedLink {
	var links []evidence.RecordedLink
	for _, l := range document.(*Record).Links {
		links = append(links, evidence.RecordedLink{Line: l.At.Get("target").Line(), Path: l.Path, Target: l.Target})
	}
	return links
}

// Summary counts the links.
func (r *Record) Summary(*evidence.File, *evidence.Bundle) report.Summary {
	return report.Summary{Shows: "The sealed folder had " + phrase.Count(len(r.Links), "symbolic link", "symbolic links") + "."}
}

var changedLink = &check.Check{
	ID:        "changed-link",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Symbolic links that have changed since they were sealed",
	Remedy:    "Ask the author for the folder as it was sealed.",
	Doc: `assay seal records where each symbolic link leads. A link with a new target opens different files from those that the
author had, even if every file is unchanged.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, _ *Record) {
		for _, sealed := range file.Links {
			if link := p.LinkAt(path.Join(file.Folder(), sealed.Path)); link != nil && link.Target != sealed.Target {
				p.Reportf(file, check.Line(sealed.Line, sealed.Path, link.Target), "the link %s led to %s, and now leads to %s", sealed.Path, sealed.Target, cmp.Or(link.Target, "nothing"))
			}
		}
	}),
}
