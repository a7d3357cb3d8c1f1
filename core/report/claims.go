package report

// Claim is a digest that one file states, usually about another.
type Claim struct {
	// The file that states the digest.
	Source string `json:"source"`
	// The line of the source, counted from 1.
	Line int `json:"line"`
	// The hash function, such as sha256.
	Algorithm string `json:"algorithm"`
	// The stated digest, in lower-case hex.
	Digest string `json:"digest" jsonschema:"pattern=^[0-9a-f]+$"`
	// What the source calls the file; empty where it gives no name.
	Name string `json:"name"`
	// The file of the bundle that the claim was matched to; empty where there is none.
	Target string `json:"target"`
	// What became of the claim.
	Status Status `json:"status" jsonschema:"enum=match,enum=explained,enum=redacted,enum=changed,enum=absent,enum=opaque"`
	// What explains an explained claim, or namesake-differs for an absent one; else empty.
	Cause Cause `json:"cause" jsonschema:"enum=,enum=line-endings,enum=final-newline,enum=bom,enum=json-formatting,enum=compressed,enum=renamed,enum=appended,enum=lfs-pointer,enum=namesake-differs"`
	// The name of the rule by which the target was found, or found to be missing.
	Rule string `json:"rule,omitempty"`
	// For an absent claim, the path in the bundle at which the file is expected.
	Wanted string `json:"wanted,omitempty"`
	// For the cause namesake-differs, the file that has other bytes.
	Namesake string `json:"namesake,omitempty"`
	// For a redacted claim, the file that links the digest to the target.
	Receipt string `json:"receipt,omitempty"`
	// Whether the policy allows the reservation that the claim raises.
	Allowed bool `json:"allowed,omitempty"`
	// What happened, in words, where the status does not say it all.
	Message string `json:"message,omitempty"`
	// The version that had the stated digest, where history was asked and has one.
	Earlier *Earlier `json:"earlier,omitempty"`
}

// Reservation names the reservation that the claim raises, or is empty.
func (c *Claim) Reservation() string {
	switch {
	case c.Cause != "":
		return string(c.Cause)
	case c.Status == Absent || c.Status == Redacted:
		return string(c.Status)
	}
	return ""
}

// Status is what became of a claim.
type Status string

// The statuses of a claim.
const (
	// Match means that the target has exactly the stated digest.
	Match Status = "match"
	// Explained means that the bytes differ, but assay reproduced the digest. The claim's Cause says how.
	Explained Status = "explained"
	// Redacted means that the digest is of a private original, and the publisher declares the target to be its edited copy.
	Redacted Status = "redacted"
	// Changed means that the source names a file that is here and has other bytes. It fails the bundle.
	Changed Status = "changed"
	// Absent means that the claim is about a file that is not in the bundle.
	Absent Status = "absent"
	// Opaque means that the digest could not be matched to a file here. It may be of an image or a prompt, and raises no reservation.
	Opaque Status = "opaque"
)

// Cause refines the status of a claim.
type Cause string

// The causes of an explained claim, and the one of an absent claim.
const (
	// LineEndings means that the file has the digest once LF and CRLF are exchanged.
	LineEndings Cause = "line-endings"
	// FinalNewline means that it has the digest once a last line break is added or removed.
	FinalNewline Cause = "final-newline"
	// BOM means that it has the digest once a byte order mark is added or removed.
	BOM Cause = "bom"
	// JSONFormatting means that it has the digest once its JSON is laid out differently.
	JSONFormatting Cause = "json-formatting"
	// Compressed means that the file was compressed or decompressed after it was hashed.
	Compressed Cause = "compressed"
	// Renamed means that the named file is gone, and a file of another name has the digest.
	Renamed Cause = "renamed"
	// Appended means that the start of the file has the digest, and more was written after it.
	Appended Cause = "appended"
	// LFSPointer means that the file is a Git LFS pointer to content with the digest.
	LFSPointer Cause = "lfs-pointer"
	// NamesakeDiffers means that the named file is absent, and one of the same name in another folder has other bytes.
	NamesakeDiffers Cause = "namesake-differs"
)
