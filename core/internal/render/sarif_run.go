package render

import (
	"cmp"
	"io"
	"slices"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
)

// mostSARIFResults is as many as GitHub shows. It rejects a file with far more.
const mostSARIFResults = 5000

const fingerprintKey = "assay/v1"

// A sarifRun collects results.
type sarifRun struct {
	Style
	checks []check.Description
	// areNew has an entry for each problem, or is nil without a baseline.
	areNew  []bool
	results []sarifResult
}

func newSARIFRun(checks []check.Description, style Style) *sarifRun {
	return &sarifRun{Style: style, checks: checks, results: []sarifResult{}}
}

// result is that of the i-th problem.
func (run *sarifRun) result(i int, p verdict.Problem, file, fingerprint string, history *History) sarifResult {
	message := p.Message
	if message == "" {
		message = ruleOf(p.ID, run.checks).Short.Text
	}
	if run.InArchive && p.File != "" {
		message = phrase.Place(p.File, p.Line) + ": " + message
	}
	result := sarifResult{RuleID: p.ID, Level: sarifLevels[p.Level], Message: withHistory(message, history),
		Fingerprints: map[string]string{fingerprintKey: fingerprint}}
	if file != "" {
		result.Locations = []sarifLocation{run.sarifLocation(file, p.Line)}
	}
	if p.About != "" && !run.InArchive {
		result.Related = []sarifLocation{run.sarifLocation(p.About, 0)}
	}
	if run.areNew != nil {
		result.State = baselineStates[run.areNew[i]]
	}
	return result
}

func withHistory(message string, history *History) sarifText {
	return *sarifMessage(append([]string{message}, history.lines(fewChanges)...)...)
}

// repeatedOn copies a problem's result to the file that it is about. GitHub shows only the results on files that a
// pull request touches, and the document that states a digest or a figure is often not one of them.
func (r sarifResult) repeatedOn(p verdict.Problem, file string, at sarifLocation, history *History) sarifResult {
	r.Message = withHistory(phrase.Place(p.File, p.Line)+": "+p.Message, history)
	r.Locations, r.Related = []sarifLocation{at}, r.Locations
	r.Fingerprints = map[string]string{fingerprintKey: digest.Sum([]byte(r.Fingerprints[fingerprintKey]+"\n"+file)) + ":1"}
	return r
}

func (r sarifResult) isNew() bool { return r.State == baselineStates[true] }

// write keeps the worst results, and of equally bad ones the new.
func (run *sarifRun) write(w io.Writer, properties map[string]any) error {
	order := []string{"error", "warning", "note"}
	slices.SortStableFunc(run.results, func(a, b sarifResult) int {
		return cmp.Or(cmp.Compare(slices.Index(order, a.Level), slices.Index(order, b.Level)), trueFirst(a.isNew(), b.isNew()))
	})
	results, rules, seen := head(run.results, mostSARIFResults, false), []sarifRule{}, map[string]bool{}
	for _, result := range results {
		if !seen[result.RuleID] {
			rules, seen[result.RuleID] = append(rules, ruleOf(result.RuleID, run.checks)), true
		}
	}
	written := map[string]any{
		"tool":       map[string]any{"driver": map[string]any{"name": "assay", "informationUri": homePage, "rules": rules}},
		"columnKind": "unicodeCodePoints",
		"results":    results,
		"properties": properties,
	}
	if more := len(run.results) - len(results); more > 0 {
		properties["resultsLeftOut"] = more
		notice := sarifMessage("These are the " + phrase.Number(len(results)) + " worst results. " +
			phrase.Count(more, "more was", "more were") + " left out, and the JSON report has everything.")
		written["invocations"] = []any{map[string]any{"executionSuccessful": true,
			"toolExecutionNotifications": []any{map[string]any{"level": "warning", "message": notice}}}}
	}
	return newEncoder(w, "").Encode(map[string]any{"version": "2.1.0", "$schema": sarifSchema, "runs": []any{written}})
}
