package render

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks"
	"github.com/assay-verify/assay/core/internal/phrase"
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

var sarifLevels = map[Level]string{LevelFailure: "error", LevelReservation: "warning", LevelWarning: "warning", LevelNote: "note", LevelAllowed: "note"}

// In a message, brackets make a link and braces a placeholder.
var escapeSARIF = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// SARIF writes a report for the code scanning of a forge.
func SARIF(w io.Writer, r *report.Report, style Style) error {
	rules, results := []sarifRule{}, []sarifResult{}
	groups, identify, seen := Arrange(r).Groups, identifier(r), map[problem]int{}
	for i, sifted := range style.Baseline.sift(r, groups) {
		g, fresh := groups[i], sifted.Items
		if !slices.ContainsFunc(rules, func(rule sarifRule) bool { return rule.ID == g.ID }) {
			rules = append(rules, sarifRule{g.ID, sarifText{ruleTitle(g.ID)}, sarifText{g.Remedy}})
		}
		for _, item := range g.Items {
			result := style.sarifResult(r, g, item)
			p := identify(g, item)
			seen[p]++
			result.Fingerprints = map[string]string{"assay/v1": fmt.Sprintf("%x:%d", sha256.Sum256(fmt.Appendf(nil, "%q", p)), seen[p])}
			if style.Baseline != nil {
				if result.State = "unchanged"; len(fresh) > 0 && fresh[0] == item {
					result.State, fresh = "new", fresh[1:]
				}
			}
			results = append(results, result)
		}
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

func ruleTitle(id string) string {
	if i := slices.IndexFunc(topics, func(t topic) bool { return t.id == id }); i >= 0 {
		return "A " + topics[i].one
	}
	return checks.All.ByID(id).Title
}

func (s Style) sarifResult(r *report.Report, g Group, item Item) sarifResult {
	message := cmp.Or(item.Message, ruleTitle(g.ID))
	if s.InArchive && item.File != "" {
		message = phrase.Place(item.File, item.Line) + ": " + message
	}
	result := sarifResult{RuleID: g.ID, Level: sarifLevels[g.Level], Message: sarifText{escapeSARIF.Replace(phrase.Visible(message))}}
	// A forge shows no result without a place, so one about the whole bundle stands on its first file.
	if len(r.Files) > 0 {
		result.Locations = []sarifLocation{s.sarifLocation(cmp.Or(item.File, r.Files[0].Path), item.Line)}
	}
	if item.About != "" && !s.InArchive {
		result.Related = []sarifLocation{s.sarifLocation(item.About, 0)}
	}
	if g.Level == LevelAllowed {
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
