package policy

import (
	"strings"
	"testing"
)

func TestAFieldCannotBeRepeatedInAnotherSpelling(t *testing.T) {
	for source, want := range map[string]string{
		`{"require": ["signed"], "require": []}`:                                                      `line 1: the field "require" stands twice`,
		"{\"require\": [\"signed\"],\n\"Require\": []}":                                               `line 2: the field "Require" stands twice`,
		`{"REQUIRE": ["signed"], "\u0052equire": null}`:                                               `"Require" stands twice`,
		`{"keys": [], "\u212aeys": []}`:                                                               `also as "keys"`, // the Kelvin sign
		`{"checks": {"a/b": "error"}, "checkſ": {"a/b": "off"}}`:                                      `"checkſ" stands twice`,
		`{"Limits": {"files": 1, "Files": 0}}`:                                                        `"Files" stands twice`,
		`{"receipt": {"envelope": "a", "Envelope": "b"}}`:                                             `"Envelope" stands twice`,
		`{"identities": [{"identity": "a", "issuer": "b"}, {"repository": "a/b", "Repository": ""}]}`: `"Repository" stands twice`,
	} {
		if p, err := Parse([]byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %+v, %v, want an error with %s", source, p, err, want)
		}
	}
}

func TestLetterCaseTellsTheKeysOfAMapApart(t *testing.T) {
	const root = `{"mediaType": "application/vnd.dev.sigstore.trustedroot+json", "a": {"b": 1, "B": 2}, "A": 3}`
	for _, source := range []string{
		`{"Checks": {"acme/seed": "error", "acme/Seed": "off"}}`,
		`{"trusted_root": ` + root + `}`,
		`{"more_trusted_roots": [` + root + `]}`,
		`{"identities": [{"identity": "a", "issuer": "b"}, {"Identity": "c", "Issuer": "d"}], "receipt": null}`,
	} {
		if _, err := Parse([]byte(source)); err != nil {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestAPolicyHasTheDigestOfItsCanonicalForm(t *testing.T) {
	for _, p := range []Policy{{}, {Allow: []string{Unread, Uncovered, Unread}, Limits: Limits{Files: 1}}} {
		if canonical, err := p.Canonical(); err != nil || p.Digest() != canonical.Digest() {
			t.Errorf("%+v has the digest %s, and its canonical form %s: %v", p, p.Digest(), canonical.Digest(), err)
		}
	}
	if invalid := (Policy{Require: []string{"sined"}}); invalid.Digest() == (Policy{}).Digest() {
		t.Error("an invalid policy has the digest of the default one")
	}
}
