package api

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
)

const uploadInstead = "upload it to the bucket under bundles/ instead"

func (s *Service) verify(w http.ResponseWriter, r *http.Request) error {
	name, err := fileName(r)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, maxBody+1))
	switch {
	case err != nil:
		return problemf(http.StatusBadRequest, "%s did not arrive whole (%v); send it again", name, err)
	case len(data) == 0:
		return problemf(http.StatusBadRequest, "the request has no body; send the bytes of %s as the body", name)
	case len(data) > maxBody:
		return problemf(http.StatusRequestEntityTooLarge, "%s is larger than %d bytes; %s", name, maxBody, uploadInstead)
	}
	record, err := s.Verifier.VerifyFile(r.Context(), name, data)
	if errors.Is(err, context.DeadlineExceeded) {
		return problemf(http.StatusGatewayTimeout, "%s could not be verified within one request; %s", name, uploadInstead)
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Location", "/v1/results/"+record.ID)
	return writeJSON(w, record)
}

// fileName admits no folders, so that a posted file's result cannot pose as that of a key in the bucket.
func fileName(r *http.Request) (string, error) {
	query, err := parseQuery(r, "name")
	if err != nil {
		return "", err
	}
	name := query.Get("name")
	if name == "" {
		return "", problemf(http.StatusBadRequest, "the file has no name; add one, as in /v1/verify?name=evidence.zip")
	}
	if name == "." || name == ".." || strings.ContainsAny(name, "/\\\x00") {
		return "", problemf(http.StatusBadRequest, "%q is not the name of a file; give the name without its folders", name)
	}
	return name, nil
}
