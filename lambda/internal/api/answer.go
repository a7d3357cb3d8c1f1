package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
)

// Problem is an error that is sent to the client, as an RFC 9457 document.
type Problem struct {
	// Always about:blank: the status says what kind of problem it is.
	Type string `json:"type"`
	// The name of the status.
	Title string `json:"title"`
	// The HTTP status.
	Status int `json:"status"`
	// What is wrong, and what to do.
	Detail string `json:"detail"`
}

func problemf(status int, format string, args ...any) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

func (p *Problem) Error() string { return p.Detail }

// WriteProblem answers with a problem document.
func WriteProblem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(problemf(status, "%s", detail)) // It fails only if the client has gone.
}

func writeAnswer(w http.ResponseWriter, status int, answer any) (sent int, _ error) {
	var body []byte
	mediaType := "application/json"
	switch answer := answer.(type) {
	case redirect:
		w.Header().Set("Location", string(answer))
		status = http.StatusTemporaryRedirect
	case PEM:
		body, mediaType = answer, "application/x-pem-file"
	case nil:
		w.WriteHeader(status)
		return status, nil
	case SVG:
		body, mediaType = answer, "image/svg+xml"
		w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin") // A badge is meant to be shown on other sites.
	case Bytes:
		body = answer
	default:
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false) // so that a URL with an & can be copied from the response as it is
		if err := encoder.Encode(answer); err != nil {
			return 0, fmt.Errorf("encode the answer: %w", err)
		}
		body = encoded.Bytes()
	}
	w.Header().Set("Content-Type", mediaType)
	w.WriteHeader(status)
	_, _ = w.Write(body) // It fails only if the client has gone.
	return status, nil
}
