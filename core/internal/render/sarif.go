package render

import (
	"cmp"
	"io"
	"net/url"
	"path"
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
		RuleID       string            `json:"ruleId"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations,omitempty"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		State        string            `json:"baselineState,omitempty"`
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

var sarifLevels = map[verdict.Level]string{verdict.LevelFailure: "error", verdict.LevelReservation: "warning", verdict.LevelWarning: "warning", verdict.LevelNote: "note"}

var baselineStates = map[bool]string{true: "new", false: "unchanged"}

// In a message, brackets make a link and braces a placeholder.
var escapeSARIF = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(lines ...string) *sarifText {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = escapeSARIF.Replace(phrase.Visible(line))
	}
	return &sarifText{strings.Join(escaped, "\n")}
}

const sarifSchema, homePage = "https://json.schemastore.org/sarif-2.1.0.json", "https://github.com/assay-verify/assay"

// SARIF writes a report for the code scanning of a forge. What the policy allows is left out, since GitHub ignores suppressions.
func SARIF(w io.Writer, r *report.Report, checks []check.Description, style Style) error {
	problems, run := verdict.Problems(r, checks), newSARIFRun(verdict.DescribeChecks(r, checks), style)
	if style.Baseline != nil {
		run.areNew = verdict.AreNew(style.Baseline, r, problems)
	}
	claims, echoes := claimsOfProblems(r, problems), map[[2]string]int{}
	for i, fingerprint := range verdict.Fingerprints(r, problems) {
		p, history := problems[i], claimHistory(claims[i])
		if p.Level == verdict.LevelAllowed {
			continue
		}
		// GitHub shows no result without a location, so a result about the whole bundle is put on its first file.
		file := p.File
		if file == "" && len(r.Files) > 0 {
			file = r.Files[0].Path
		}
		result := run.result(i, p, file, fingerprint, history)
		run.results = append(run.results, result)

		edited := editedFile(claims[i])
		if edited == "" || edited == p.File || style.InArchive {
			continue
		}
		// A file gets one result, however many claims it breaks. That result is new if any of those claims is.
		key, echo := [2]string{p.ID, edited}, result.repeatedOn(p, edited, style.sarifLocation(edited, 0), history)
		if at, seen := echoes[key]; !seen {
			echoes[key], run.results = len(run.results), append(run.results, echo)
		} else if echo.isNew() && !run.results[at].isNew() {
			run.results[at] = echo
		}
	}
	properties := map[string]any{"verdict": r.Verdict, "bundleDigest": r.Bundle.Digest}
	if r.Figures != nil {
		properties["figures"] = r.Figures
	}
	return run.write(w, properties)
}

// editedFile gives the file that a claim shows, or suggests, to have been edited.
func editedFile(c *report.Claim) string {
	if c == nil || c.Status != report.Changed && c.Cause != report.Appended && c.Cause != report.NamesakeDiffers {
		return ""
	}
	return cmp.Or(c.Target, c.Namesake)
}

func ruleOf(id string, checks []check.Description) sarifRule {
	if t, isTopic := topics[id]; isTopic {
		return sarifRule{id, sarifText{"A " + t.one}, sarifText{t.remedy}}
	}
	c := checkOf(id, checks)
	return sarifRule{id, sarifText{c.Title}, sarifText{c.Remedy}}
}

func (s Style) sarifLocation(file string, line int) (location sarifLocation) {
	if s.InArchive {
		file, line = "", 0
	}
	// A URL keeps a colon in the first name from reading as a scheme.
	location.Physical.Artifact.URI, location.Physical.Region.StartLine = (&url.URL{Path: path.Join(s.Root, file)}).String(), max(line, 1)
	return location
}
