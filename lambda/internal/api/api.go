// Package api is the service's routes, as a plain [http.Handler]. Every error is
// an RFC 9457 problem document. The comments on its types are the descriptions
// in the API's contract, which is generated from [Routes].
package api

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// maxBody is the most that a request or an answer carries: in base64 it fills Lambda's 6 MB.
const maxBody = 4_500_000

// Service is what the routes work with.
type Service struct {
	Jobs *job.Runner
	// Admits reports whether a bearer token is good.
	Admits func(ctx context.Context, token string) (bool, error)
}

// Route is one operation.
type Route struct {
	Method, Path, Summary string
	// Query holds each parameter's name and description.
	Query [][2]string
	// Request and Answer are what the bodies hold: a value of a Go type, or the name of a published schema. Bytes is any file.
	Request, Answer any
	Status          int
	// IsOpen says that the route needs no token.
	IsOpen bool
	// answer gives a value to encode, or encoded bytes.
	answer func(*Service, *http.Request, url.Values) (any, error)
}

var reportDigest = [2]string{"report_digest", "The SHA-256 of the client's own report, to be compared with the service's."}

// Routes lists every operation.
var Routes = []Route{
	{Method: "POST", Path: "/v1/verify", Summary: "Verify one small archive or document, and answer the final result",
		Query: [][2]string{{"name", "The file's name, without folders."}, reportDigest}, Request: Bytes{}, Answer: result.Result{}, answer: (*Service).verify},
	{Method: "POST", Path: "/v1/uploads", Summary: "Start an upload of any size",
		Request: UploadRequest{}, Answer: Upload{}, Status: http.StatusCreated, answer: (*Service).startUpload},
	{Method: "POST", Path: "/v1/uploads/{id}/complete", Summary: "Pin what was uploaded, and start its job",
		Answer: result.Result{}, Status: http.StatusAccepted, answer: (*Service).completeUpload},
	{Method: "GET", Path: "/v1/results", Summary: "List results, newest first", Query: [][2]string{
		{"digest", "The bundle's digest."}, {"source", "An object's key, a folder's prefix with its final slash, or a posted file's name."},
		{"verdict", "The verdict."}, {"cursor", "The cursor of the previous page."},
	}, Answer: Page{}, answer: (*Service).listResults},
	{Method: "GET", Path: "/v1/results/{id}", Summary: "Get a result", Answer: result.Result{}, answer: (*Service).getResult},
	{Method: "GET", Path: "/v1/results/{id}/report", Summary: "Get the report's exact bytes; a redirect where they are over 4.5 MB", Answer: "report.v1", answer: (*Service).getReport},
	{Method: "GET", Path: "/v1/results/{id}/receipt", Summary: "Get the signed receipt", Answer: Envelope{}, answer: (*Service).getReceipt},
	{Method: "GET", Path: "/v1/policy", Summary: "Get the deployment's policy", Answer: "policy.v1", answer: (*Service).getPolicy},
	{Method: "GET", Path: "/v1/key", Summary: "Get the public key of the receipts, in PEM", Answer: PEM{}, IsOpen: true, answer: (*Service).getKey},
	{Method: "GET", Path: "/v1/schemas/{name}", Summary: "Get a JSON Schema, such as report.v1", Answer: map[string]any{}, IsOpen: true, answer: (*Service).getSchema},
	{Method: "GET", Path: "/v1/openapi.json", Summary: "Get this document", Answer: map[string]any{}, IsOpen: true, answer: (*Service).getContract},
}

type (
	// Bytes is a body that is sent as it is; in an answer it is JSON.
	Bytes []byte
	// PEM is a key.
	PEM []byte
	// redirect is an answer that lies at another address.
	redirect string
)

// Handler returns the routes.
func (s *Service) Handler() http.Handler {
	mux := http.NewServeMux()
	for _, route := range Routes {
		mux.Handle(route.Method+" "+route.Path, s.serve(route))
		mux.HandleFunc(route.Path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Allow", route.Method)
			s.writeProblem(w, r, problemf(http.StatusMethodNotAllowed, "%s takes %s, not %s", route.Path, route.Method, r.Method))
		})
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.writeProblem(w, r, problemf(http.StatusNotFound, "there is no route %q; /v1/openapi.json lists them", r.URL.Path))
	})
	return mux
}

func (s *Service) serve(route Route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if err := s.try(route, w, r); err != nil {
			s.writeProblem(w, r, err)
		}
	}
}

// try answers a request, or returns an error before it has written anything.
func (s *Service) try(route Route, w http.ResponseWriter, r *http.Request) error {
	if !route.IsOpen {
		if err := s.admit(w, r); err != nil {
			return err
		}
	}
	query, err := parseQuery(r, route.Query)
	if err != nil {
		return err
	}
	answer, err := route.answer(s, r, query)
	if err != nil {
		return err
	}
	return write(w, cmp.Or(route.Status, http.StatusOK), answer)
}

func (s *Service) admit(w http.ResponseWriter, r *http.Request) error {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return problemf(http.StatusUnauthorized, "the request has no token; send the header Authorization: Bearer TOKEN")
	}
	admitted, err := s.Admits(r.Context(), strings.TrimSpace(token))
	if err == nil && !admitted {
		w.Header().Set("WWW-Authenticate", `Bearer error="invalid_token"`)
		return problemf(http.StatusUnauthorized, "the token is not one of this service's, or was revoked; ask whoever runs it for another")
	}
	return err
}
