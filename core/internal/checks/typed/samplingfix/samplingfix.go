// Package samplingfix reads anvil-serving's record of which software a sampling
// fix was tried on, and the inspection of the running server that it nests.
//
// The inspected files were inside a container. They are checked if they were published too, and are not reported as
// missing otherwise.
package samplingfix

import (
	"cmp"
	"strconv"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// Formats lists this package's formats.
var Formats = typed.Formats{{
	Name:       "sampling-fix-identity.v1",
	Title:      "Sampling-fix identity",
	Recognises: typed.HasSchema("anvil-serving.sampling-fix-identity/v1"),
	New:        func() typed.Document { return new(Identity) },
	Claims: func(root tree.Node, found []claim.Claim) []claim.Claim {
		return capturedClaims(root.Get("baseline_inspection"), found)
	},
	Checks: []*check.Check{consistency, limits},
}, {
	Name:       "runtime-inspection.v1",
	Title:      "Runtime inspection",
	Recognises: typed.HasSchema("anvil-serving.reasoning-runtime-inspection/v1"),
	New:        func() typed.Document { return new(Inspection) },
	Claims:     capturedClaims,
}}

// Identity says which software a fix was built from and tried on.
type Identity struct {
	At tree.Node `json:"-"`
	// The model's name.
	Model string `json:"model,omitempty"`
	// The engine's commit.
	EngineRevision string `json:"engine_revision"`
	// The image before the fix.
	BaseImage string `json:"base_image_digest"`
	// The image with the fix.
	CandidateImage string `json:"candidate_image_digest"`
	// The server that ran the base image.
	Baseline Inspection `json:"baseline_inspection"`
	// The inspection of the candidate, or why there is none, starting with not_run.
	Candidate any `json:"candidate_ready_runtime_inspection,omitempty"`
	// The source file before the fix.
	Original string `json:"original_source_sha256" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// The source file with the fix and its tracing.
	Patched string `json:"patched_trace_source_sha256" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// The source file with the upstream fix alone.
	Upstream string `json:"upstream_only_source_sha256" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// How the model is served in earnest.
	Configured Topology `json:"configured_topology,omitzero"`
	// What the fix was tried on.
	Measured Hardware `json:"measured_hardware,omitzero"`
}

// Inspection is what was found inside a running server.
type Inspection struct {
	// What was read there.
	Capture Capture `json:"capture"`
	// How the server was started.
	Launch Launch `json:"launch"`
}

// Capture is what was read inside the container.
type Capture struct {
	// The files, by their names there.
	Files map[string]File `json:"files"`
	// The engine's version, in which +g starts its commit.
	PackageVersion string `json:"package_version,omitempty"`
}

// File is one file inside the container.
type File struct {
	// Its size.
	Bytes int64 `json:"bytes" jsonschema:"minimum=0"`
	// Its digest.
	SHA256 string `json:"sha256" jsonschema:"pattern=^[0-9a-f]{64}$"`
}

// Launch is how a server was started.
type Launch struct {
	// The image that it ran.
	ImageID string `json:"image_id"`
}

// Topology is how the model is served in earnest.
type Topology struct {
	// The GPUs that are set aside for it.
	GPUs int `json:"reserved_gpu_count,omitempty"`
	// The GPUs that each layer is split over.
	TensorParallel int `json:"tensor_parallel,omitempty"`
}

// Hardware is what the fix was tried on.
type Hardware struct {
	// The GPU's product name.
	GPU string `json:"gpu,omitempty"`
	// How many were used.
	Count int `json:"gpu_count,omitempty"`
	// Which code was run.
	Path string `json:"path,omitempty"`
}

func capturedClaims(inspection tree.Node, found []claim.Claim) []claim.Claim {
	captured := map[string]bool{}
	for file := range inspection.Get("capture", "files").Children() {
		captured[file.Key()] = true
	}
	for i, c := range found {
		if captured[c.Name] {
			found[i].Tie, found[i].Optional = claim.Stated, true
		}
	}
	return found
}

// Summary implements typed.Document.
func (id *Identity) Summary(*evidence.File, *evidence.Bundle) report.Summary {
	s := report.Summary{
		Shows: "Which images and source files a sampling fix for " + cmp.Or(id.Model, "a model") + " was built from.",
		Facts: typed.Stated("Model", id.Model, "Engine", id.Baseline.Capture.PackageVersion, "Hardware", id.Measured.GPU,
			"Files inspected", strconv.Itoa(len(id.Baseline.Capture.Files))),
	}
	id.eachLimit(func(_ tree.Node, _, meaning string) { s.Limits = append(s.Limits, phrase.Sentence(meaning)) })
	return s
}

// Summary implements typed.Document.
func (in *Inspection) Summary(*evidence.File, *evidence.Bundle) report.Summary {
	return report.Summary{
		Shows: "The checksums of " + phrase.Count(len(in.Capture.Files), "file", "files") + " inside a running server.",
		Facts: typed.Stated("Engine", in.Capture.PackageVersion, "Image", in.Launch.ImageID),
	}
}
