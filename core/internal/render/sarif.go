package render

import (
	"cmp"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// SARIF 2.1.0 has a large model, of which a list of results needs these few parts.
type (
	sarifRule struct {
		ID    string    `json:"id"`
		Short sarifText `json:"shortDescription"`
		Help  sarifText `json:"help"`
	}
	sarifResult struct {
		RuleID       string              `json:"ruleId"`
		Level        string              `json:"level"`
		Message      sarifText           `json:"message"`
		Locations    []sarifLocation     `json:"locations,omitempty"`
		Related      []sarifLocation     `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string   `json:"partialFingerprints"`
		State        string              `json:"baselineState,omitempty"`
		Suppressions []map[string]string `json:"suppressions,omitempty"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		ID       int        `json:"id,omitempty"`
		Message  *sarifText `json:"message,omitempty"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn,omitempty"`
				EndColumn   int `json:"endColumn,omitempty"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

var sarifLevels = map[verdict.Level]string{verdict.LevelFailure: "error", verdict.LevelReservation: "warning", verdict.LevelWarning: "warning", verdict.LevelNote: "note", verdict.LevelAllowed: "note"}

var baselineStates = map[bool]string{true: "new", false: "unchanged"}

// In a message, brackets make a link and braces a placeholder.
var escapeSARIF = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) *sarifText {
	return &sarifText{escapeSARIF.Replace(phrase.Visible(text))}
}

const sarifSchema, homePage = "https://json.schemastore.org/sarif-2.1.0.json", "https://github.com/assay-verify/assay"

// SARIF writes a report for the code scanning of a forge.
func SARIF(w io.Writer, r *report.Report, checks []check.Description, style Style) error {
	problems, run := verdict.Problems(r, checks), newSARIFRun(checks, style)
	if style.Baseline != nil {
		run.areNew = verdict.AreNew(style.Baseline, r, problems)
	}
	for i, fingerprint := range verdict.Fingerprints(r, problems) {
		// A forge shows no result without a place, so one about the whole bundle stands on its first file.
		file := problems[i].File
		if file == "" && len(r.Files) > 0 {
			file = r.Files[0].Path
		}
		run.add(problems[i], file, fingerprint)
	}
	properties := map[string]any{"verdict": r.Verdict, "bundleDigest": r.Bundle.Digest}
	if r.Figures != nil {
		properties["figures"] = r.Figures
	}
	return run.write(w, properties)
}

// A sarifRun collects results, and the rules that they name.
type sarifRun struct {
	Style
	checks []check.Description
	// areNew has an entry for each result, or is nil without a baseline.
	areNew  []bool
	rules   []sarifRule
	results []sarifResult
}

func newSARIFRun(checks []check.Description, style Style) *sarifRun {
	return &sarifRun{Style: style, checks: checks, rules: []sarifRule{}, results: []sarifResult{}}
}

func (run *sarifRun) add(p verdict.Problem, file, fingerprint string) {
	rule := ruleOf(p.ID, run.checks)
	if !slices.Contains(run.rules, rule) {
		run.rules = append(run.rules, rule)
	}
	result := run.sarifResult(rule, p, file)
	result.Fingerprints = map[string]string{"assay/v1": fingerprint}
	if run.areNew != nil {
		result.State = baselineStates[run.areNew[len(run.results)]]
	}
	run.results = append(run.results, result)
}

func (run *sarifRun) write(w io.Writer, properties map[string]any) error {
	return newEncoder(w, "").Encode(map[string]any{"version": "2.1.0", "$schema": sarifSchema, "runs": []any{map[string]any{
		"tool":       map[string]any{"driver": map[string]any{"name": "assay", "informationUri": homePage, "rules": run.rules}},
		"columnKind": "unicodeCodePoints",
		"results":    run.results,
		"properties": properties,
	}}})
}

func ruleOf(id string, checks []check.Description) sarifRule {
	if t, isTopic := topics[id]; isTopic {
		return sarifRule{id, sarifText{"A " + t.one}, sarifText{t.remedy}}
	}
	c := checkOf(id, checks)
	return sarifRule{id, sarifText{c.Title}, sarifText{c.Remedy}}
}

func (s Style) sarifResult(rule sarifRule, p verdict.Problem, file string) sarifResult {
	message := cmp.Or(p.Message, rule.Short.Text)
	if s.InArchive && p.File != "" {
		message = phrase.Place(p.File, p.Line) + ": " + message
	}
	result := sarifResult{RuleID: p.ID, Level: sarifLevels[p.Level], Message: *sarifMessage(message)}
	if file != "" {
		result.Locations = []sarifLocation{s.sarifLocation(file, p.Line)}
	}
	if p.About != "" && !s.InArchive {
		result.Related = []sarifLocation{s.sarifLocation(p.About, 0)}
	}
	if p.Level == verdict.LevelAllowed {
		result.Suppressions = []map[string]string{{"kind": "external", "justification": "The policy allows it."}}
	}
	return result
}

func (s Style) sarifLocation(file string, line int) (location sarifLocation) {
	if s.InArchive {
		file, line = "", 0
	}
	// A URL keeps a colon in the first name from reading as a scheme.
	location.Physical.Artifact.URI, location.Physical.Region.StartLine = (&url.URL{Path: path.Join(s.Root, file)}).String(), max(line, 1)
	return location
}
