// Package client calls an assay service: it uploads a bundle of evidence, waits
// for the service to verify it, and fetches the report. The service is either
// "assay serve" or a deployment on AWS.
//
// A verification takes two calls. [Client.Upload] sends one file, usually a zip
// or tar archive, and returns a [Result] with an ID. [Client.Report] waits until
// the result with that ID is final, and returns the report.
//
// A verdict of "fail" is not an error: it is in [Result.Verdict]. An error means
// that there is no verdict. The client repeats a request a few times if the
// service is busy, fails or cannot be reached. If that does not help, the error
// wraps [ErrLater]. So does the error for a context whose deadline has passed.
// A mistake in the call is never retried and does not wrap ErrLater: examples are
// a malformed token, content that cannot be read, and the address of another kind
// of server. Nor does the error for a cancelled context, which wraps [context.Canceled].
//
// The package links neither the verifier, the server nor the AWS SDK. It needs
// only the standard library and the types in
// [github.com/assay-verify/assay/core/report].
package client

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// ErrLater marks an error that is not the fault of the call or of the bundle, so
// that the same call may succeed later. Test for it with [errors.Is].
var ErrLater = errors.New("try again later")

// The pause between two questions about a result doubles from the first of these to the second.
const (
	firstPollPause   = 50 * time.Millisecond
	longestPollPause = 2 * time.Second
)

// A Client calls one service. Several goroutines may use it at once.
type Client struct {
	// URL is the address of the service, such as "http://127.0.0.1:8080".
	URL string
	// Token is a token of the service, as "assay token add" or "assay serve" prints it.
	Token string
	// Transport sends the requests. If it is nil, [http.DefaultTransport] does.
	Transport http.RoundTripper
}

// Policy returns the policy under which the service verifies every bundle, as
// JSON. [github.com/assay-verify/assay/core.ParsePolicy] reads it.
func (c Client) Policy(ctx context.Context) ([]byte, error) {
	data, err := c.call(ctx, http.MethodGet, "/v1/policy", nil)
	if _, err := decode[policyHead](data, err); err != nil {
		return nil, err
	}
	return data, nil
}

type policyHead struct {
	Schema string `json:"schema"`
}

func (p policyHead) isFromService() bool { return strings.HasPrefix(p.Schema, "assay.policy/") }

// Report waits until the result with the given ID is final, or until ctx ends.
// It returns the result, and the report as JSON that decodes into a
// [github.com/assay-verify/assay/core/report.Report]. These are the exact bytes
// that the service stored: their SHA-256 is checked against [Result.ReportDigest].
//
// A result that ends as [Refused] or [Error] has no report. Report then returns
// the result together with an error that gives the reason.
func (c Client) Report(ctx context.Context, id string) (Result, []byte, error) {
	result, err := c.waitUntilFinal(ctx, id)
	switch {
	case err != nil:
		return result, nil, err
	case result.State == Error:
		return result, nil, fmt.Errorf("%s; %w", result.Reason, ErrLater)
	case result.State != Done:
		return result, nil, errors.New("the service refused the bundle: " + result.Reason)
	}
	data, err := c.callResult(ctx, http.MethodGet, id, "/report")
	if err != nil {
		return result, nil, err
	}
	if fmt.Sprintf("%x", sha256.Sum256(data)) != result.ReportDigest {
		return result, nil, fmt.Errorf("the report of result %s does not have the checksum that the service recorded for it; check whether a proxy changes responses", id)
	}
	return result, data, nil
}

func (c Client) waitUntilFinal(ctx context.Context, id string) (Result, error) {
	for pause := firstPollPause; ; pause = min(2*pause, longestPollPause) {
		result, err := decode[Result](c.callResult(ctx, http.MethodGet, id, ""))
		if err != nil || result.Final() {
			return result, err
		}
		if err := sleep(ctx, pause); err != nil {
			return result, orCancelled(ctx, fmt.Errorf("the service had not finished result %s when the wait ended (%w); %w", id, err, ErrLater))
		}
	}
}

// callResult calls the route of a result, or one below it.
func (c Client) callResult(ctx context.Context, method, id, below string) ([]byte, error) {
	if id == "" {
		return nil, errors.New("the result's ID is empty; give the one that Upload returned")
	}
	return c.call(ctx, method, "/v1/results/"+url.PathEscape(id)+below, nil)
}
