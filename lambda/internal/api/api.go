// Package api serves the service's routes as a plain [http.Handler]. Every error is
// an RFC 9457 problem document. The OpenAPI document is generated from [Routes],
// and takes its descriptions from the comments on the types in this package.
package api

import (
	"context"
	"net/http"

	"github.com/assay-verify/assay/lambda/internal/access"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// maxBody is the largest body of a request or a response. Lambda carries bodies in base64, and allows 6 MB.
const maxBody = 4_500_000

// Service holds what the routes depend on.
type Service struct {
	Jobs *job.Runner
	// Admit returns the name of a valid bearer token, and "" for any other token.
	Admit        func(ctx context.Context, token string) (name string, err error)
	Publications access.Publications
	// PageURL is the address of the web page. If it is empty, links use the address at which the request arrived.
	PageURL string
	// CheckStorage is an optional further check for GET /v1/health.
	CheckStorage func() error
}

// Route describes one operation of the API.
type Route struct {
	Method, Path, Summary string
	// Query holds each parameter's name and description.
	Query [][2]string
	// Request and Answer describe the two bodies, each by a value of its Go type or by the name of a schema in package
	// schemas. A value of type Bytes stands for any file.
	Request, Answer any
	Status          int
	// IsOpen says that the route needs no token.
	IsOpen bool
	// answer handles a request. It returns a value to encode as JSON, or one of the types at the end of this file.
	answer func(*Service, *request) (any, error)
}

var reportDigest = [2]string{"report_digest", "The SHA-256 of the client's own report, to be compared with the service's."}

// Routes lists every operation.
var Routes = []Route{
	{Method: "POST", Path: "/v1/verify", Summary: "Verify one small archive or document, and return the final result",
		Query: [][2]string{{"name", "The file's name, without folders."}, reportDigest}, Request: Bytes{}, Answer: result.Result{}, answer: (*Service).verify},
	{Method: "POST", Path: "/v1/uploads", Summary: "Start an upload of any size",
		Request: UploadRequest{}, Answer: Upload{}, Status: http.StatusCreated, answer: (*Service).startUpload},
	{Method: "POST", Path: "/v1/uploads/{id}/complete", Summary: "Finish an upload, and start verifying the bytes that have arrived",
		Answer: result.Result{}, Status: http.StatusAccepted, answer: (*Service).completeUpload},
	{Method: "GET", Path: "/v1/results", Summary: "List results, newest first", Query: [][2]string{
		{"digest", "The bundle's digest."}, {"source", "An object's key, a folder's prefix with its final slash, or a posted file's name."},
		{"verdict", "The verdict."}, {"state", "The state."}, {"by", "The name of the token that sent the bundle."}, {"cursor", "The cursor of the previous page."},
	}, Answer: Page{}, answer: (*Service).listResults},
	{Method: "GET", Path: "/v1/results/{id}", Summary: "Get a result", Answer: result.Result{}, answer: (*Service).getResult},
	{Method: "GET", Path: "/v1/results/{id}/report", Summary: "Get the report's exact bytes, or a redirect to them if they are over 4.5 MB", Answer: "report.v1", answer: (*Service).getReport},
	{Method: "GET", Path: "/v1/results/{id}/receipt", Summary: "Get the signed receipt", Answer: Envelope{}, answer: (*Service).getReceipt},
	{Method: "PUT", Path: "/v1/results/{id}/publication", Summary: "Publish a result that is done, under an address that cannot be guessed", Answer: Publication{}, answer: (*Service).publish},
	{Method: "GET", Path: "/v1/results/{id}/publication", Summary: "Get a result's public address, if it has one", Answer: Publication{}, answer: (*Service).getPublication},
	{Method: "DELETE", Path: "/v1/results/{id}/publication", Summary: "Withdraw a result's public address permanently", Status: http.StatusNoContent, answer: (*Service).withdraw},
	{Method: "GET", Path: "/v1/published/{address}", Summary: "Get a published result", Answer: result.Result{}, IsOpen: true, answer: (*Service).getPublished},
	{Method: "GET", Path: "/v1/published/{address}/report", Summary: "Get the report of a published result", Answer: "report.v1", IsOpen: true, answer: (*Service).getReport},
	{Method: "GET", Path: "/v1/published/{address}/receipt", Summary: "Get the receipt of a published result", Answer: Envelope{}, IsOpen: true, answer: (*Service).getReceipt},
	{Method: "GET", Path: "/v1/published/{address}/badge.svg", Summary: "Get the badge of a published result", Answer: SVG{}, IsOpen: true, answer: (*Service).getBadge},
	{Method: "GET", Path: healthPath, Summary: "Tell whether the service can read its records and its key", Answer: Health{}, IsOpen: true, answer: (*Service).getHealth},
	{Method: "GET", Path: "/v1/policy", Summary: "Get the policy under which the service verifies every bundle", Answer: "policy.v1", answer: (*Service).getPolicy},
	{Method: "GET", Path: "/v1/key", Summary: "Get the public key that verifies receipts, in PEM", Answer: PEM{}, IsOpen: true, answer: (*Service).getKey},
	{Method: "GET", Path: "/v1/schemas/{name}", Summary: "Get a JSON Schema, such as report.v1", Answer: map[string]any{}, IsOpen: true, answer: (*Service).getSchema},
	{Method: "GET", Path: "/v1/openapi.json", Summary: "Get this document", Answer: map[string]any{}, IsOpen: true, answer: (*Service).getContract},
}

type (
	// Bytes is a body that is sent as it is. In a response it holds JSON.
	Bytes []byte
	// PEM is a response that holds a key.
	PEM []byte
	// SVG is a response that holds a picture.
	SVG []byte
	// redirect is a response that sends the client to this URL.
	redirect string
)
