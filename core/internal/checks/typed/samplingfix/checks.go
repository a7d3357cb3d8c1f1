package samplingfix

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

var consistency = &check.Check{
	ID:        "fix-identity",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Fix records that contradict themselves",
	Remedy:    "Ask the author which image and which source were really used.",
	Doc: `A sampling-fix identity records which container images and source files a fix was built from. The base image must be the
one that was inspected, and the candidate image a different one. The original source must be one of the inspected files, and the
original, patched and upstream sources must all differ. The commit in the package's version must be the engine's revision.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, id *Identity) {
		at := func(keys ...string) check.Spot { return check.Field(id.At.Get(keys...)) }
		short := func(image string) string { return phrase.Short(strings.TrimPrefix(image, "sha256:")) }
		if inspected := id.Baseline.Launch.ImageID; inspected != id.BaseImage {
			p.Reportf(file, at("base_image_digest"), "base_image_digest is %s, but launch.image_id is %s, so another image was inspected", short(id.BaseImage), short(inspected))
		}
		if id.CandidateImage == id.BaseImage {
			p.Reportf(file, at("candidate_image_digest"), "candidate_image_digest is %s, the base image, so it holds no fix", short(id.CandidateImage))
		}
		if !slices.ContainsFunc(slices.Collect(maps.Values(id.Baseline.Capture.Files)), func(f File) bool { return f.SHA256 == id.Original }) {
			p.Reportf(file, at("original_source_sha256"), "original_source_sha256 is %s, which no inspected file has, so the fix starts from other code", short(id.Original))
		}
		sources := []string{"original_source_sha256", "patched_trace_source_sha256", "upstream_only_source_sha256"}
		for i, key := range sources {
			for _, earlier := range sources[:i] {
				if digest := id.At.Get(key).Text(); digest == id.At.Get(earlier).Text() {
					p.Reportf(file, at(key), "%s is %s, the same as %s, so nothing was changed between them", key, short(digest), earlier)
				}
			}
		}
		_, local, _ := strings.Cut(id.Baseline.Capture.PackageVersion, "+g")
		if commit := local[:digest.HexPrefix(local)]; !strings.HasPrefix(id.EngineRevision, commit) {
			p.Reportf(file, at("engine_revision"), "engine_revision is %s, but package_version is of the commit %s, so another build was inspected", short(id.EngineRevision), commit)
		}
	}),
}

func (id *Identity) eachLimit(tell func(field tree.Node, value, meaning string)) {
	if candidate := id.At.Get("candidate_ready_runtime_inspection"); strings.HasPrefix(candidate.Text(), "not_run") {
		tell(candidate, strconv.Quote(phrase.Clip(candidate.Text(), 80)), "the candidate was never run as a server")
	}
	if configured := max(id.Configured.GPUs, id.Configured.TensorParallel); 0 < id.Measured.Count && id.Measured.Count < configured {
		tell(id.At.Get("measured_hardware", "gpu_count"), strconv.Itoa(id.Measured.Count),
			fmt.Sprintf("the fix was measured on %s, where %d are configured", phrase.Count(id.Measured.Count, "GPU", "GPUs"), configured))
	}
	if strings.Contains(id.Measured.Path, "synthetic") {
		tell(id.At.Get("measured_hardware", "path"), strconv.Quote(phrase.Clip(id.Measured.Path, 80)), "only a synthetic path was measured, and no real request")
	}
}

var limits = &check.Check{
	ID:       "fix-limits",
	Severity: report.Warning,
	Title:    "What a fix record does not show",
	Remedy:   "The record does not show that the fix works in service. Ask for a run on the configured hardware.",
	Doc: `A sampling-fix identity records that its candidate image was never run, that fewer GPUs were measured than are
configured, or that only a synthetic code path was measured.`,
	Run: typed.Each(func(p *check.Pass, file *evidence.File, id *Identity) {
		id.eachLimit(func(field tree.Node, value, meaning string) {
			p.Reportf(file, check.Field(field), "%s is %s: %s", field.Path(), value, meaning)
		})
	}),
}
