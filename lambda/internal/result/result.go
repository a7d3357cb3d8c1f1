// Package result creates, finishes and selects the service's records of verifications.
//
// The service stores the same record that its routes return. The record refers
// to its report by digest, because a report can be too large for one database item.
package result

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/client"
)

// Schema names the stored format of a result.
const Schema = "assay.result/v1"

// maxReason keeps a record small. A reason may quote the name of a file in an archive, and such a name can be a megabyte long.
const maxReason = 4096

// ErrNotFound says that no result has the ID that was asked for.
var ErrNotFound = errors.New("no such result")

// State says how far a verification has come.
type State = client.State

// The states of a result. The last three are final.
const (
	Waiting = client.Waiting
	Running = client.Running
	Done    = client.Done
	Refused = client.Refused
	Error   = client.Error
)

// Result is the record of one verification. It is a type of its own so that clients do not see [Result.Finish].
type Result client.Result

// New starts the record of a verification.
func New(state State, source string) Result {
	return Result{Schema: Schema, ID: uuid.Must(uuid.NewV7()).String(), State: state, Source: source, Created: now()} // crypto/rand cannot fail
}

// Final reports whether the result will never change again.
func (r *Result) Final() bool { return client.Result(*r).Final() }

// Finish makes the result final. The reason is empty for [Done], and says why there is no verdict for the other states.
func (r *Result) Finish(state State, reason string) {
	if len(reason) > maxReason {
		reason = reason[:maxReason/2] + "…" + reason[len(reason)-maxReason/2:]
	}
	r.State, r.Finished, r.Reason = state, new(now()), strings.ToValidUTF8(reason, "\uFFFD")
}

// CheckSchema returns an error if a stored item has a format that this version does not read.
func CheckSchema(id, got, want string) error {
	if got != want {
		return fmt.Errorf("%s has the format %q, and this version of assay reads %s", id, got, want)
	}
	return nil
}

// Query selects results, newest first. A field that is empty matches every result.
type Query struct {
	Source, BundleDigest string
	By                   string
	Verdict              core.Verdict
	State                State
	// Before is an ID: only older results are selected.
	Before string
	// Limit is the most results to return.
	Limit int
}

// Selects reports whether a result has what the query asks for.
func (q Query) Selects(r Result) bool {
	return cmp.Or(q.Source, r.Source) == r.Source && cmp.Or(q.BundleDigest, r.BundleDigest) == r.BundleDigest &&
		cmp.Or(q.Verdict, r.Verdict) == r.Verdict && cmp.Or(q.State, r.State) == r.State && cmp.Or(q.By, r.By) == r.By
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
