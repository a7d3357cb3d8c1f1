package client

import (
	"strings"
	"time"

	"github.com/assay-verify/assay/core/report"
)

// State says how far a verification has come.
type State string

// The states of a result. The last three are final.
const (
	Waiting State = "waiting" // The upload is not complete yet.
	Running State = "running" // The service has the bundle, and is verifying it or about to.
	Done    State = "done"    // There is a verdict, a report and a receipt.
	Refused State = "refused" // The bundle cannot be verified: for example, it is a damaged archive.
	Error   State = "error"   // The service failed. Sending the bundle again may help.
)

// The comments on the fields of Result are also the descriptions in the service's OpenAPI document.
// The service stores this struct too, so a field's JSON name and meaning must never change.

// Result is the service's record of one verification.
type Result struct {
	// The format of this record and its version.
	Schema string `json:"schema" jsonschema:"enum=assay.result/v1"`
	// The ID of the result. It is a UUIDv7, so IDs sort by age.
	ID string `json:"id"`
	// How far the verification has come. It is waiting until the upload is complete, and then running. It ends as done with a
	// verdict, as refused if the bundle cannot be verified, or as error if the service failed.
	State State `json:"state" jsonschema:"enum=waiting,enum=running,enum=done,enum=refused,enum=error"`
	// The key of the bundle in the service's storage, or the name of the file that was posted to /v1/verify.
	Source string `json:"source"`
	// The name of the token that sent the bundle. It is empty for a bundle that was put directly into the bucket.
	By string `json:"by,omitempty"`
	// The version of the stored object that is verified.
	Version string `json:"version,omitempty"`
	// The ETag of the stored object. It identifies the bytes to verify if the bucket keeps no versions.
	ETag string `json:"etag,omitempty"`
	// The size in bytes that the client stated when it started the upload.
	Bytes int64 `json:"bytes,omitempty"`
	// The ID that the storage gave to an upload in several parts.
	Transfer string `json:"transfer,omitempty"`
	// How many bytes have to be hashed. It is set only for a large bundle, which several Lambda functions hash in parallel.
	BytesToHash int64 `json:"bytes_to_hash,omitempty"`
	// How many of those bytes have been hashed. It can stay too low if one of the functions crashes.
	BytesHashed int64 `json:"bytes_hashed,omitempty"`
	// When the service first saw the bundle.
	Created time.Time `json:"created"`
	// When the result became final.
	Finished *time.Time `json:"finished,omitempty"`
	// Why there is no verdict, if the state is refused or error.
	Reason string `json:"reason,omitempty"`
	// The report's verdict, if the state is done.
	Verdict report.Verdict `json:"verdict,omitempty" jsonschema:"enum=pass,enum=qualified,enum=unproven,enum=fail"`
	// The digest of the bundle, as the report states it.
	BundleDigest string `json:"bundle_digest,omitempty"`
	// The digest of the policy under which the service verified the bundle.
	PolicyDigest string `json:"policy_digest,omitempty"`
	// The SHA-256 of the report, in hex.
	ReportDigest string `json:"report_digest,omitempty"`
	// The size of the report in bytes.
	ReportBytes int64 `json:"report_bytes,omitempty"`
	// The SHA-256 of the receipt, in hex. The receipt is the service's signed statement of this result.
	ReceiptDigest string `json:"receipt_digest,omitempty"`
	// The SHA-256 that the client gave for a report that it made itself. It has no effect on the verdict.
	ClientReportDigest string `json:"client_report_digest,omitempty"`
	// Whether the service's report has the SHA-256 that the client gave. It is not set if the client gave none.
	Agrees *bool `json:"agrees,omitempty"`
}

// Final reports whether the result will never change again.
func (r Result) Final() bool { return r.Finished != nil }

func (r Result) isFromService() bool {
	return strings.HasPrefix(r.Schema, "assay.result/") && r.ID != ""
}
