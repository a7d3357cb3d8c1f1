package main

import (
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core"
)

// withKey adds a trusted key. path is a key's file or the key itself, since websites print minisign keys as one line.
func withKey(policy core.Policy, path string) (core.Policy, error) {
	if _, err := os.Stat(path); err != nil {
		if with, err := policy.WithSigner(path); err == nil {
			return with, nil
		}
		if _, err := hex.DecodeString(strings.TrimPrefix(strings.ReplaceAll(path, " ", ""), "0x")); err == nil && len(path) >= 16 {
			return policy, fmt.Errorf("%s is a key's fingerprint, and assay fetches no keys; give the key's file, which gpg --export writes", path)
		}
	}
	return load("key", path, func(key []byte) (core.Policy, error) { return policy.WithSigner(string(key)) })
}

func (f *policyFlags) addTrust(policy core.Policy) (_ core.Policy, err error) {
	for _, path := range f.keys {
		if policy, err = withKey(policy, path); err != nil {
			return policy, err
		}
	}
	if policy, err = f.addIdentities(policy); err != nil {
		return policy, err
	}
	if f.trustedRoot != "" {
		return load("trusted root", f.trustedRoot, policy.WithTrustedRoot)
	}
	return policy, nil
}

// addIdentities pairs identities and repositories in order. A single identity goes with every repository, and the reverse.
func (f *policyFlags) addIdentities(policy core.Policy) (_ core.Policy, err error) {
	identities, repositories := len(f.identities), len(f.repositories)
	switch {
	case identities != len(f.issuers):
		return policy, errors.New("give each --identity its --issuer, since any provider can issue any name")
	case identities == 0 && repositories > 0:
		return policy, errors.New("--repository needs --identity and --issuer too; to see who signed, verify without these flags")
	case slices.Contains(f.repositories, ""):
		return policy, errors.New("--repository is empty; write it as OWNER/NAME")
	case identities > 1 && repositories > 1 && identities != repositories:
		return policy, errors.New("give one --repository for all identities, or one for each --identity in the same order")
	}
	for i := range max(identities, repositories) {
		repository := ""
		if repositories > 0 {
			repository = f.repositories[i%repositories]
		}
		if policy, err = policy.WithIdentityFor(f.identities[i%identities], f.issuers[i%identities], repository); err != nil {
			return policy, err
		}
	}
	return policy, nil
}
