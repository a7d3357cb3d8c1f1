package report

// File is one file of the bundle.
type File struct {
	// Relative to the bundle's root, with forward slashes. A byte that is not UTF-8 is written as \xNN.
	Path string `json:"path"`
	// The file's size.
	Bytes int64 `json:"bytes"`
	// The SHA-256 of the file's bytes.
	SHA256 string `json:"sha256" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// Whether a claim in another file, an expected digest or a signature vouches for it. A file that has changed is never covered.
	Covered bool `json:"covered"`
	// The worst that is known of the file. A root vouches for others, while nothing vouches for it.
	Status FileStatus `json:"status" jsonschema:"enum=changed,enum=redacted,enum=explained,enum=uncovered,enum=root,enum=covered"`
	// Where a trusted signature vouches for it: the signed file that states its digest, or its own path if it carries the signature itself.
	TrustedBy string `json:"trusted_by,omitempty"`
	// Whether a signature is required, none vouches for it, and the policy does not allow that.
	Unsigned bool `json:"unsigned,omitempty"`
	// Where an expected digest vouches for it: the file that states its digest, or its own path if the expected digest covers it directly.
	PinnedBy string `json:"pinned_by,omitempty"`
	// Whether an expected digest is that of a list or manifest, neither that list nor a trusted signature leads to this file, and the policy does not allow that.
	Unpinned bool `json:"unpinned,omitempty"`
	// Whether the policy allows that nothing vouches for it.
	Allowed bool `json:"allowed,omitempty"`
	// Why the file, or a part of it, could not be examined.
	Unread []Unread `json:"unread,omitempty"`
}

// FileStatus is the worst that is known of a file.
type FileStatus string

// The statuses of a file, worst first.
const (
	// FileChanged means that the file does not have a digest that is stated for it.
	FileChanged FileStatus = "changed"
	// FileRedacted means that it is declared to be an edited copy of the file that was hashed.
	FileRedacted FileStatus = "redacted"
	// FileExplained means that it differs from what was hashed in a way that assay reproduced.
	FileExplained FileStatus = "explained"
	// FileUncovered means that no checksum or signature vouches for it.
	FileUncovered FileStatus = "uncovered"
	// FileRoot means that nothing vouches for it, but it vouches for others, as a checksum list does.
	FileRoot FileStatus = "root"
	// FileCovered means that a checksum, an expected digest or a signature vouches for it.
	FileCovered FileStatus = "covered"
)

// Unread is a document, or a line of one, that could not be examined.
type Unread struct {
	// The line, counted from 1; 0 for the whole file.
	Line int `json:"line"`
	// The cause.
	Message string `json:"message"`
	// Whether the policy allows it.
	Allowed bool `json:"allowed,omitempty"`
}

// Link is a symbolic link, or a device or FIFO.
type Link struct {
	// Relative to the bundle's root.
	Path string `json:"path"`
	// Where it leads; empty for a device, and for a link that is missing.
	Target string `json:"target"`
	// The record of a seal that states it, if there is one.
	Record string `json:"record,omitempty"`
	// Why it raises the reservation link; empty where it does not.
	Message string `json:"message,omitempty"`
	// Whether the policy allows that reservation.
	Allowed bool `json:"allowed,omitempty"`
}

// Archive is a file of the bundle that is an archive.
type Archive struct {
	// Relative to the bundle's root.
	Path string `json:"path"`
	// Whether its content was verified too, or refused.
	Opened bool `json:"opened"`
	// The verdict on its content, where there is one.
	Verdict Verdict `json:"verdict,omitempty" jsonschema:"enum=pass,enum=qualified,enum=unproven,enum=fail"`
	// The headline of its content, where there is one.
	Headline string `json:"headline,omitempty"`
	// Why it raises the reservation inside; empty where it does not.
	Message string `json:"message,omitempty"`
	// Whether the policy allows that reservation.
	Allowed bool `json:"allowed,omitempty"`
}
