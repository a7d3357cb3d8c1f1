// Package report holds the types of what assay concludes: a [Report] on a bundle, [Figures] on the numbers in its
// write-ups, and the [Difference] between two bundles. Package core makes them.
//
// Start with the report's Verdict and Headline. To learn why a bundle did not pass, look at:
//
//   - Claims, for a checksum that is [Changed], or whose file is [Absent];
//   - Signatures, for one that is [Invalid] or by an [UnknownSigner];
//   - Findings, for what the checks found, such as a figure that differs from the data;
//   - Requirements, for what the policy demands and the bundle does not meet;
//   - Reservations, for the lesser reasons that withhold a pass, such as files that nothing vouches for.
//
// A report holds no time, no machine's name and no floating-point number, and it is the same for a folder and its archive.
// Its lists are sorted. Two verifiers can therefore compare their reports by digest.
//
// The comments on these types are also the descriptions in the JSON Schemas.
package report

// Schema names the stored format of a report.
const Schema = "assay.report/v1"

// Rules is the version of the rules that find, bind and judge claims. It goes
// up when a release can conclude something else from the same bundle and policy.
const Rules = "2"

// Report is all that assay concluded about one bundle under one policy.
type Report struct {
	// The format of this document and its version.
	Schema string `json:"schema" jsonschema:"enum=assay.report/v1"`
	// The version of the rules that produced this report.
	Rules string `json:"rules"`
	// The conclusion. Only pass means that every file in scope is accounted for, or allowed by the policy.
	Verdict Verdict `json:"verdict" jsonschema:"enum=pass,enum=qualified,enum=unproven,enum=fail"`
	// The verdict and the coverage in plain words.
	Headline string `json:"headline"`
	// What even a pass does not show.
	Caveat string `json:"caveat"`
	// Sentences on what the verdict does not cover: files outside the scope or left out and, where a signature or an expected digest vouches for the bundle, what the policy allows and which digests are weak.
	Narrowed []string `json:"narrowed,omitempty"`
	// The files under test, in sum.
	Bundle Bundle `json:"bundle"`
	// The files that must be accounted for, where the policy limits them. The claims, signatures and findings that have no bearing on them are left out.
	Scope *Scope `json:"scope,omitempty"`
	// How many figures the write-ups and summaries state, and how they compare with the data. Each difference is among the findings.
	Figures *FigureCounts `json:"figures,omitempty"`
	// The SHA-256 of the policy in its canonical form, limits included.
	PolicyDigest string `json:"policy_digest" jsonschema:"pattern=^[0-9a-f]{64}$"`
	// What the policy requires or expects, and whether the bundle meets it.
	Requirements []Requirement `json:"requirements"`
	// The reasons short of failure that withhold a pass, including those that the policy allows.
	Reservations []Reservation `json:"reservations"`
	// What each document of a known format shows, sorted by file.
	Summaries []Summary `json:"summaries"`
	// Every file of the bundle, sorted by path.
	Files []File `json:"files"`
	// The symbolic links and devices, where a trusted signature, an expected digest or a seal applies to them, sorted by path.
	Links []Link `json:"links,omitempty"`
	// The files that are archives, sorted by path.
	Archives []Archive `json:"archives,omitempty"`
	// Every digest that a file states, sorted by source and line. Past 100,000 in all, a document's exact repeats are left out.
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
	// Fail means that a file has changed, a signature is invalid, a check found an error, or a requirement is not met.
	Fail Verdict = "fail"
	// Unproven means that nothing fails, but nothing vouches for any file either.
	Unproven Verdict = "unproven"
	// Qualified means that nothing fails, but a reservation remains that the policy does not allow.
	Qualified Verdict = "qualified"
	// Pass means that every file is accounted for. It does not show that a measurement was honest.
	Pass Verdict = "pass"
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
	// The number of files that vouch for others while nothing vouches for them, such as a checksum list.
	Roots int `json:"roots"`
}

// Scope sums up the files that must be accounted for.
type Scope struct {
	// The policy's globs.
	Only []string `json:"only"`
	// The number of files that match one.
	Files int `json:"files"`
	// The number of those that something vouches for.
	Covered int `json:"covered"`
	// The paths of the files outside the scope that nothing is shown to vouch for, sorted. They raise no reservation.
	Outside []string `json:"outside,omitempty"`
}

// Requirement is one demand of the policy.
type Requirement struct {
	// What is demanded: signed, no-warnings, receipt, or expect for an expected digest.
	Name string `json:"name"`
	// The expected digest, in lower-case hex.
	Digest string `json:"digest,omitempty"`
	// The hash function of the expected digest, such as sha256.
	Algorithm string `json:"algorithm,omitempty"`
	// The digest of what matches, or else of the one file or archive that was given.
	Found string `json:"found,omitempty"`
	// The file whose digest was found; empty for the archive and for the bundle.
	File string `json:"file,omitempty"`
	// Whether the bundle meets it. If not, the verdict is fail.
	Met bool `json:"met"`
	// How it is met, or why not.
	Message string `json:"message"`
}

// Reservation is one reason to withhold a pass, such as a file that nothing vouches for, and how often it occurs.
type Reservation struct {
	// The name by which a policy allows it.
	Name string `json:"name"`
	// How many of the cases the policy does not allow.
	Open int `json:"open"`
	// How many of the cases the policy allows.
	Allowed int `json:"allowed"`
}
