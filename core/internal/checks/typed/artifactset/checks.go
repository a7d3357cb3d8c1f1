package artifactset

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

var roles = []string{"evidence-index", "source-registry", "workload-manifest", "run-plan", "configuration-and-identity",
	"raw-run-evidence", "failures-and-friction", "restoration", "decision-summary", "publication-summary"}

var sizePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`under (\d+(?:\.\d+)?) MiB`) })

var rules = &check.Check{
	ID:       "manifest-rules",
	Severity: report.Warning,
	Title:    "Artifact manifests that break their own rules",
	Remedy:   "Ask the author whether the bundle is complete and final.",
	Doc: `An artifact manifest lists a run's files under ten roles, which must be in order. A role has the status retained exactly
when it has files, and no role is pending or missing. Every file beside the manifest is listed, except the one that it was
generated from. Each file is within the size_policy, and nothing was promoted without authorisation.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, m *Manifest) {
		m.checkRoles(p, file)
		m.checkInventory(p, file)
		if m.Campaign.Promoted && !m.Campaign.PromotionAuthorized {
			p.Reportf(file, check.Field(m.At.Get("campaign", "promoted")), "campaign.promoted is true, but promotion_authorized is not")
		}
	}),
}

func (m *Manifest) checkRoles(p *check.Pass, file *evidence.File) {
	for i, want := range roles {
		if i >= len(m.Roles) {
			p.Reportf(file, check.Field(m.At.Get("artifact_roles")), "artifact_roles ends before %s, so the bundle may be incomplete", want)
			break
		} else if m.Roles[i].Name != want {
			p.Reportf(file, check.Field(m.Roles[i].At.Get("role")), "role is %q where %s belongs", m.Roles[i].Name, want)
			break
		}
	}
	for i, role := range m.Roles {
		switch status := check.Line(role.At.Get("status").Line(), role.Name, role.Status); {
		case i >= len(roles):
			p.Reportf(file, check.Field(role.At.Get("role")), "role is %q, after the last of the ten", role.Name)
		case (role.Status == "retained") != (len(role.Files) > 0):
			p.Reportf(file, status, "status is %s for %s, but it has %s", role.Status, role.Name, phrase.Count(len(role.Files), "file", "files"))
		case role.Status == "pending" || role.Status == "missing":
			p.Reportf(file, status, "status is %s for %s, so the bundle is not complete", role.Status, role.Name)
		}
	}
}

func (m *Manifest) checkInventory(p *check.Pass, file *evidence.File) {
	limit := math.Inf(1)
	if stated := sizePattern().FindStringSubmatch(m.At.Get("size_policy").Raw()); stated != nil {
		limit, _ = strconv.ParseFloat(stated[1], 64) // the pattern admits only numbers
	}
	origin := m.At.Get("generated_from")
	listed := map[*evidence.File]bool{file: true, p.Find(file, cmp.Or(origin.Text(), origin.Get("path").Text())): true}
	for _, c := range p.ClaimsOf(file) {
		listed[c.Target] = true
	}
	for _, role := range m.Roles {
		for _, f := range role.Files {
			if listed[p.Find(file, f.Path)] = true; float64(f.Bytes)/(1<<20) >= limit {
				p.Reportf(file, check.Field(f.At.Get("bytes")), "bytes is %d for %s, but size_policy says under %g MiB", f.Bytes, f.Path, limit)
			}
		}
	}
	var unlisted []string
	for _, f := range p.Files {
		if !listed[f] && (file.Folder() == "" || strings.HasPrefix(f.Path, file.Folder()+"/")) {
			unlisted = append(unlisted, file.RelPath(f))
		}
	}
	if len(unlisted) > 0 {
		p.Reportf(file, check.Line(m.At.Get("artifact_roles").Line(), unlisted), "artifact_roles should list every file, and leaves out %s", phrase.List(unlisted, 3))
	}
}
