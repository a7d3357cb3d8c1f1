package policy

import (
	"encoding/json"
	"os"
	"slices"
	"testing"
)

// A releasedPolicy is what version 0.1.0 made of a policy file. That version wrote testdata/version1.json, so never regenerate it.
type releasedPolicy struct {
	Name             string
	Given, Canonical json.RawMessage
	Digest           string
	// Allowed lists those of probedFiles that may be uncovered.
	Allowed []string `json:"allows_uncovered"`
}

var probedFiles = []string{"!w", "!x", "!z", "README.md", "a", "b", "c", "d/!x", "d/!y", "d/a", "d/y", "x"}

func releasedPolicies(t *testing.T) (policies []releasedPolicy) {
	t.Helper()
	data, err := os.ReadFile("testdata/version1.json")
	if err == nil {
		err = json.Unmarshal(data, &policies)
	}
	if err != nil || len(policies) == 0 {
		t.Fatalf("the fixture has %d policies: %v", len(policies), err)
	}
	return policies
}

func TestAPolicyOfVersion1OpensAndAllowsTheSameFiles(t *testing.T) {
	for _, released := range releasedPolicies(t) {
		p, err := Parse(released.Given)
		allowed := slices.DeleteFunc(slices.Clone(probedFiles), func(file string) bool { return !p.Allows(Uncovered, file) })
		if err != nil || !slices.Equal(allowed, released.Allowed) {
			t.Errorf("%s: it allows %q, and allowed %q: %v", released.Name, allowed, released.Allowed, err)
		}
	}
}
