package trace

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// A summing is the last figure of a line, and the sum or the mean of those before it.
type summing struct {
	last *figure
	Outcome
	isMean, agrees bool
}

// traceTotals finds a last row that is the sum or the mean of those above it, and a last column that is so of those before it.
func (b *block) traceTotals() {
	for _, lines := range [][][]*figure{b.columns, b.rows} {
		longest := 0
		for _, line := range lines {
			longest = max(longest, len(line))
		}
		var all []summing
		// holds counts the lines in which the sum agrees, and the mean.
		holds := map[bool]int{}
		for _, line := range lines {
			for _, s := range summingsOf(line) {
				if s.agrees || len(line) == longest { // a gap may hide a part
					all = append(all, s)
				}
				if s.agrees {
					holds[s.isMean]++
				}
			}
		}
		for _, s := range all {
			if s.agrees && s.last.isOpen() {
				s.last.Outcome = s.Outcome
			}
		}
		// A total may count rows that are not shown, and a mean may be weighted, so it takes other lines to show that it is a plain one.
		for _, s := range all {
			if f := s.last; f.isOpen() && f.IsAsserted() && 2*holds[s.isMean] >= len(lines) && ratioBetween(s.Found, f.Value) <= closeRatio {
				f.Outcome, f.Status, f.IsConsistent = s.Outcome, report.Differs, false
			}
		}
	}
}

func summingsOf(line []*figure) (found []summing) {
	const fewestParts = 2
	if len(line) <= fewestParts {
		return nil
	}
	last, parts := line[len(line)-1], line[:len(line)-1]
	if slices.ContainsFunc(parts, func(f *figure) bool { return f.Status == report.Differs || f.Unit != last.Unit || f.IsLoose }) {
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
			found = append(found, summing{last: last, isMean: name == "mean", agrees: math.Abs(sum/divisor-last.Value) <= reach/divisor+float64(tolerance*last.Step),
				Outcome: Outcome{Status: report.Traced, How: report.ByArithmetic, Found: stats.Rounded(sum / divisor), Scale: 1, IsConsistent: !isTraced,
					Computed: "the " + name + " of the " + phrase.Number(len(parts)) + " figures before it"}})
		}
	}
	return found
}
