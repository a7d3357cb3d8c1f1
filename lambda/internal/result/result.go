// Package result defines the service's record of one verification.
//
// The record that is stored is the record that the routes answer. It names its
// report by digest, since a report may be larger than a database holds in one item.
package result

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/assay-verify/assay/core"
)

// Schema names the stored format of a result.
const Schema = "assay.result/v1"

// maxReason keeps a record small: a reason quotes a member's name, which an archive can make a megabyte long.
const maxReason = 4096

// ErrNotFound says that no result has the ID that was asked for.
var ErrNotFound = errors.New("no such result")

// State is how far a verification has come.
type State string

// The states of a result. All but Running are final.
const (
	Running State = "running"
	Done    State = "done"
	Refused State = "refused"
)

// Result is the record of one verification.
type Result struct {
	// The format of this record and its version.
	Schema string `json:"schema"`
	// A UUIDv7, so that IDs sort by age.
	ID string `json:"id"`
	// How far the verification has come.
	State State `json:"state"`
	// The key of the object, or the name of the file that was posted.
	Source string `json:"source"`
	// The version of the object.
	Version string `json:"version,omitempty"`
	// When the service first saw the bundle.
	Created time.Time `json:"created"`
	// When the result became final.
	Finished *time.Time `json:"finished,omitempty"`
	// Why the bundle was refused.
	Reason string `json:"reason,omitempty"`
	// The report's verdict.
	Verdict core.Verdict `json:"verdict,omitempty"`
	// The report's digest of the bundle.
	BundleDigest string `json:"bundle_digest,omitempty"`
	// The SHA-256 of the report's bytes.
	ReportDigest string `json:"report_digest,omitempty"`
	// The size of the report.
	ReportBytes int64 `json:"report_bytes,omitempty"`
}

// New starts the record of a verification.
func New(source, version string) (Result, error) {
	id, err := uuid.NewV7()
	if err != nil {
		return Result{}, fmt.Errorf("make a result's ID: %w", err)
	}
	return Result{Schema: Schema, ID: id.String(), State: Running, Source: source, Version: version, Created: now()}, nil
}

// Final reports whether the result will never change again.
func (r *Result) Final() bool { return r.Finished != nil }

// Finish makes the result final.
func (r *Result) Finish(state State) {
	finished := now()
	r.State, r.Finished = state, &finished
}

// Refuse makes the result final, without a verdict.
func (r *Result) Refuse(reason string) {
	if len(reason) > maxReason {
		reason = reason[:maxReason/2] + "…" + reason[len(reason)-maxReason/2:]
	}
	r.Reason = strings.ToValidUTF8(reason, "\uFFFD")
	r.Finish(Refused)
}

// Query selects results, newest first.
type Query struct {
	Source string
	// Before, if set, is an ID: only older results are selected.
	Before string
	// Limit is the most results to return.
	Limit int
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
