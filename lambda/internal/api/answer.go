package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// problem is an error that the client is told, as an RFC 9457 document.
type problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
}

func problemf(status int, format string, args ...any) *problem {
	return &problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

func (p *problem) Error() string { return p.Detail }

// writeProblem answers with err if it is a problem. Any other error may name
// the service's resources, so it goes to the log alone.
func (s *Service) writeProblem(w http.ResponseWriter, r *http.Request, err error) {
	var p *problem
	if !errors.As(err, &p) {
		s.Log.ErrorContext(r.Context(), "request failed", "route", r.Pattern, "error", err)
		p = problemf(http.StatusInternalServerError, "the service failed, and its log has the cause; try again later")
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // It fails only if the client has gone.
}

func writeJSON(w http.ResponseWriter, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("encode the answer: %w", err)
	}
	writeEncoded(w, append(data, '\n'))
	return nil
}

func writeEncoded(w http.ResponseWriter, data []byte) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(data) // It fails only if the client has gone.
}
