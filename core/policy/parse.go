package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// What a policy can require.
const (
	// Signed requires a signature by a key or an identity that the policy trusts.
	Signed = "signed"
	// NoWarnings requires that no check has a finding of the severity warning.
	NoWarnings = "no-warnings"
)

// Parse reads a policy from JSON. It refuses an unknown or repeated field, since that could weaken the policy unnoticed.
// As in encoding/json, the letter case of a field's name does not matter, so "Require" repeats "require".
func Parse(data []byte) (Policy, error) {
	source := text.Decode(data)
	const deepest = 32
	root, rest, syntaxErr := tree.Parse(source, 1, deepest)
	switch {
	case syntaxErr != nil:
		return Policy{}, fmt.Errorf("a policy is a JSON object: %w", syntaxErr)
	case root.Kind() != tree.Object || strings.TrimSpace(rest) != "":
		return Policy{}, errors.New("a policy is one JSON object")
	}
	if repeated := root.RepeatedKey(); repeated.Exists() {
		return Policy{}, fmt.Errorf("line %d: the field %q stands twice", repeated.Line(), repeated.Key())
	}
	var p Policy
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&p); err != nil {
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return Policy{}, fmt.Errorf("the field %q cannot hold this %s", mistyped.Field, mistyped.Value)
		}
		return Policy{}, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	if err := checkSpellings(root, reflect.TypeFor[Policy]()); err != nil {
		return Policy{}, err
	}
	return p.Canonical()
}

// checkSpellings refuses two keys that encoding/json decodes into the same field of a struct, where the second would
// overwrite the first. It folds letter case as [strings.EqualFold] does, and never in the keys of a map.
func checkSpellings(value tree.Node, into reflect.Type) error {
	switch into.Kind() {
	case reflect.Pointer:
		return checkSpellings(value, into.Elem())
	case reflect.Slice, reflect.Map:
		for element := range value.Children() {
			if err := checkSpellings(element, into.Elem()); err != nil {
				return err
			}
		}
	case reflect.Struct:
		for field := range into.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			var first tree.Node
			for member := range value.Children() {
				if !strings.EqualFold(member.Key(), name) {
					continue
				}
				if first.Exists() {
					return fmt.Errorf("line %d: the field %q stands twice, also as %q on line %d; keep one of them", member.Line(), member.Key(), first.Key(), first.Line())
				}
				first = member
				if err := checkSpellings(member, field.Type); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// Canonical checks a policy, sorts its lists and fills in its defaults, so that policies which mean the same are equal.
// Verifying does this by itself.
func (p Policy) Canonical() (Policy, error) {
	if p.Schema != "" && p.Schema != Schema {
		return Policy{}, fmt.Errorf("the policy's schema is %q, and this version of assay reads %q", p.Schema, Schema)
	}
	for _, allowance := range p.Allow {
		if err := checkAllowance(allowance); err != nil {
			return Policy{}, err
		}
	}
	for _, glob := range p.Only {
		if err := checkScope(glob); err != nil {
			return Policy{}, fmt.Errorf("cannot limit the scope to %q: %w", glob, err)
		}
	}
	for _, requirement := range p.Require {
		if requirement != Signed && requirement != NoWarnings {
			return Policy{}, fmt.Errorf("cannot require %q: the requirements are %s and %s", requirement, Signed, NoWarnings)
		}
	}
	expected, err := canonicalChecksums(p.Expect)
	if err != nil {
		return Policy{}, err
	}
	for id, setting := range p.Checks {
		if !slices.Contains(settings, setting) {
			return Policy{}, fmt.Errorf("cannot set the check %s to %q: the settings are error, warning, note and off", id, setting)
		}
	}
	if l := p.Limits; min(int64(l.Files), int64(l.Claims), l.UnpackRatio, l.UnpackBytes, l.DocumentBytes, int64(l.Nesting)) < 0 {
		return Policy{}, errors.New("a limit cannot be negative")
	}
	if p.Limits.DocumentBytes > largestDocument || p.Limits.Nesting > deepestNesting {
		return Policy{}, fmt.Errorf("a document can be allowed at most %d bytes and %d levels", largestDocument, deepestNesting)
	}
	p.Schema, p.Limits = Schema, p.Limits.WithDefaults()
	p.Allow, p.Require, p.Expect = sortedSet(p.Allow), sortedSet(p.Require), sortedSet(expected)
	p.Only = sortedSet(p.Only)
	return p.canonicalTrust()
}

// Digest gives the SHA-256 of the policy's [Policy.Canonical] form, as [json.Marshal] writes it. An invalid policy is hashed as it is.
//
// A report repeats the digest as its PolicyDigest. If a signature needed the PublicRoot of core.Options, the report has
// the digest of the policy with that TrustedRoot instead.
func (p Policy) Digest() string {
	if canonical, err := p.Canonical(); err == nil {
		p = canonical
	}
	encoded, _ := json.Marshal(p) // strings and integers always encode
	return digest.Sum(encoded)
}

func sortedSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }
