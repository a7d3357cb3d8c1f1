package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

const pageSize = 100

// Page is one page of a list of results, newest first.
type Page struct {
	// Up to 100 results.
	Results []result.Result `json:"results"`
	// Pass this as the parameter cursor to get the next page. It is empty on the last page.
	Cursor string `json:"cursor"`
}

// Envelope is a DSSE envelope.
type Envelope struct {
	// Always application/vnd.in-toto+json.
	PayloadType string `json:"payloadType"`
	// An in-toto statement whose predicate has the schema receipt.v1.
	Payload []byte `json:"payload"`
	// One signature, whose sig is ECDSA P-256 with SHA-256, in DER.
	Signatures []map[string]string `json:"signatures"`
}

func (s *Service) listResults(r *request) (any, error) {
	// Asking for one result more than a page holds shows whether another page follows.
	q := result.Query{Source: r.query.Get("source"), Verdict: core.Verdict(r.query.Get("verdict")), State: result.State(r.query.Get("state")),
		By: r.query.Get("by"), Before: r.query.Get("cursor"), Limit: pageSize + 1}
	var err error
	switch q.BundleDigest, err = parseDigest("digest", r.query.Get("digest")); {
	case err != nil:
		return nil, err
	case q.Before != "" && uuid.Validate(q.Before) != nil:
		return nil, problemf(http.StatusBadRequest, "%q is not a cursor; pass the one from the previous page", q.Before)
	case !slices.Contains([]core.Verdict{"", core.Pass, core.Qualified, core.Unproven, core.Fail}, q.Verdict):
		return nil, problemf(http.StatusBadRequest, "%q is not a verdict; they are pass, qualified, unproven and fail", q.Verdict)
	case !slices.Contains([]result.State{"", result.Waiting, result.Running, result.Done, result.Refused, result.Error}, q.State):
		return nil, problemf(http.StatusBadRequest, "%q is not a state; they are waiting, running, done, refused and error", q.State)
	}
	if folder, ok := strings.CutSuffix(q.Source, "/"); ok && strings.HasPrefix(folder, "folders/") {
		q.Source = folder + job.FolderMarker
	}
	found, err := s.Jobs.Records.List(r.Context(), q)
	if len(found) > pageSize {
		return Page{found[:pageSize], found[pageSize-1].ID}, err
	}
	return Page{Results: append([]result.Result{}, found...)}, err
}

func (s *Service) getResult(r *request) (any, error) { return s.findResult(r) }

func (s *Service) getReport(r *request) (any, error) {
	record, err := s.findResult(r)
	if err != nil {
		return nil, err
	}
	if record.ReportBytes > maxBody {
		key := job.ReportKey(record.ReportDigest)
		if link, err := s.Jobs.Bucket.Link(r.Context(), key); err != nil {
			return nil, err
		} else if link != "" {
			return r.redirectTo(key, link)
		}
	}
	return s.storedDocument(r.Context(), record, "report", record.ReportDigest, job.ReportKey)
}

func (s *Service) getReceipt(r *request) (any, error) {
	record, err := s.findResult(r)
	if err != nil {
		return nil, err
	}
	return s.storedDocument(r.Context(), record, "receipt", record.ReceiptDigest, job.ReceiptKey)
}

// storedDocument returns the report or the receipt of a result.
func (s *Service) storedDocument(ctx context.Context, record result.Result, kind, digest string, keyOf func(string) string) (Bytes, error) {
	switch {
	case !record.Final():
		return nil, problemf(http.StatusConflict, "result %s is still %s; ask again when it is done", record.ID, record.State)
	case digest == "":
		return nil, problemf(http.StatusNotFound, "result %s has no %s, because its state is %s: %s", record.ID, kind, record.State, record.Reason)
	}
	data, err := s.Jobs.Bucket.Get(ctx, keyOf(digest))
	// The digest is checked because documents share a bucket with the uploads. More people may write there than to the records.
	if err == nil && job.Digest(data) != digest {
		err = fmt.Errorf("the stored %s of result %s does not have its digest", kind, record.ID)
	}
	return data, err
}

// findResult returns the result that a route's path names: by its ID, or by its public address.
func (s *Service) findResult(r *request) (result.Result, error) {
	if address := r.PathValue("address"); address != "" {
		return s.findPublished(r, address)
	}
	id, err := uuid.Parse(r.PathValue("id"))
	if err != nil {
		return result.Result{}, problemf(http.StatusNotFound, "that is not a result's ID, which is a UUID")
	}
	r.resultID = id.String()
	record, err := s.Jobs.Records.Get(r.Context(), r.resultID)
	if errors.Is(err, result.ErrNotFound) {
		return record, problemf(http.StatusNotFound, "there is no result %s; to find the result of an object in the bucket, use /v1/results?source=KEY", id)
	}
	return record, err
}
