// Package api is the service's routes, as a plain [http.Handler].
// Every error is an RFC 9457 problem document.
package api

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/assay-verify/assay/lambda/internal/result"
)

// maxBody is the most that a request or an answer carries: in base64 it fills Lambda's 6 MB.
const maxBody = 4_500_000

// Verifier verifies one file and records the result.
type Verifier interface {
	VerifyFile(ctx context.Context, name string, data []byte) (result.Result, error)
}

// Results holds the records.
type Results interface {
	// Get returns [result.ErrNotFound] for an unknown ID.
	Get(ctx context.Context, id string) (result.Result, error)
	// List returns fewer results than the query's limit only if there are no more.
	List(ctx context.Context, q result.Query) ([]result.Result, error)
}

// Reports holds reports by their digests.
type Reports interface {
	GetReport(ctx context.Context, digest string) ([]byte, error)
	// ReportURL returns a short-lived address that gives the report without a token.
	ReportURL(ctx context.Context, digest string) (string, error)
}

// Service is what the routes work with.
type Service struct {
	Token    TokenDigest
	Verifier Verifier
	Results  Results
	Reports  Reports
	Log      *slog.Logger
}

// route answers a request, or returns an error before it has written anything.
type route func(w http.ResponseWriter, r *http.Request) error

// Handler returns the routes.
func (s *Service) Handler() http.Handler {
	mux := http.NewServeMux()
	handle := func(method, path string, answer route) {
		mux.Handle(method+" "+path, s.serve(answer))
		mux.Handle(path, s.serve(allowOnly(method)))
	}
	handle(http.MethodPost, "/v1/verify", s.verify)
	handle(http.MethodGet, "/v1/results", s.listResults)
	handle(http.MethodGet, "/v1/results/{id}", s.getResult)
	handle(http.MethodGet, "/v1/results/{id}/report", s.getReport)
	mux.Handle("/", s.serve(noRoute))
	return mux
}

// serve puts a route behind the token, and makes its errors into problem documents.
func (s *Service) serve(answer route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		err := s.Token.admit(w, r)
		if err == nil {
			err = answer(w, r)
		}
		if err != nil {
			s.writeProblem(w, r, err)
		}
	}
}

func allowOnly(method string) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Allow", method)
		return problemf(http.StatusMethodNotAllowed, "%s takes %s, not %s", r.URL.Path, method, r.Method)
	}
}

func noRoute(_ http.ResponseWriter, r *http.Request) error {
	return problemf(http.StatusNotFound, "there is no route %q; the routes are under /v1/verify and /v1/results", r.URL.Path)
}
