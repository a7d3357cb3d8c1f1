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
	// The file of the bundle that the claim was bound to; empty where there is none.
	Target string `json:"target"`
	// What became of the claim.
	Status Status `json:"status" jsonschema:"enum=match,enum=explained,enum=redacted,enum=changed,enum=absent,enum=opaque"`
	// What explains an explained claim, or namesake-differs for an absent one; else empty.
	Cause Cause `json:"cause" jsonschema:"enum=,enum=line-endings,enum=final-newline,enum=bom,enum=json-formatting,enum=compressed,enum=renamed,enum=appended,enum=lfs-pointer,enum=namesake-differs"`
	// The name of the rule that bound it.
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
	Match     Status = "match"
	Explained Status = "explained"
	Redacted  Status = "redacted"
	Changed   Status = "changed"
	Absent    Status = "absent"
	Opaque    Status = "opaque"
)

// Cause refines the status of a claim.
type Cause string

// The causes of an explained claim, and the one of an absent claim.
const (
	LineEndings     Cause = "line-endings"
	FinalNewline    Cause = "final-newline"
	BOM             Cause = "bom"
	JSONFormatting  Cause = "json-formatting"
	Compressed      Cause = "compressed"
	Renamed         Cause = "renamed"
	Appended        Cause = "appended"
	LFSPointer      Cause = "lfs-pointer"
	NamesakeDiffers Cause = "namesake-differs"
)
