package report

// Signature is one signature and what it is worth.
type Signature struct {
	// The file that holds the signature.
	Source string `json:"source"`
	// The line of the source, counted from 1.
	Line int `json:"line"`
	// The file that it signs, where the signature stands in a file of its own.
	Target string `json:"target,omitempty"`
	// The kind of signature, such as dsse, sigstore, model-signing, inferencebench, pgp, ssh, minisign, signify or cosign.
	Kind string `json:"kind"`
	// Whether it holds, and whether the policy trusts its maker.
	Status SignatureStatus `json:"status" jsonschema:"enum=trusted,enum=unknown-signer,enum=invalid,enum=unsupported"`
	// Who made it, as far as can be told.
	Signer string `json:"signer"`
	// When a log or a timestamp authority saw it, in UTC.
	Time string `json:"time,omitempty"`
	// The URL of the source repository that its certificate names.
	Repository string `json:"repository,omitempty"`
	// The commit of that repository that was built.
	Commit string `json:"commit,omitempty"`
	// Whether a trusted root vouches for the repository and the commit. Otherwise they are only stated.
	SourceChecked bool `json:"source_checked,omitempty"`
	// Whether the signer is a workflow of another repository than the source, and the policy names no repository for it.
	RepositoryUnpinned bool `json:"repository_unpinned,omitempty"`
	// Whether the reservation that it would raise is allowed, or made good by a trusted signature in the same file.
	Allowed bool `json:"allowed,omitempty"`
	// What the status means here.
	Message string `json:"message,omitempty"`
}

// SignatureStatus is what a signature is worth.
type SignatureStatus string

// The statuses of a signature.
const (
	// Trusted means that the signature is valid, and the policy trusts its signer.
	Trusted SignatureStatus = "trusted"
	// UnknownSigner means that the policy does not trust its signer.
	UnknownSigner SignatureStatus = "unknown-signer"
	// Invalid means that the signature, or what it signs, has changed. It fails the bundle.
	Invalid SignatureStatus = "invalid"
	// Unsupported means that assay cannot check a signature of this kind.
	Unsupported SignatureStatus = "unsupported"
)
