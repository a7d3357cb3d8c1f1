// Package statistics checks any JSON for misleading statistics: percentiles from too few samples or out of order,
// and runs that leave out failed requests.
package statistics

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// Checks lists this package's checks.
var Checks = []*check.Check{incompleteRun, percentileOrder, thinPercentile}

// The keys that count what succeeded, and what was sent, best first.
var (
	completedKeys = []string{"completed", "successful", "succeeded", "completed_requests", "successful_requests", "requests_completed", "num_completed", "n_ok"}
	sentKeys      = []string{"requests", "sent", "num_requests", "total_requests", "requests_sent", "num_prompts", "n_requests", "n_samples"}
	sampleKeys    = slices.Concat([]string{"samples", "sample_count", "num_samples", "count", "n"}, completedKeys, sentKeys, []string{"attempts"})
)

// countIn gives the first of the keys that holds a count in the object.
func countIn(object tree.Node, keys ...string) (found tree.Node, count int) {
	best := len(keys)
	for member := range object.Children() {
		if member.Kind() != tree.Number {
			continue
		}
		if i := slices.Index(keys[:best], member.Key()); i >= 0 {
			if n, err := strconv.Atoi(member.Raw()); err == nil && n >= 0 {
				best, found, count = i, member, n
			}
		}
	}
	return found, count
}

// alsoIn says how many more places in a file have the problem that is reported.
func alsoIn(total int, one, many string) string {
	if total == 1 {
		return ""
	}
	return " (and " + phrase.Count(total-1, one, many) + ")"
}

var incompleteRun = &check.Check{
	ID:       "incomplete-run",
	Severity: report.Warning,
	Title:    "Runs that completed fewer requests than they sent",
	Remedy:   "Ask what happened to the other requests, and whether the write-up mentions them.",
	Doc: `A JSON object counts fewer completed requests than sent ones. Latency and throughput then describe only the requests
that completed, which are often the easy ones. A run that stops after a fixed time leaves requests open by design, and is not
reported.`,
	Scan: func(s *check.Scan) {
		var first, firstSent tree.Node
		total := 0
		for node := range s.Root.All() {
			if node.Kind() != tree.Number || !slices.Contains(completedKeys, node.Key()) {
				continue
			}
			run := node.Parent()
			completed, done := countIn(run, completedKeys...)
			sent, all := countIn(run, sentKeys...)
			if completed != node || !sent.Exists() || run.Get("benchmark_mode").Text() == "duration" {
				continue
			}
			if s.Examined(); done < all {
				first, firstSent, total = cmp.Or(first, completed), cmp.Or(firstSent, sent), total+1
			}
		}
		if total > 0 {
			s.Reportf(check.Line(first.Line(), first.Raw(), firstSent.Raw(), total), "%s is %s where %s is %s, so the figures leave out the requests that failed%s",
				first.Path(), first.Raw(), firstSent.Key(), firstSent.Raw(), alsoIn(total, "more run", "more runs"))
		}
	},
}
