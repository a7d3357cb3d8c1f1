package api

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/assay-verify/assay/lambda/internal/access"
)

// A request is one call of a route, with the details that are logged about it.
type request struct {
	*http.Request
	query url.Values
	// by is the name of the request's token, and resultID is the result that it is about. Either may be empty.
	by, resultID string
}

// origin returns the address at which the request arrived.
func (r *request) origin() string {
	return cmp.Or(r.Header.Get("X-Forwarded-Proto"), "http") + "://" + r.Host
}

// Handler returns the routes.
func (s *Service) Handler() http.Handler {
	mux, methods := http.NewServeMux(), map[string][]string{}
	for _, route := range Routes {
		mux.Handle(route.Method+" "+route.Path, s.logged(func(w http.ResponseWriter, r *request) (int, error) { return s.handle(route, w, r) }))
		methods[route.Path] = append(methods[route.Path], route.Method)
	}
	for path, allowed := range methods {
		mux.Handle(path, s.logged(func(w http.ResponseWriter, r *request) (int, error) {
			w.Header().Set("Allow", strings.Join(allowed, ", "))
			return 0, problemf(http.StatusMethodNotAllowed, "%s takes %s, not %s", path, strings.Join(allowed, " or "), r.Method)
		}))
	}
	mux.Handle("/", s.logged(func(http.ResponseWriter, *request) (int, error) {
		return 0, problemf(http.StatusNotFound, "there is no route with that path; /v1/openapi.json lists the routes")
	}))
	return mux
}

// logged makes a handler that logs each request and turns an error into a problem document. It logs the route and never
// the path, which may hold the secret address of a published result. An error other than a [Problem] may name
// the service's resources, so it is logged but not sent.
func (s *Service) logged(answer func(http.ResponseWriter, *request) (status int, err error)) http.HandlerFunc {
	return func(w http.ResponseWriter, plain *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		r := &request{Request: plain}
		status, err := answer(w, r)
		level, event, cause := slog.LevelInfo, "request", slog.Attr{}
		if problem, isProblem := errors.AsType[*Problem](err); isProblem {
			status, level, event, cause = problem.Status, slog.LevelWarn, "request rejected", slog.String("reason", problem.Detail)
			if status == http.StatusBadRequest && r.URL.RawQuery != "" { // the detail quotes the query, where a client may have put a secret
				cause = slog.String("reason", "the query or the body is malformed")
			}
			WriteProblem(w, status, problem.Detail)
		} else if err != nil {
			status, level, event, cause = cmp.Or(status, http.StatusInternalServerError), slog.LevelError, "request failed", slog.Any("error", err)
			WriteProblem(w, status, "the service failed, and its log has the cause; try again later")
		} else if r.URL.Path == healthPath {
			return // Health checks come every few seconds, and would fill the log.
		}
		s.Jobs.Log.LogAttrs(r.Context(), level, event, slog.String("route", r.Pattern), slog.Int("status", status),
			optional("token", r.by), optional("id", r.resultID), optional("from", r.RemoteAddr), cause)
	}
}

func optional(key, value string) slog.Attr {
	if value == "" {
		return slog.Attr{}
	}
	return slog.String(key, value)
}

// handle answers a request, or returns an error before it has written anything.
func (s *Service) handle(route Route, w http.ResponseWriter, r *request) (status int, err error) {
	if !route.IsOpen {
		if err := s.admit(w, r); err != nil {
			return 0, err
		}
	}
	// People add a query to a picture's address to get past caches.
	_, isPicture := route.Answer.(SVG)
	if r.query, err = parseQuery(r.Request, route.Query); err != nil && !isPicture {
		return 0, err
	}
	answer, err := route.answer(s, r)
	if errors.Is(err, errUnhealthy) {
		return http.StatusServiceUnavailable, err
	} else if err != nil {
		return 0, err
	}
	return writeAnswer(w, cmp.Or(route.Status, http.StatusOK), answer)
}

func (s *Service) admit(w http.ResponseWriter, r *request) (err error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return problemf(http.StatusUnauthorized, "the request has no token; send the header Authorization: Bearer TOKEN")
	}
	if r.by, err = s.Admit(r.Context(), strings.TrimSpace(token)); err == nil && r.by == "" {
		r.by = access.NameIn(strings.TrimSpace(token)) // so that the log shows who still uses a revoked one
		w.Header().Set("WWW-Authenticate", `Bearer error="invalid_token"`)
		return problemf(http.StatusUnauthorized, "this service does not know the token, or it was revoked; ask whoever runs the service for a new one")
	}
	return err
}
