package render

import (
	"cmp"
	"encoding/json"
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
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

var sarifLevels = map[verdict.Level]string{verdict.LevelFailure: "error", verdict.LevelReservation: "warning", verdict.LevelWarning: "warning", verdict.LevelNote: "note", verdict.LevelAllowed: "note"}

var baselineStates = map[bool]string{true: "new", false: "unchanged"}

// In a message, brackets make a link and braces a placeholder.
var escapeSARIF = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// SARIF writes a report for the code scanning of a forge.
func SARIF(w io.Writer, r *report.Report, checks []check.Description, style Style) error {
	rules, results := []sarifRule{}, []sarifResult{}
	problems := verdict.Problems(r, checks)
	var areNew []bool
	if style.Baseline != nil {
		areNew = verdict.AreNew(style.Baseline, r, problems)
	}
	for i, fingerprint := range verdict.Fingerprints(r, problems) {
		rule := ruleOf(problems[i].ID, checks)
		if !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
		result := style.sarifResult(r, rule, problems[i])
		result.Fingerprints = map[string]string{"assay/v1": fingerprint}
		if areNew != nil {
			result.State = baselineStates[areNew[i]]
		}
		results = append(results, result)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string]any{"version": "2.1.0", "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "runs": []any{map[string]any{
		"tool":       map[string]any{"driver": map[string]any{"name": "assay", "informationUri": "https://github.com/assay-verify/assay", "rules": rules}},
		"results":    results,
		"properties": map[string]any{"verdict": r.Verdict, "bundleDigest": r.Bundle.Digest},
	}}})
}

func ruleOf(id string, checks []check.Description) sarifRule {
	if t, isTopic := topics[id]; isTopic {
		return sarifRule{id, sarifText{"A " + t.one}, sarifText{t.remedy}}
	}
	c := checkOf(id, checks)
	return sarifRule{id, sarifText{c.Title}, sarifText{c.Remedy}}
}

func (s Style) sarifResult(r *report.Report, rule sarifRule, p verdict.Problem) sarifResult {
	message := cmp.Or(p.Message, rule.Short.Text)
	if s.InArchive && p.File != "" {
		message = phrase.Place(p.File, p.Line) + ": " + message
	}
	result := sarifResult{RuleID: p.ID, Level: sarifLevels[p.Level], Message: sarifText{escapeSARIF.Replace(phrase.Visible(message))}}
	// A forge shows no result without a place, so one about the whole bundle stands on its first file.
	if len(r.Files) > 0 {
		result.Locations = []sarifLocation{s.sarifLocation(cmp.Or(p.File, r.Files[0].Path), p.Line)}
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
