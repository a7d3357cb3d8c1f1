//go:build js && wasm

package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"syscall/js"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/wasm/internal/bridge"
)

// trust holds the user's settings. Each field corresponds to a flag of the command.
type trust struct {
	Policy *namedText  `json:"policy"`
	Root   *namedText  `json:"root"`
	Keys   []namedText `json:"keys"`
	Expect []string    `json:"expect"`
	Allow  []string    `json:"allow"`
	// Identities have the identity as their name, and the issuer as their text.
	Identities []struct {
		namedText
		Repository string `json:"repository"`
	} `json:"identities"`
}

type namedText struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (t trust) policy() (policy core.Policy, err error) {
	if t.Policy != nil {
		if policy, err = core.ParsePolicy([]byte(t.Policy.Text)); err != nil {
			return policy, fmt.Errorf("the policy %s: %w", t.Policy.Name, err)
		}
	}
	if t.Root != nil {
		if policy, err = policy.WithTrustedRoot([]byte(t.Root.Text)); err != nil {
			return policy, fmt.Errorf("%s: %w", t.Root.Name, err)
		}
	}
	for _, key := range t.Keys {
		if policy, err = policy.WithSigner(key.Text); err != nil {
			return policy, fmt.Errorf("%s: %w", key.Name, err)
		}
	}
	for _, identity := range t.Identities {
		if policy, err = policy.WithIdentityFor(identity.Name, identity.Text, identity.Repository); err != nil {
			return policy, err
		}
	}
	policy.Expect, policy.Allow = append(policy.Expect, t.Expect...), append(policy.Allow, t.Allow...)
	return policy.Canonical()
}

// tryAllowance refuses what the command's --allow would refuse for the latest report.
func tryAllowance(request js.Value) (any, error) {
	allowance := request.Get("allowance").String()
	_, glob, _ := strings.Cut(allowance, "=")
	if _, err := (core.Policy{Allow: []string{allowance}}).Canonical(); err != nil {
		return nil, fmt.Errorf("%q is not a pattern of paths, such as *.md or logs/", glob)
	}
	if latest == nil || !core.MatchesSomething(allowance, latest.Report) {
		return nil, fmt.Errorf("%q matches no file, neither one that is here nor one that is missing", glob)
	}
	return asJSON(true)
}

// writePolicy returns the user's settings as the content of a policy file.
func writePolicy(request js.Value) (any, error) {
	var t trust
	if err := decodeField(request, "trust", &t); err != nil {
		return nil, err
	}
	policy, err := t.policy()
	if policy.Limits == (core.Limits{}).WithDefaults() {
		policy.Limits = core.Limits{}
	}
	encoded, _ := json.MarshalIndent(policy, "", "  ") // a canonical policy always encodes
	return bridge.Bytes(append(encoded, '\n')), err
}
