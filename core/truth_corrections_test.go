package core_test

import (
	"cmp"
	"regexp"
	"strings"
)

// A truthCorrection gives the right status of some lines for which a label of the truth tables does not. The tables are
// model-labelled, and are coarser than a report: "other" says only that no file here has changed, "unsure" says nothing,
// and one row stands for every line of a source that states its digest. The corrections are model-labelled too. Each
// comes from reading the source, and from the rules in docs/claims.md.
type truthCorrection struct {
	// It applies to rows with one of these labels, where source matches "BUNDLE/SOURCE" and text matches the line.
	labels       string
	source, text *regexp.Regexp
	// lines is how many lines that is, so that a pattern cannot excuse more than was meant.
	lines int
	// status is the right status, or two with " or " between them.
	status string
	// target replaces the row's target, for a status that has one.
	target string
}

var truthCorrections = []*truthCorrection{
	// The digest is that of a file here, but the source gives the file another name, manifest.jsonl.
	{
		labels: "match", source: re(`nemotron35-asr.*/\w[\w-]*-(sequential|concurrency4)\.json$`), text: re(`^"manifest_sha256"`),
		lines: 6, status: "explained/renamed",
	},

	// A list names two identical licences, and one is gone. Its twin has a line of its own, so it does not stand in.
	{labels: "match unsure", source: re(`^mujoco-warp-amd/results/SHA256SUMS`), text: re(` upstream/\w+/LICENSE$`), lines: 2, status: "absent"},
	{labels: "unsure", source: re(`^mujoco-warp-amd/results/SHA256SUMS`), text: re(` LICENSE$`), lines: 1, status: "match", target: "LICENSE"},

	// The table picks another file, but the digest of empty input confirms only the file that the claim names.
	{
		labels: "unsure", source: re(`gpt-oss-puzzle-qualification-evidence/checksums`), text: re(`\*image-build-stdout\.log$`),
		lines: 1, status: "match", target: "docs/findings/2026-07-17-gpt-oss-puzzle-qualification-evidence/image-build-stdout.log",
	},

	// config_path is an absolute Windows path, and no other claim proves its prefix. A guess cannot make a claim fail.
	{labels: "unsure", source: re(`^agent-reliability/results/model_smoke`), text: re(`^"config_sha256"`), lines: 8, status: "absent/namesake-differs"},

	// The source gives a file's path with the digest, and nothing says that the file lives elsewhere. It is not here.
	{labels: "other", source: re(`^anvil/.*(agents-a1-v1/corpus|multimodal-c1[\w-]*|multimodal-corpus)\.json$`), text: re(`^"sha256": "(1ab9|1a1f|1596|b01f)`), lines: 56, status: "absent"},
	{labels: "other", source: re(`^anvil/.*/checkpoint-metadata\.json$`), text: re(`^"sha256"`), lines: 1, status: "absent"},
	{labels: "other", source: re(`^anvil/.*/corpus-manifest\.jsonl$`), text: re(`"audio_path"`), lines: 24, status: "absent"},
	{labels: "other", source: re(`^anvil/.*\.failure\.json$`), text: re(`^"manifest_sha256"`), lines: 2, status: "absent"},
	{labels: "other", source: re(`^anvil/.*first-load\.md$`), text: re(`^\| .probe_\w+\.png`), lines: 4, status: "absent"},
	// Prose that calls a digest that of an artifact is about a file, though the sentence does not name it.
	{labels: "other", source: re(`^anvil/.*colo-interaction-benchmark\.md$`), text: re(`^- Artifact SHA-256`), lines: 1, status: "absent"},

	// The label guesses from the key that some file was hashed, but the source gives no path of that file. At most it
	// names a folder. Such a digest is opaque.
	{
		labels: "absent", source: re(`^agent-reliability/`), text: re(`^"(actual_lock|candidates|config|dataset|smoke_script|weights)_sha256"`),
		lines: 30, status: "opaque",
	},
	{
		labels: "absent", source: re(`^mini-train-`), text: re(`^"(checkpoint_model|(data_|parent_)?manifest|profiles)_sha256"`),
		lines: 32, status: "opaque",
	},
	{labels: "absent", source: re(`^b12x/mxfp8_linear_output_plan`), text: re(`^\| `), lines: 3, status: "opaque"},
	{labels: "absent", source: re(`^mujoco-warp-amd/`), text: re(`^binary_sha256:`), lines: 1, status: "opaque"},
	// The digest is that of a download, whose URL stands beside it.
	{labels: "absent", source: re(`^style-control/results/external_leaderboard`), text: re(`08ed7678`), lines: 2, status: "opaque"},

	// The rest admit two statuses.
	//
	// A reader can tell which file is meant, from a key that shares only a part of its stem with the key of the path
	// (lock_path and expected_lock_sha256). The rules tie only equal stems, and leave the rest open.
	{labels: "absent", source: re(`^agent-reliability/`), text: re(`^"(expected_lock|configured)_sha256"`), lines: 10, status: "absent or opaque"},
	{
		labels: "unsure", source: re(`^agent-reliability/`), text: re(`^"expected_registry_sha256"`),
		lines: 8, status: "changed or opaque", target: "configs/model_candidates.json",
	},
	// Prose names a program on the line before. Without an extension, its name cannot be told from any other word in code.
	{labels: "absent", source: re(`^(b12x/mxfp8_linear_output_plan|mujoco-warp-amd/results/warp_build_probe)`), text: re("^(- SHA256: )?`(afd8|e64b|2a36)"), lines: 3, status: "absent or opaque"},
	// The path ends in "(admitted subset)". That is either a file that is not here, or a part of one that is.
	{labels: "other", source: re(`^anvil/.*admitted-multimodal-corpus\.json$`), text: re(`^"sha256": "3841`), lines: 1, status: "absent or opaque"},
}

func re(pattern string) *regexp.Regexp { return regexp.MustCompile(pattern) }

// correctionFor returns the correction for one line of a row's source, or nil.
func correctionFor(folder string, row truthRow, text string) *truthCorrection {
	for _, c := range truthCorrections {
		if strings.Contains(c.labels, row.label) && c.source.MatchString(folder+"/"+row.source) && c.text.MatchString(text) {
			return c
		}
	}
	return nil
}

func (c *truthCorrection) outcomes(row truthRow) []outcome {
	var outcomes []outcome
	for status := range strings.SplitSeq(c.status, " or ") {
		o := outcome{status: status}
		if status != "opaque" && !strings.HasPrefix(status, "absent") {
			o.target = cmp.Or(c.target, row.target)
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}
