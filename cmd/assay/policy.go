package main

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/core"
)

const expectUsage = "fail unless a file, the archive or the whole bundle has this `CHECKSUM`; paste it as it was published"

// policyFlags add to the policy file, and override its limits.
type policyFlags struct {
	file, trustedRoot            string
	sshNamespace                 string
	identities, issuers          []string
	repositories                 []string
	expect, allow, require, keys []string
	openArchives                 bool
	limits                       core.Limits
}

func (f *policyFlags) register(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.expect, "expect", nil, expectUsage)
	flags.StringArrayVar(&f.keys, "key", nil, "trust the public key in `FILE` (OpenPGP, SSH, minisign, signify or PEM), and require a trusted signature")
	flags.StringVar(&f.sshNamespace, "ssh-namespace", "", "accept SSH signatures that were made for the namespace `NAME` (default file)")
	flags.StringArrayVar(&f.identities, "identity", nil, "trust the Sigstore signer `ID`, an email address or a workflow's URL, and require a trusted signature")
	flags.StringArrayVar(&f.issuers, "issuer", nil, "the `URL` of the OIDC provider that issued that --identity")
	flags.StringArrayVar(&f.repositories, "repository", nil, "trust that --identity only for what was built from the repository `OWNER/NAME`")
	flags.StringVar(&f.trustedRoot, "trusted-root", "", "check Sigstore signatures with the trusted root in this JSON `FILE`, instead of the one from fetch-root")
	flags.StringArrayVar(&f.allow, "allow", nil, "accept a `RESERVATION[=GLOB]`, by the name that the report shows in brackets: absent, or uncovered=*.md")
	flags.StringSliceVar(&f.require, "require", nil, "fail unless `CONDITION` is met: signed (by someone you trust), no-warnings, or both with a comma")
	flags.BoolVar(&f.openArchives, "open-archives", false, "also verify the content of every zip and tar among the files")
	flags.StringVar(&f.file, "policy", "", "read whom to trust, and what to allow or require, from a JSON `FILE`; flags add to it")
	flags.IntVar(&f.limits.Files, "max-files", 0, "refuse a bundle of more than `N` files (default 1000000)")
	flags.IntVar(&f.limits.Claims, "max-claims", 0, "refuse a bundle that states more than `N` checksums (default 2000000)")
	flags.Int64Var(&f.limits.UnpackRatio, "max-unpack-ratio", 0, "refuse an archive that unpacks to over `N` times its size (default 1000)")
	flags.Int64Var(&f.limits.UnpackBytes, "max-unpack-bytes", 0, "unpack up to `N` bytes whatever --max-unpack-ratio says (default 1 GiB)")
	flags.Int64Var(&f.limits.DocumentBytes, "max-document-bytes", 0, "do not search a file of over `N` bytes for checksums; it is still hashed (default 256 MiB)")
	flags.IntVar(&f.limits.Nesting, "max-nesting", 0, "read JSON down to `N` levels (default 1000)")
}

// files lists those that the policy is read from.
func (f *policyFlags) files() []string { return append([]string{f.file, f.trustedRoot}, f.keys...) }

// load reads and parses a file that a flag names. what is the kind of file, such as "key", for error messages.
func load[T any](what, path string, parse func([]byte) (T, error)) (value T, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return value, fmt.Errorf("the %s %s cannot be read: %w", what, path, disk.Cause(err))
	}
	if value, err = parse(data); err != nil {
		err = fmt.Errorf("the %s %s: %w", what, path, err)
	}
	return value, err
}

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

// load builds the policy from its file and the flags. only adds patterns to its scope.
func (f *policyFlags) load(only ...string) (policy core.Policy, err error) {
	if f.file != "" {
		if policy, err = load("policy", f.file, core.ParsePolicy); err != nil {
			return policy, err
		}
	}
	if policy, err = f.addTrust(policy); err != nil {
		return policy, err
	}
	policy.SSHNamespace = cmp.Or(f.sshNamespace, policy.SSHNamespace)
	policy.OpenArchives = policy.OpenArchives || f.openArchives
	policy.Only = append(policy.Only, only...)
	policy.Expect = append(policy.Expect, f.expect...)
	policy.Require = append(policy.Require, f.require...)
	for _, list := range f.allow {
		policy.Allow = append(policy.Allow, splitAllowances(list)...)
	}
	policy.Limits = core.Limits{
		Files:         cmp.Or(f.limits.Files, policy.Limits.Files),
		Claims:        cmp.Or(f.limits.Claims, policy.Limits.Claims),
		UnpackRatio:   cmp.Or(f.limits.UnpackRatio, policy.Limits.UnpackRatio),
		UnpackBytes:   cmp.Or(f.limits.UnpackBytes, policy.Limits.UnpackBytes),
		DocumentBytes: cmp.Or(f.limits.DocumentBytes, policy.Limits.DocumentBytes),
		Nesting:       cmp.Or(f.limits.Nesting, policy.Limits.Nesting),
	}
	return policy.Canonical()
}

// checkAllowances refuses a glob of --allow that matches nothing. One in a policy file may be meant for other bundles.
func (f *policyFlags) checkAllowances(listing *disk.Listing, r *core.Report) error {
	for _, list := range f.allow {
		for _, allowance := range splitAllowances(list) {
			name, glob, hasGlob := strings.Cut(allowance, "=")
			isLink := func(f core.File) bool {
				return f.Link != "" && core.Policy{Allow: []string{allowance}}.Allows(name, f.Path)
			}
			if hasGlob && !core.MatchesSomething(allowance, r) && !slices.ContainsFunc(listing.Input.Files, isLink) {
				return fmt.Errorf("cannot allow %q: %s matches no file that is here or that has a checksum here", allowance, glob)
			}
		}
	}
	return nil
}

// splitAllowances splits at commas, but not at those inside a glob's braces.
func splitAllowances(list string) []string {
	var allowances []string
	start, depth := 0, 0
	for i, c := range list {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == ',' && depth == 0:
			allowances, start = append(allowances, list[start:i]), i+1
		}
	}
	return append(allowances, list[start:])
}
