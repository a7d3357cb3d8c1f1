// Package incident reads anvil-serving's record of a runtime incident, the
// stability trial that met it, and the receipts of its sanitization.
//
// The correlation names its evidence by the digests of the private originals,
// and receipts link those to the published copies; binding follows them. Checked
// here is that the correlation tells the same story as its trial and its kernel log.
package incident

import (
	"slices"
	"strings"
	"time"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/checks/typed"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// Formats lists this package's formats.
var Formats = typed.Formats{{
	Name:       "incident-correlation.v1",
	Title:      "Incident correlation",
	Recognises: typed.HasSchema("anvil-serving.runtime-incident-correlation/v1"),
	New:        func() typed.Document { return new(Correlation) },
	Checks:     []*check.Check{consistency, limits},
}, {
	Name:       "stability-trial.v1",
	Title:      "Stability trial",
	Recognises: typed.HasSchema("anvil-serving.stability/v1"),
	New:        func() typed.Document { return new(Trial) },
}, {
	Name:       "sanitization-receipts.v1",
	Title:      "Sanitization receipts",
	Recognises: typed.HasSchema("anvil-serving.sanitization-receipts/v1"),
	New:        func() typed.Document { return new(Receipts) },
	Checks:     []*check.Check{receiptConsistency},
}}

// Correlation ties a failed trial to what the server and the kernel logged.
type Correlation struct {
	At tree.Node `json:"-"`
	// When the incident happened.
	ObservedAt time.Time `json:"observed_at,omitzero"`
	// The trial's file, which is among the evidence.
	NativeTrial string `json:"native_trial"`
	// The trial's failure classes.
	NativeClassification []string `json:"native_classification,omitempty"`
	// What the server's log shows.
	OwnerClassification string `json:"owner_classification,omitempty"`
	// What the kernel's log shows, with the Xid number.
	KernelClassification string `json:"kernel_classification,omitempty"`
	// The version of the GPU driver.
	Driver string `json:"driver,omitempty"`
	// The server's scheduler at the moment of the fault.
	Scheduler Scheduler `json:"scheduler,omitzero"`
	// What is not proven about the cause.
	CauseLimit string `json:"cause_limit,omitempty"`
	// The control run's file and its outcome, in words.
	Control string `json:"control,omitempty"`
	// The files that the record rests on.
	Evidence []Evidence `json:"evidence"`
}

// Scheduler is the server's scheduler at the moment of the fault.
type Scheduler struct {
	// The prompt tokens of the request that had just arrived.
	FreshPromptTokens *int `json:"fresh_prompt_tokens,omitempty" jsonschema:"minimum=0"`
}

// Evidence is one file that a correlation rests on.
type Evidence struct {
	// Relative to the document.
	Path string `json:"path"`
	// The digest, which may be that of a private original.
	SHA256 string `json:"sha256" jsonschema:"pattern=^[0-9a-fA-F]{64}$"`
	// The size of what was hashed.
	Bytes int64 `json:"bytes,omitempty" jsonschema:"minimum=0"`
}

// Trial is a run of a stability scenario.
type Trial struct {
	// How far it got.
	Status string `json:"status,omitempty"`
	// The model that the server said it was serving.
	Model string `json:"served_model_observed,omitempty"`
	// Whether the server stayed up and answered.
	RuntimePassed *bool `json:"runtime_passed,omitempty"`
	// Whether its timings may be used as a benchmark.
	PerformanceEligible *bool `json:"performance_eligible,omitempty"`
	// Its rounds.
	Rounds []Round `json:"rounds"`
}

// Round is one long request, and one that contends with it.
type Round struct {
	// The ways in which it failed.
	FailureClasses []string `json:"failure_classes,omitempty"`
	// The contending request.
	Contender Request `json:"contender,omitzero"`
}

// Request is one request of a round.
type Request struct {
	// The size of its prompt.
	PromptTokens *int `json:"prompt_tokens_tokenized,omitempty" jsonschema:"minimum=0"`
}

// Receipts link private originals to their published copies.
type Receipts struct {
	// One for each file.
	Files []Receipt `json:"files"`
}

// Receipt links one private original to its published copy.
type Receipt struct {
	At tree.Node `json:"-"`
	// Relative to the document.
	Path string `json:"path"`
	// The original's digest.
	Private string `json:"private_sha256" jsonschema:"pattern=^[0-9a-fA-F]{64}$"`
	// The copy's digest.
	Public string `json:"public_sha256" jsonschema:"pattern=^[0-9a-fA-F]{64}$"`
	// Whether the two differ.
	Changed *bool `json:"changed,omitempty"`
}

func (r *Receipt) differs() bool { return !strings.EqualFold(r.Private, r.Public) }

// controlFile gives the file that the words on the control name, or "".
func (c *Correlation) controlFile() string {
	for word := range strings.FieldsSeq(c.Control) {
		if word = strings.Trim(word, "`\"'(),;:."); strings.HasSuffix(word, ".json") || strings.HasSuffix(word, ".log") {
			return word
		}
	}
	return ""
}

func (t *Trial) failureClasses() []string {
	var classes []string
	for _, round := range t.Rounds {
		classes = append(classes, round.FailureClasses...)
	}
	return asSet(classes)
}

func asSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }
