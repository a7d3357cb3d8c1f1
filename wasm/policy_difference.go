//go:build js && wasm

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/assay-verify/assay/core"
)

// policyReasons lists the differences between the user's policy and the one that a result was recorded with.
// The service gives only its current policy, so the two can be compared only if that has not changed.
func policyReasons(own core.Policy, current, recordedDigest string) (reasons []string) {
	if own.Digest() == recordedDigest {
		return nil
	}
	theirs, err := core.ParsePolicy([]byte(current))
	if err != nil {
		return []string{"The service used a different policy from yours, and this page could not load it."}
	} else if theirs.Digest() != recordedDigest {
		return []string{"The service used a different policy from yours. It has changed its policy since, so the two cannot be compared."}
	}
	onlyIn := func(a, b core.Policy, sentence string) {
		others := clausesOf(b)
		for _, clause := range clausesOf(a) {
			if !slices.Contains(others, clause) {
				reasons = append(reasons, fmt.Sprintf(sentence, clause.words))
			}
		}
	}
	onlyIn(own, theirs, "Your policy %s, and the service's does not.")
	onlyIn(theirs, own, "The service's policy %s, and yours does not.")
	if len(reasons) == 0 {
		return []string{"The service used a different policy from yours."}
	}
	return reasons
}

// A clause is one thing that a policy does. Its detail tells apart those that have the same words.
type clause struct{ words, detail string }

func clausesOf(p core.Policy) (clauses []clause) {
	each := func(format string, values ...string) {
		for _, value := range values {
			clauses = append(clauses, clause{words: fmt.Sprintf(format, value)})
		}
	}
	when := func(holds bool, words string, detail ...any) {
		if encoded, _ := json.Marshal(detail); holds { // a canonical policy always encodes
			clauses = append(clauses, clause{words, string(encoded)})
		}
	}
	each("trusts %s", p.Fingerprints()...)
	for _, identity := range p.Identities {
		when(true, "trusts "+identity.String(), identity)
	}
	when(p.RequiresSignature(), "requires a trusted signature")
	when(slices.Contains(p.Require, "no-warnings"), "requires that there are no warnings")
	when(p.Receipt != nil, "requires a particular receipt", p.Receipt)
	each("expects the checksum %s", p.Expect...)
	each("accepts %s", p.Allow...)
	each("limits the check to %s", p.Only...)
	for _, id := range slices.Sorted(maps.Keys(p.Checks)) {
		each("sets the check %s", id+" to "+string(p.Checks[id]))
	}
	when(p.OpenArchives, "opens the archives among the files")
	when(p.TrustedRoot != nil, "uses a particular trusted root", p.TrustedRoot, p.MoreTrustedRoots)
	when(p.Limits != (core.Limits{}).WithDefaults(), "changes the default limits", p.Limits)
	return clauses
}
