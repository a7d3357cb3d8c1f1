package trace

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// A totalCheck compares the last figure of a line with the sum or the mean of those before it.
type totalCheck struct {
	last *figure
	Outcome
	isMean, agrees bool
}

// traceTotals finds a last row or column that is the sum or the mean of the others.
func (b *block) traceTotals() {
	for _, lines := range [][][]*figure{b.columns, b.rows} {
		longest := 0
		for _, line := range lines {
			longest = max(longest, len(line))
		}
		var all []totalCheck
		// holds counts the lines in which the mean agrees (true) and those in which the sum does (false).
		holds := map[bool]int{}
		for _, line := range lines {
			for _, s := range totalChecksOf(line) {
				if s.agrees || len(line) == longest { // an empty cell may hide a part of the total
					all = append(all, s)
				}
				if s.agrees {
					holds[s.isMean]++
				}
			}
		}
		for _, s := range all {
			if s.agrees && s.last.isUntraced() {
				s.last.Outcome = s.Outcome
			}
		}
		// A total may include rows that are not shown, and a mean may be weighted. So one differs only if the same
		// calculation holds for at least half of the lines.
		for _, s := range all {
			if f := s.last; f.isUntraced() && f.IsAsserted() && 2*holds[s.isMean] >= len(lines) && ratioBetween(s.Found, f.Value) <= closeRatio {
				f.Outcome, f.Status, f.IsConsistent = s.Outcome, report.Differs, false
			}
		}
	}
}

func totalChecksOf(line []*figure) (found []totalCheck) {
	const minParts = 2
	if len(line) <= minParts {
		return nil
	}
	last, parts := line[len(line)-1], line[:len(line)-1]
	if slices.ContainsFunc(parts, func(f *figure) bool { return f.Status == report.Differs || f.Unit != last.Unit || f.IsApproximate }) {
		return nil
	}
	sum, reach, isTraced := 0.0, 0.0, true
	for _, f := range parts {
		if sum += f.Value; !f.IsWhole() {
			reach += float64(f.Step / 2)
		}
		isTraced = isTraced && f.Status == report.Traced && !f.IsConsistent
	}
	says := func(word string) bool {
		return last.Own.Has(word) && !parts[0].Own.Has(word) || last.Row.Label.Has(word) && !parts[0].Row.Label.Has(word)
	}
	for i, name := range []string{"sum", "mean"} {
		divisor := []float64{1, float64(len(parts))}[i]
		if sum != 0 && (says(name) || says("total") || says("overall")) {
			found = append(found, totalCheck{last: last, isMean: name == "mean", agrees: math.Abs(sum/divisor-last.Value) <= reach/divisor+float64(tolerance*last.Step),
				Outcome: Outcome{Status: report.Traced, How: report.ByArithmetic, Found: stats.Rounded(sum / divisor), Scale: 1, IsConsistent: !isTraced,
					Computed: "the " + name + " of the " + phrase.Number(len(parts)) + " figures before it"}})
		}
	}
	return found
}
