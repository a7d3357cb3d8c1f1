// Package policy says whom a user trusts, and what they allow, require and expect of a bundle.
//
// Write a [Policy] as a struct, or read one from JSON with [Parse], and put it into core.Options. The zero policy trusts
// nobody and allows nothing. Keys and Identities only say whom to trust: to make a bundle fail without their signature,
// also require [Signed], or use [Policy.WithSigner] or [Policy.WithIdentity], which do both.
//
// The comments on these types are also the descriptions in the JSON Schema.
package policy

// Schema names the stored format of a policy.
const Schema = "assay.policy/v1"

// Policy says whom the user trusts, and what they allow or require. Every field may be left out.
type Policy struct {
	// The format of this document and its version.
	Schema string `json:"schema,omitempty" jsonschema:"enum=assay.policy/v1"`
	// The reservations to accept, so that they do not withhold a pass. Each is a name, such as absent, or a name and a glob, such as uncovered=*.md.
	Allow []string `json:"allow,omitempty"`
	// Globs for the files that must be accounted for. The other files are still read, since they may state or have a digest. Without any glob, every file must be accounted for.
	Only []string `json:"only,omitempty"`
	// What the bundle fails without: signed for a trusted signature, and no-warnings for having no finding of that severity.
	Require []string `json:"require,omitempty" jsonschema:"enum=signed,enum=no-warnings"`
	// Digests that you got by another way. Each must be that of a file, of the archive or of the bundle, or the bundle fails.
	Expect []string `json:"expect,omitempty"`
	// The public keys whose signatures are trusted: PEM, armoured OpenPGP, SSH (a key or lines of allowed_signers), minisign or signify. A key inside a bundle is never trusted for being there.
	Keys []string `json:"keys,omitempty"`
	// The namespace for which SSH signatures must have been made. Default: file.
	SSHNamespace string `json:"ssh_namespace,omitempty"`
	// The Sigstore identities whose signatures are trusted.
	Identities []Identity `json:"identities,omitempty"`
	// The trusted_root.json of the Sigstore instance that vouches for identities.
	TrustedRoot map[string]any `json:"trusted_root,omitempty"`
	// The trusted roots of further Sigstore instances, such as GitHub's.
	MoreTrustedRoots []map[string]any `json:"more_trusted_roots,omitempty"`
	// A service's receipt, which must be for this very bundle.
	Receipt *Receipt `json:"receipt,omitempty"`
	// For a check's ID, the severity of its findings, or off. An integrity check cannot be switched off or softened.
	Checks map[string]Setting `json:"checks,omitempty"`
	// Whether the content of every zip and tar among the bundle's files is verified too.
	OpenArchives bool `json:"open_archives,omitempty"`
	// How much assay reads before it refuses.
	Limits Limits `json:"limits,omitzero"`
}

// Identity is a signer as a Sigstore certificate names them. The identity and the issuer must be exactly the certificate's.
type Identity struct {
	// An email address, or the URL of a workflow.
	Identity string `json:"identity"`
	// The URL of the OpenID Connect provider.
	Issuer string `json:"issuer"`
	// The source repository that the certificate must name, as OWNER/NAME or a URL. Without it, any will do.
	Repository string `json:"repository,omitempty"`
}

func (i Identity) String() string { return i.Identity + " (" + i.Issuer + ")" }

// Receipt is a service's signed word that it verified a bundle, and the key to check it by.
type Receipt struct {
	// The receipt's text, as the service gave it.
	Envelope string `json:"envelope"`
	// The service's public key, in PEM. It is not trusted for signatures on evidence.
	Key string `json:"key"`
}

// Setting is what a policy makes of a check: the severity "error", "warning" or "note", or [Off].
type Setting string

// Off is the Setting of a check that does not run.
const Off Setting = "off"

var settings = []Setting{"error", "warning", "note", Off}
