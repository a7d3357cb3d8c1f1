package terms_test

import (
	"math"
	"slices"
	"testing"

	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// extent says how much of a name a match covers.
func extent(name *terms.Name, matched terms.Set) string {
	switch matched {
	case 0:
		return "none"
	case name.All():
		return "all"
	}
	return "some"
}

func TestMatch(t *testing.T) {
	for _, c := range []struct{ label, key, ofLabel, ofKey string }{
		{"Macro F1", "macro_f1", "all", "all"},
		{"Hit rate", "hitRate", "all", "all"},
		{"Rate of hits", "hit-rate", "all", "all"},
		{"Wall time", "walltime", "all", "all"},
		{"FPR", "false_positive_rate", "all", "all"},
		{"Mean absolute error", "mae", "all", "all"},
		{"Acc.", "accuracy", "all", "all"},
		{"Precision", "prec", "all", "all"},
		{"Median", "p50", "all", "all"},
		{"Average", "mean", "all", "all"},
		{"SD", "stddev", "all", "all"},
		{"E2E", "e2e", "all", "all"},
		{"E2E latency (ms)", "e2e_latency_s", "all", "all"},
		{"Tier 3", "tier3", "all", "all"},
		{"16k", "16384", "all", "all"},
		{"16k", "16000", "all", "all"},
		{"tok/s", "tokens_per_second", "all", "all"},
		{"Latency", "p95_latency_ms", "all", "some"},
		{"p95 latency", "p99_latency", "some", "some"},
		{"FPR", "false_negative_rate", "none", "none"},
		{"F1", "f2", "none", "none"},
		{"p9", "p95", "none", "none"},
		{"16", "160", "none", "none"},
		{"Precision", "prefill", "none", "none"},
		{"Load (ms)", "parse_ms", "none", "none"},
		{"Value", "value", "none", "none"},
		{"", "recall", "none", "none"},
	} {
		label, key := terms.Of(c.label), terms.Of(c.key)
		ofLabel, ofKey := terms.Match(&label, &key)
		if l, k := extent(&label, ofLabel), extent(&key, ofKey); l != c.ofLabel || k != c.ofKey {
			t.Errorf("%q and %q: %s and %s match, want %s and %s", c.label, c.key, l, k, c.ofLabel, c.ofKey)
		}
		if backOfKey, backOfLabel := terms.Match(&key, &label); backOfLabel != ofLabel || backOfKey != ofKey {
			t.Errorf("%q and %q match differently in the other order", c.label, c.key)
		}
	}
}

func TestTheUnitOfAName(t *testing.T) {
	for name, want := range map[string]string{
		"TTFT (ms)": "ms", "ttft_ms": "ms", "elapsedSeconds": "s", "wall_s": "s", "Parse (µs)": "µs", "ns/op": "ns",
		"F1%": "%", "95% interval (%)": "%", "50% missing": "", "Recall (95% CI)": "",
		"Recall (%)": "%", "recall_pct": "%", "rss_bytes": "B", "Heap (MB)": "MB", "heap_mib": "MiB",
		"tok/s": "", "requests_per_second": "", "latency_min": "", "the user's": "", "items": "",
	} {
		if got := terms.Of(name).Unit.Symbol; got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestScales(t *testing.T) {
	for _, c := range []struct {
		figure, data string
		// want holds the factors that are not assumed.
		want []float64
	}{
		{"", "", []float64{1}},
		{"ms", "s", []float64{1000}},
		{"min", "s", []float64{1.0 / 60}},
		{"%", "pct", []float64{1}},
		{"%", "", []float64{1, 100}},
		{"k", "", []float64{1e-3, 1.0 / 1024}},
		{"MiB", "bytes", []float64{1.0 / (1 << 20)}},
		{"MB", "bytes", []float64{1e-6, 1.0 / (1 << 20)}},
		{"GB", "gb", []float64{1}},
		{"ms", "bytes", nil},
		{"×", "ms", nil},
	} {
		figure, _ := terms.UnitOf(c.figure)
		data, _ := terms.UnitOf(c.data)
		var got []float64
		for _, scale := range terms.Scales(nil, figure, data) {
			if !slices.Contains(terms.AllScales(figure), scale.Factor) {
				t.Errorf("%q from %q: AllScales lacks %v", c.figure, c.data, scale.Factor)
			}
			if !scale.IsAssumed {
				got = append(got, scale.Factor)
			}
		}
		if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a/b-1) < 1e-12 }) {
			t.Errorf("%q from %q: got %v, want %v", c.figure, c.data, got, c.want)
		}
	}
}
