package main

import (
	"cmp"
	"fmt"
	"os"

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
	flags.IntVar((*int)(&f.limits.Claims), "max-claims", 0, "refuse a bundle that states more than `N` checksums (default 2000000)")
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
