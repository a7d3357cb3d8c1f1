// Package envelope reads InferenceBench envelopes, version 1: one benchmark
// run, signed by whoever ran it.
//
// The content hash is the SHA-256 of the document without "signature", as
// Python's json.dumps writes it with sorted keys and no spaces. A dev-key
// signature is Ed25519 over that hash's 64 hex characters. The envelope carries
// its own key, so anyone can alter the figures and sign again: only a key of the
// policy makes a signature trusted. A sigstore-cosign signature is a Sigstore
// bundle, in base64, over the same characters.
//
// Checked too: the hardware fingerprint is recomputed, the run ID is a UUIDv7 of
// the run's time, and the metrics agree with one another.
package envelope

import (
	"cmp"
	"time"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// Formats lists this package's one format.
var Formats = typed.Formats{{
	Name:  "inferencebench-envelope.v1",
	Title: "InferenceBench envelope",
	Recognises: func(root tree.Node) bool {
		return root.Get("suite_id").Exists() && root.Get("hardware_fingerprint").Exists() ||
			root.Get("envelope_version").Exists() && root.Get("metrics").Exists()
	},
	OtherVersion: otherVersion,
	New:          func() typed.Document { return new(Envelope) },
	Signed:       signedMembers,
	Signatures:   signatures,
	Checks:       []*check.Check{consistency, limits},
}}

// Envelope is the result of one benchmark run.
type Envelope struct {
	At tree.Node `json:"-"`
	// The version of this format.
	Version string `json:"envelope_version" jsonschema:"enum=v1"`
	// The benchmark that was run.
	SuiteID string `json:"suite_id"`
	// The benchmark's version.
	SuiteVersion string `json:"suite_version"`
	// A UUIDv7 that was made when the run ended.
	RunID string `json:"run_id"`
	// When the run ended.
	Timestamp time.Time `json:"timestamp"`
	// The model under test.
	Model Model `json:"model"`
	// What served the model.
	Engine Engine `json:"engine"`
	// How the weights were quantised.
	Quantization *Quantization `json:"quantization,omitempty"`
	// The machine.
	Hardware Hardware `json:"hardware_fingerprint"`
	// The software around the engine.
	Provenance Provenance `json:"software_provenance"`
	// The inputs.
	Dataset Dataset `json:"dataset"`
	// The seed of the run's random choices.
	Seed any `json:"seed"`
	// The figures, each a number, a string or null.
	Metrics map[string]any `json:"metrics"`
	// What the runner itself found amiss.
	Warnings []string `json:"warnings,omitempty"`
	// The signature over all the other fields.
	Signature any `json:"signature,omitempty"`
}

// Model is the model under test.
type Model struct {
	// Its name.
	ID string `json:"id"`
	// The revision of its weights.
	Revision string `json:"revision"`
	// Who served it.
	Provider string `json:"provider"`
	// A digest of the endpoint's address.
	EndpointHash string `json:"endpoint_hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
}

// Engine is what served the model.
type Engine struct {
	// Its name.
	Name string `json:"name"`
	// Its version.
	Version string `json:"version"`
	// A digest of its configuration.
	ConfigHash string `json:"config_hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
}

// Quantization is how the weights were quantised.
type Quantization struct {
	// The number format, such as bf16.
	Format string `json:"format,omitempty"`
}

// Hardware describes the machine.
type Hardware struct {
	At tree.Node `json:"-"`
	// The SHA-256 of the fields that identify the machine.
	Fingerprint string `json:"fingerprint_sha256" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// The mainboard's ID.
	DMIUUID string `json:"dmi_uuid"`
	// The GPUs.
	GPUs []GPU `json:"gpus,omitempty"`
	// The version of the GPU driver.
	Driver string `json:"driver"`
	// The version of CUDA.
	CUDA string `json:"cuda"`
}

// GPU is one GPU.
type GPU struct {
	At tree.Node `json:"-"`
	// Its product name.
	Model string `json:"model"`
	// Its address on the bus.
	PCIID string `json:"pci_id"`
	// Its serial number.
	Serial string `json:"serial"`
	// The version of its firmware.
	VBIOS string `json:"vbios"`
}

// Provenance is the software around the engine.
type Provenance struct {
	// A digest of the list of Python packages.
	PipFreezeHash string `json:"pip_freeze_hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// The commit of the benchmark's code.
	GitCommit string `json:"git_commit"`
}

// Dataset is the run's inputs.
type Dataset struct {
	// Its name.
	ID string `json:"id"`
	// Its digest.
	Hash string `json:"hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
}

func otherVersion(root tree.Node) (string, bool) {
	version := root.Get("envelope_version")
	return "InferenceBench envelope " + cmp.Or(version.Text(), "without a version"), version.Text() != "v1"
}

// metric gives a metric that is a number.
func (e *Envelope) metric(name string) (float64, bool) { return e.At.Get("metrics", name).Float() }
