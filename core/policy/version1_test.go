package policy

import (
	"bytes"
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

// Version 0.1.0 refuses a policy that has a field it does not know, and its reports name a policy by the digest of these bytes.
func TestAPolicyOfVersion1KeepsItsBytesAndItsDigest(t *testing.T) {
	for _, released := range releasedPolicies(t) {
		var want bytes.Buffer
		if err := json.Compact(&want, released.Canonical); err != nil {
			t.Fatal(err)
		}
		const newDefaults = `{"only": [], "ssh_namespace": "file", "more_trusted_roots": [], "open_archives": false, "limits": {"claims": 2000000}}`
		var spelledOut Policy
		for _, source := range [][]byte{[]byte(newDefaults), released.Given} {
			if err := json.Unmarshal(source, &spelledOut); err != nil {
				t.Fatal(err)
			}
		}
		parsed, err := Parse(released.Given)
		if err != nil {
			t.Fatalf("%s: %v", released.Name, err)
		}
		for _, given := range []Policy{parsed, spelledOut} {
			p, err := given.Canonical()
			if got, _ := json.Marshal(p); err != nil || !bytes.Equal(got, want.Bytes()) || p.Digest() != released.Digest {
				t.Errorf("%s: got %s with the digest %s (%v), want %s with %s", released.Name, got, p.Digest(), err, &want, released.Digest)
			}
		}
	}
}

func TestANewFieldIsWrittenOnceItIsSet(t *testing.T) {
	for _, given := range []Policy{{Limits: Limits{Claims: 5}}, {SSHNamespace: "git"}} {
		p, _ := given.Canonical()
		encoded, _ := json.Marshal(p)
		again, err := Parse(encoded)
		if err != nil || again.Limits != given.Limits.WithDefaults() || again.SSHNamespace != given.SSHNamespace {
			t.Errorf("%+v was written as %s: %v", given, encoded, err)
		}
	}
}
