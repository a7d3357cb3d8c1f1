package stats_test

import (
	"math"
	"slices"
	"testing"

	"github.com/assay-verify/assay/core/internal/figures/stats"
)

func TestNamed(t *testing.T) {
	for word, want := range map[string]string{
		"avg": "mean", "p50": "median", "p95": "p95", "p999": "p99.9", "q1": "p25", "stdev": "standard deviation",
		"p00": "", "p+5": "", "p1": "", "pad": "", "": "",
	} {
		if got := stats.Named(word).String(); got != want {
			t.Errorf("Named(%q) is %q, want %q", word, got, want)
		}
	}
}

func TestValues(t *testing.T) {
	samples := stats.Of([]float64{9, 4, 2, 5, 4, 7, 4, 5})
	// The commonest definition is first.
	for word, want := range map[string][]float64{
		"count": {8}, "sum": {40}, "mean": {5}, "min": {2}, "max": {9},
		"std": {2.1380899353, 2}, "sem": {0.755928946018, 0.707106781187},
		"median": {4.5, 4, 5}, "p80": {6.2, 7, 5, 6, 7.4, 6.8, 5.8},
	} {
		var got []float64
		for _, v := range samples.Values(stats.Named(word)) {
			got = append(got, stats.Rounded(v))
		}
		if got[0] != want[0] || slices.ContainsFunc(want, func(v float64) bool { return !slices.Contains(got, v) }) {
			t.Errorf("the %s is %v, want %v", word, got, want)
		}
	}
}

func TestNoValues(t *testing.T) {
	for name, values := range map[string][]float64{
		"no samples":     stats.Of(nil).Values(stats.Median),
		"one sample":     stats.Of([]float64{1}).Values(stats.Named("std")),
		"an overflow":    stats.Of([]float64{math.MaxFloat64, math.MaxFloat64}).Values(stats.Named("mean")),
		"no such figure": stats.Of([]float64{1, 2}).Values(stats.Statistic{}),
	} {
		if len(values) > 0 {
			t.Errorf("%s gives %v", name, values)
		}
	}
}

func TestRounded(t *testing.T) {
	if got := stats.Rounded(stats.Of([]float64{0.1, 0.2}).Values(stats.Named("sum"))[0]); got != 0.3 {
		t.Errorf("got %v, want 0.3", got)
	}
}
