package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

const (
	uploadInstead = "send it through /v1/uploads instead"
	largestUpload = 5e12
)

func (s *Service) verify(r *request) (any, error) {
	name := r.query.Get("name")
	digest, err := parseDigest("report_digest", r.query.Get("report_digest"))
	if err := cmp.Or(checkName(name), err); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, maxBody+1))
	switch {
	case errors.Is(err, ErrAltered):
		return nil, problemf(http.StatusUnsupportedMediaType, "%s cannot be verified: %v", name, err)
	case err != nil:
		return nil, problemf(http.StatusBadRequest, "%s did not arrive whole (%v); send it again", name, err)
	case len(data) == 0:
		return nil, problemf(http.StatusBadRequest, "the request has no body; send the bytes of %s as the body", name)
	case len(data) > maxBody:
		return nil, problemf(http.StatusRequestEntityTooLarge, "%s is larger than %d bytes; %s", name, maxBody, uploadInstead)
	}
	record, err := s.Jobs.VerifyFile(r.Context(), job.Submission{Name: name, By: r.by, ReportDigest: digest}, data)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, problemf(http.StatusGatewayTimeout, "%s could not be verified within one request; %s", name, uploadInstead)
	}
	r.resultID = record.ID
	return record, err
}

// UploadRequest describes the file that a client is about to upload.
type UploadRequest struct {
	// The file's name, without folders.
	Name string `json:"name"`
	// The file's exact size in bytes.
	Bytes int64 `json:"bytes" jsonschema:"minimum=1"`
	// The SHA-256 of the client's own report, to be compared with the service's.
	ReportDigest string `json:"report_digest,omitempty"`
}

// Upload is a result that is waiting for its file, with the URLs to send the file to.
type Upload struct {
	result.Result
	// A file of up to 5 GB has one part, and a larger file has several. PUT each part, in any order, and then complete the upload.
	Parts []job.Part `json:"parts"`
	// When the URLs of the parts stop working.
	Expires time.Time `json:"expires"`
}

func (s *Service) startUpload(r *request) (any, error) {
	var asked UploadRequest
	decoder := json.NewDecoder(io.LimitReader(r.Body, 1<<16))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&asked); err != nil {
		return nil, problemf(http.StatusBadRequest, `the body must be JSON such as {"name": "evidence.zip", "bytes": 1234} (%v)`, err)
	}
	digest, err := parseDigest("report_digest", asked.ReportDigest)
	if err := cmp.Or(checkName(asked.Name), err); err != nil {
		return nil, err
	}
	if asked.Bytes < 1 || asked.Bytes > largestUpload {
		return nil, problemf(http.StatusBadRequest, "bytes must be the file's size, from 1 byte to 5 TB")
	}
	record, parts, err := s.Jobs.StartUpload(r.Context(), job.Submission{Name: asked.Name, By: r.by, ReportDigest: digest, RequestKey: r.Header.Get("Idempotency-Key")}, asked.Bytes)
	if reason, ok := errors.AsType[job.TooLarge](err); ok {
		return nil, problemf(http.StatusRequestEntityTooLarge, "%s cannot be taken: %v", asked.Name, reason)
	}
	if reason, ok := errors.AsType[job.NoRoom](err); ok {
		return nil, problemf(http.StatusInsufficientStorage, "%s cannot be taken now: %v", asked.Name, reason)
	}
	r.resultID = record.ID
	for i, part := range parts {
		if strings.HasPrefix(part.URL, "/") { // Without S3, the service receives the bytes itself.
			parts[i].URL = r.origin() + part.URL
		}
	}
	return Upload{record, parts, record.Created.Add(job.TransferLifetime)}, err
}

func (s *Service) completeUpload(r *request) (any, error) {
	record, err := s.findResult(r)
	if err != nil {
		return nil, err
	}
	if record.Bytes == 0 {
		return nil, problemf(http.StatusNotFound, "result %s was not started with POST /v1/uploads, so it has no upload to complete", record.ID)
	}
	if record, err = s.Jobs.CompleteUpload(r.Context(), record); errors.Is(err, job.ErrIncomplete) {
		return nil, problemf(http.StatusConflict, "not all %d bytes have arrived; PUT each part to its address, and complete the upload again", record.Bytes)
	}
	return record, err
}
