// Package artifactset reads anvil-serving's artifact manifest, the index of a whole bundle.
//
// It has ten roles in a fixed order, and lists every file beside it but itself
// and the one that it was generated from. No published manifest is known, so a
// breach of these rules only warns. Its digests are claims like any other.
package artifactset

import (
	"fmt"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// Formats lists this package's one format.
var Formats = typed.Formats{{
	Name:       "artifact-manifest.v1",
	Title:      "Artifact manifest",
	Recognises: typed.HasSchema("anvil-serving.benchmark-artifact-set/v1"),
	New:        func() typed.Document { return new(Manifest) },
	Lenient:    true,
	Checks:     []*check.Check{rules},
}}

// Manifest is the index of a bundle.
type Manifest struct {
	At tree.Node `json:"-"`
	// The ten roles, in their fixed order.
	Roles []Role `json:"artifact_roles"`
	// The file that the manifest was generated from, which it does not list.
	GeneratedFrom any `json:"generated_from,omitempty"`
	// How large a file may be, in words such as "is under 1 MiB".
	SizePolicy any `json:"size_policy,omitempty"`
	// What the bundle is evidence of.
	Campaign Campaign `json:"campaign,omitzero"`
}

// Role is one kind of file that a bundle should have.
type Role struct {
	At tree.Node `json:"-"`
	// Its name.
	Name string `json:"role"`
	// It is retained exactly when it has files. A published bundle has none pending.
	Status string `json:"status" jsonschema:"enum=retained,enum=not-applicable,enum=missing,enum=pending"`
	// Its files.
	Files []File `json:"files,omitempty"`
	// Why it has none.
	Reason string `json:"reason,omitempty"`
}

// File is one file of a role.
type File struct {
	At tree.Node `json:"-"`
	// Relative to the manifest.
	Path string `json:"path"`
	// Its digest.
	SHA256 string `json:"sha256" jsonschema:"pattern=^[0-9a-fA-F]{64}$"`
	// Its size.
	Bytes int64 `json:"bytes" jsonschema:"minimum=0"`
}

// Campaign is what the bundle is evidence of.
type Campaign struct {
	// The kinds of evidence.
	EvidenceLabels []string `json:"evidence_labels,omitempty"`
	// What was decided.
	DecisionLabels []string `json:"decision_labels,omitempty"`
	// Whether the setup was cleared for service.
	PromotionAuthorized bool `json:"promotion_authorized,omitempty"`
	// Whether it went into service.
	Promoted bool `json:"promoted,omitempty"`
}

// Summary implements typed.Document.
func (m *Manifest) Summary(file *evidence.File, bundle *evidence.Bundle) report.Summary {
	var s report.Summary
	files := 0
	for _, role := range m.Roles {
		if role.Status == "missing" || role.Status == "pending" {
			s.Limits = append(s.Limits, strings.TrimSpace(fmt.Sprintf("The role %s is %s. %s", role.Name, role.Status, role.Reason)))
		}
		for _, f := range role.Files {
			if files++; bundle.Find(file, f.Path) == nil {
				s.Missing = append(s.Missing, f.Path)
			}
		}
	}
	s.Shows = "An index of " + phrase.Count(files, "file", "files") + " in " + phrase.Count(len(m.Roles), "role", "roles") + "."
	s.Facts = typed.Stated("Evidence", strings.Join(m.Campaign.EvidenceLabels, ", "), "Decision", strings.Join(m.Campaign.DecisionLabels, ", "),
		"Promoted", m.At.Get("campaign", "promoted").Raw())
	return s
}
