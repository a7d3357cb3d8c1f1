// Package report defines all that assay concludes about one bundle under one
// policy.
//
// A report holds no clock, host, timing or wrapping, its lists are sorted and
// never null, and it has no floats, so that two verifiers can compare reports by
// digest. The comments on these types are the descriptions in the JSON Schema.
package report

// Schema names the stored format of a report.
const Schema = "assay.report/v1"

// Rules is the version of the rules that find, bind and judge claims. It goes
// up when a release can conclude something else from the same bundle and policy.
const Rules = "1"

// Report is all that assay concluded about one bundle under one policy.
type Report struct {
	// The format of this document and its version.
	Schema string `json:"schema" jsonschema:"enum=assay.report/v1"`
	// The version of the rules that produced this report.
	Rules string `json:"rules"`
	// The conclusion. Only pass means that every file is accounted for.
	Verdict Verdict `json:"verdict" jsonschema:"enum=pass,enum=qualified,enum=unproven,enum=fail"`
	// The verdict and the coverage in plain words.
	Headline string `json:"headline"`
	// What even a pass does not show.
	Caveat string `json:"caveat"`
	// The files under test, in sum.
	Bundle Bundle `json:"bundle"`
	// The SHA-256 of the policy in its canonical form, limits included.
	PolicyDigest string `json:"policy_digest" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// What the policy requires or expects, and whether the bundle meets it.
	Requirements []Requirement `json:"requirements"`
	// What stands, or would stand unless allowed, between the bundle and pass.
	Reservations []Reservation `json:"reservations"`
	// What each typed document shows, sorted by file.
	Summaries []Summary `json:"summaries"`
	// Every file of the bundle, sorted by path.
	Files []File `json:"files"`
	// Every digest that a file states, sorted by source and line.
	Claims []Claim `json:"claims"`
	// Every signature, sorted by source.
	Signatures []Signature `json:"signatures"`
	// What the checks found, worst first.
	Findings []Finding `json:"findings"`
	// Every check that had something to examine, and how it ended.
	Checks []Check `json:"checks"`
}

// Verdict is the conclusion about a bundle.
type Verdict string

// The verdicts, worst first.
const (
	Fail      Verdict = "fail"
	Unproven  Verdict = "unproven"
	Qualified Verdict = "qualified"
	Pass      Verdict = "pass"
)

// Bundle sums up the files under test.
type Bundle struct {
	// The SHA-256 of the bundle's sha256sum listing, sorted by the paths' bytes.
	Digest string `json:"digest" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// The number of files.
	Files int `json:"files"`
	// The size of all files together.
	Bytes int64 `json:"bytes"`
	// The number of files that something vouches for.
	Covered int `json:"covered"`
	// The number of files that nothing covers but that vouch for others.
	Roots int `json:"roots"`
}

// Requirement is one demand of the policy.
type Requirement struct {
	// What is demanded: signed, no-warnings, receipt, or expect for an expected digest.
	Name string `json:"name"`
	// The expected digest.
	Digest string `json:"digest,omitempty"`
	// Whether the bundle meets it. If not, the verdict is fail.
	Met bool `json:"met"`
	// How it is met, or why not.
	Message string `json:"message"`
}

// Reservation counts the occasions of one reason to withhold a pass.
type Reservation struct {
	// The name by which a policy allows it.
	Name string `json:"name"`
	// The occasions that the policy does not allow.
	Open int `json:"open"`
	// The occasions that the policy allows.
	Allowed int `json:"allowed"`
}

// File is one file of the bundle.
type File struct {
	// Relative to the bundle's root, with forward slashes. A byte that is not UTF-8 is written as \xNN.
	Path string `json:"path"`
	// The file's size.
	Bytes int64 `json:"bytes"`
	// The SHA-256 of the file's bytes.
	SHA256 string `json:"sha256" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// Whether a claim in another file, an expected digest or a signature vouches for it.
	Covered bool `json:"covered"`
	// The worst that is known of the file. A root is not covered but vouches for others.
	Status FileStatus `json:"status" jsonschema:"enum=changed,enum=redacted,enum=explained,enum=uncovered,enum=root,enum=covered"`
	// The file before it on the chain from a trusted signature, or its own path where it carries that signature.
	TrustedBy string `json:"trusted_by,omitempty"`
	// Whether a signature is required, none vouches for it, and the policy does not allow that.
	Unsigned bool `json:"unsigned,omitempty"`
	// Whether the policy allows that nothing vouches for it.
	Allowed bool `json:"allowed,omitempty"`
	// Why the file, or a part of it, could not be examined.
	Unread []Unread `json:"unread,omitempty"`
}

// FileStatus is the worst that is known of a file.
type FileStatus string

// The statuses of a file, worst first.
const (
	FileChanged   FileStatus = "changed"
	FileRedacted  FileStatus = "redacted"
	FileExplained FileStatus = "explained"
	FileUncovered FileStatus = "uncovered"
	FileRoot      FileStatus = "root"
	FileCovered   FileStatus = "covered"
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

// Signature is one signature and what it is worth.
type Signature struct {
	// The file that holds the signature.
	Source string `json:"source"`
	// The line of the source, counted from 1.
	Line int `json:"line"`
	// The kind of signature, such as dsse, sigstore, model-signing, inferencebench or pgp.
	Kind string `json:"kind"`
	// Whether it holds, and whether the policy trusts its maker.
	Status SignatureStatus `json:"status" jsonschema:"enum=trusted,enum=unknown-signer,enum=invalid,enum=unsupported"`
	// Who made it, as far as can be told.
	Signer string `json:"signer"`
	// When a log or a timestamp authority saw it, in UTC.
	Time string `json:"time,omitempty"`
	// Whether the reservation that it would raise is allowed, or made good by a trusted signature in the same file.
	Allowed bool `json:"allowed,omitempty"`
	// What the status means here.
	Message string `json:"message,omitempty"`
}

// SignatureStatus is what a signature is worth.
type SignatureStatus string

// The statuses of a signature.
const (
	Trusted       SignatureStatus = "trusted"
	UnknownSigner SignatureStatus = "unknown-signer"
	Invalid       SignatureStatus = "invalid"
	Unsupported   SignatureStatus = "unsupported"
)

// Finding is one thing that a check found.
type Finding struct {
	// The ID of the check.
	Check string `json:"check"`
	// An error fails the bundle. A warning or a note informs a reviewer.
	Severity Severity `json:"severity" jsonschema:"enum=error,enum=warning,enum=note"`
	// The file that it is about; empty for the bundle as a whole.
	File string `json:"file"`
	// The line, counted from 1; 0 for the whole file.
	Line int `json:"line"`
	// What was found, and what follows from it.
	Message string `json:"message"`
}

// Severity is how much a finding weighs.
type Severity string

// The severities, worst first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Check tells how one check ended.
type Check struct {
	// The ID of the check.
	ID string `json:"id"`
	// Whether it held, found something, or was switched off by the policy.
	Outcome Outcome `json:"outcome" jsonschema:"enum=held,enum=found,enum=off"`
}

// Outcome is how a check ended.
type Outcome string

// The outcomes of a check.
const (
	Held  Outcome = "held"
	Found Outcome = "found"
	Off   Outcome = "off"
)
