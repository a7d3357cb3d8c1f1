package integrity

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

var severalDigests = &check.Check{
	ID:       "several-digests",
	Severity: report.Warning,
	Title:    "Paths that are listed with different checksums",
	Remedy:   "The file changed between the runs, so they may not be comparable. Ask the author what changed.",
	Doc: `Two places state different checksums for one path, whether or not that file is here. Three cases are not reported: a
private original and its public copy, checksums that a conversion such as line endings explains, and files of the same name in
different folders.`,
	Run: func(p *check.Pass) {
		claims := comparableClaims(p.Bundle)
		if len(claims) > 0 && !slices.ContainsFunc(claims, isUnmatched) { // as in most bundles
			p.Examined()
			return
		}
		for name, claims := range claimsByPath(claims) {
			p.Examined()
			versions, borneOut := map[string]bool{}, map[string]bool{}
			for _, c := range claims {
				borneOut[c.Digest] = borneOut[c.Digest] || c.Target != nil && c.Status != report.Changed
			}
			var other *evidence.Claim
			for _, c := range claims {
				if c.Algorithm != claims[0].Algorithm {
					continue
				}
				if versions[versionOf(c, borneOut)] = true; other == nil && len(versions) > 1 {
					other = c
				}
			}
			if other != nil {
				p.Reportf(other.Source, check.Line(other.Line, name, other.Digest, len(versions)), "%s has %d digests: %s here, and %s in %s", name, len(versions),
					phrase.Short(other.Digest), phrase.Short(claims[0].Digest), phrase.Place(other.Source.RelPath(claims[0].Source), claims[0].Line))
			}
		}
	},
}

// versionOf identifies the version that a claim is for. It is the same for all claims that agree with the file here.
func versionOf(c *evidence.Claim, borneOut map[string]bool) string {
	if borneOut[c.Digest] {
		return ""
	}
	return c.Digest
}

// isUnmatched reports whether no file here matches the claim. Only such a claim can be for a second version of a file.
func isUnmatched(c *evidence.Claim) bool { return c.Target == nil || c.Status != report.Match }

// comparableClaims gives the claims that state the digest of a public file at a path.
func comparableClaims(bundle *evidence.Bundle) []*evidence.Claim {
	private := map[string]bool{}
	for _, c := range bundle.Claims {
		if c.PublishedAs != "" && c.PublishedAs != c.Digest {
			private[c.Digest] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(bundle.Claims), func(c *evidence.Claim) bool {
		return c.Tie < claim.Stated || c.Status == report.Opaque || c.Demotion != "" || private[c.Digest]
	})
}

// claimsByPath gives the claims on each path, in the bundle's order.
func claimsByPath(claims []*evidence.Claim) map[string][]*evidence.Claim {
	relative := map[string]bool{}
	pathOf := func(c *evidence.Claim) string {
		switch name := path.Clean(strings.ReplaceAll(c.Name, `\`, "/")); {
		case c.Target != nil && c.Cause != report.Renamed:
			return c.Target.Path
		case c.Firm || c.Base != "":
			return c.Wanted
		case strings.Count(name, "/") < 2: // too short to be the same in every folder
			return path.Join(c.Source.Folder(), name)
		default:
			return name
		}
	}
	for _, c := range claims {
		relative[pathOf(c)] = true
	}
	byPath := map[string][]*evidence.Claim{}
	for _, c := range claims {
		name := pathOf(c)
		// An absolute path is one with the relative path that it ends in.
		for rest := name; c.Target == nil && (path.IsAbs(name) || strings.Contains(name, ":/")) && strings.Count(rest, "/") > 2; {
			if _, rest, _ = strings.Cut(rest, "/"); relative[rest] {
				name = rest
			}
		}
		if name != "" {
			byPath[name] = append(byPath[name], c)
		}
	}
	return byPath
}
