package policy

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestInScope(t *testing.T) {
	for _, c := range []struct {
		glob, file string
		want       bool
	}{
		{"results/**", "results/a/b.json", true},
		{"results/", "results/b.json", true},
		{"results", "runs/results/b.json", true},
		{"./results", "results/b.json", true},
		{"./results", "runs/results/b.json", false},
		{"results/**", "results2/b.json", false},
		{"*.{json,csv}", "a/b.csv", true},
		{"*.json", "a/b.txt", false},
	} {
		if got := (Policy{Only: []string{c.glob}}).InScope(c.file); got != c.want {
			t.Errorf("the scope %q holds %q: %v, want %v", c.glob, c.file, got, c.want)
		}
	}
}

func TestAnEmptyScopeLeavesTheCanonicalFormAlone(t *testing.T) {
	p, err := Parse([]byte(`{"only": []}`))
	if encoded, _ := json.Marshal(p); err != nil || strings.Contains(string(encoded), "only") {
		t.Errorf("the canonical form is %s (%v)", encoded, err)
	}
}

func TestAScopeThatWouldMisleadIsRefused(t *testing.T) {
	for _, glob := range []string{"", "[", "!src/**", "{a,!b}", "/results", "../results"} {
		if _, err := (Policy{Only: []string{glob}}).Canonical(); err == nil {
			t.Errorf("the scope %q is accepted", glob)
		}
	}
}
