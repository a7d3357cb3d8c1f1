package core_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/report"
)

func says(r *core.Report, check, part string) bool {
	return slices.ContainsFunc(findingsOf(r, check), func(finding string) bool { return strings.Contains(finding, part) })
}

func TestRealSeedsDoNotFailAndTheirLimitsAreHeard(t *testing.T) {
	seeds := corpus(t, "seeds")
	for name, limits := range map[string][][2]string{
		"incident-correlation.json":      {{"incident-limits", "not proven"}, {"incident-limits", "control names"}},
		"sampling-fix-identity.json":     {{"fix-limits", "not_run"}, {"fix-limits", "1 GPU, where 2"}, {"fix-limits", "synthetic"}},
		"context-hardware-sampling.json": {{"reserve-policy", "6 of 6"}, {"sampling-source", "not here"}},
		"envelope.json":                  {{"placeholder-provenance", "unknown00"}, {"placeholder-provenance", "checksum of empty input"}, {"placeholder-provenance", "git_commit"}},
		"pull-request.txt":               {{"later-correction", "performance evidence only"}},
	} {
		r := verify(t, alone(name, seeds[name]), core.Options{})
		if r.Verdict == core.Fail || r.Verdict == core.Pass {
			t.Errorf("%s: got %s", name, r.Verdict)
		}
		for _, limit := range limits {
			if !says(r, limit[0], limit[1]) {
				t.Errorf("%s: %s does not say %q", name, limit[0], limit[1])
			}
		}
	}
}

func TestRealDocumentsFailWhereTheyContradictThemselves(t *testing.T) {
	const fix, sampling, results = "sampling-fix-identity.json", "context-hardware-sampling.json", "decode-matrix.json"
	const correlation, source = "crash-175k-correlation.json", "quality-r16-b12x-dspark5-context-ladder-low-r3-telemetry.json"
	honest := corpus(t, "seeds")
	maps.Copy(honest, corpus(t, "incident"))
	honest[results] = corpus(t, "llm-inference-bench/glm-dcp1-mtp0")[results]
	honest[source] = corpus(t, "anvil/docs/findings/2026-08-01-deepseek-v4-flash-0731-nvfp4-evidence")[source]
	honest["counts.txt"] = fmt.Sprintf("%d sustained cells. Artifact SHA-256: %s", strings.Count(honest[results], `"context_tokens":`), hexDigest(digest.SHA256, honest[results]))
	if r := verify(t, honest.input(), core.Options{}); r.Verdict == core.Fail {
		t.Fatalf("the honest files fail: %v", r.Findings)
	}
	for _, c := range [][4]string{
		{correlation, `"native_trial": "b`, `"native_trial": "x`, "incident-consistency"},
		{correlation, `"protocol_error"`, `"timeout"`, "incident-consistency"},
		{correlation, "31816", "31817", "incident-consistency"},
		{correlation, "Xid 31", "Xid 13", "incident-consistency"},
		{"sanitization-receipts.json", `"changed": true`, `"changed": false`, "receipt-consistency"},
		{fix, `"base_image_digest": "sha256:7`, `"base_image_digest": "sha256:8`, "fix-identity"},
		{fix, `"original_source_sha256": "0`, `"original_source_sha256": "1`, "fix-identity"},
		{fix, "+g8", "+g9", "fix-identity"},
		{sampling, `"reserve_pass": false`, `"reserve_pass": true`, "sampling-consistency"},
		{sampling, `"samples": 19`, `"samples": 24`, "sampling-consistency"},
		{sampling, "02:49:24.5", "02:49:21.5", "sampling-consistency"},
		{sampling, "23831", "23832", "sampling-consistency"},
		{sampling, `percent": 99`, `percent": 101`, "invalid-document"},
		{results, `"aggregate_tps": 59.0`, `"aggregate_tps": 69.0`, "throughput-consistency"},
		{results, `"2": 92.4`, `"2": 93.4`, "throughput-consistency"},
		{"pull-request.txt", "258,048 tokens", "258,049 tokens", "stated-arithmetic"},
		{"pull-request.txt", "(258,048 total)", "(268,048 total)", "stated-arithmetic"},
		{"counts.txt", " sustained", "0 sustained", "stated-cells"},
	} {
		altered := maps.Clone(honest)
		altered[c[0]] = strings.Replace(honest[c[0]], c[1], c[2], 1)
		if r := verify(t, altered.input(), core.Options{}); r.Verdict != core.Fail || !says(r, c[3], c[0]) {
			t.Errorf("%s with %s: got %s, and %s says %q", c[0], c[2], r.Verdict, c[3], findingsOf(r, c[3]))
		}
	}
}

func TestRealBenchmarkResultsHold(t *testing.T) {
	r := verify(t, corpus(t, "llm-inference-bench").input(), core.Options{})
	if len(r.Summaries) != len(r.Files) || slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Severity == report.Error }) {
		t.Errorf("%d of %d files are summed up, with %v", len(r.Summaries), len(r.Files), r.Findings)
	}
}

func TestWhatReviewersOfTheRealArchiveNeedToHear(t *testing.T) {
	r := verify(t, corpus(t, "anvil").input(), core.Options{})
	for _, c := range [][2]string{
		{"table-figure", "109 the table says 0.11 s, but metrics.ttft_p95_ms is 0.717 s"}, {"table-figure", "0.61 s, but metrics.e2e_p95_ms is 1.15 s"},
		{"table-figure", "110 the table says 2.48 s, but metrics.ttft_p95_ms is 4.88 s"}, {"table-figure", "2.93 s, but metrics.e2e_p95_ms is 5.53 s"},
		{"several-digests", "2026-07-28-agents-a1-multimodal"}, {"thin-percentile", "needs 20"}, {"incomplete-run", "failed"},
		{"gpu-serial", "GPU"}, {"home-folder", "home folder"},
	} {
		if !says(r, c[0], c[1]) {
			t.Errorf("%s does not say %q", c[0], c[1])
		}
	}
	if n := len(findingsOf(r, "table-figure")); n != 4 {
		t.Errorf("table-figure has %d findings, want those four", n)
	}
	for _, c := range r.Claims {
		if c.Status == report.Absent && c.Name == "ui.png" {
			t.Errorf("%s:%d misses a file that is here", c.Source, c.Line)
		}
	}
}

func TestNoReportRepeatsASecret(t *testing.T) {
	token := "ghp_" + "Zq7Rk2Vw9Xb4Nc6Md8Lf1Hg3Js5Pt0YuAeIo"
	bundle := files{"run.json": `{"schema": "` + strings.Repeat("x ", 50) + token + `", "path": "` + token + `.log", "sha256": "` + hexDigest(digest.SHA256, "x") + `"}`}
	if r := verify(t, bundle.input(), core.Options{}); strings.Contains(encode(t, r), token[4:12]) || !says(r, "exposed-secret", "GitHub") {
		t.Errorf("got %s", encode(t, r))
	}
}
