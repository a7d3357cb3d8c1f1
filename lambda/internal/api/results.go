package api

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"github.com/assay-verify/assay/lambda/internal/result"
)

const pageSize = 100

type page struct {
	Results []result.Result `json:"results"`
	// Cursor is empty on the last page.
	Cursor string `json:"cursor"`
}

func (s *Service) listResults(w http.ResponseWriter, r *http.Request) error {
	query, err := parseQuery(r, "source", "cursor")
	if err != nil {
		return err
	}
	source, cursor := query.Get("source"), query.Get("cursor")
	if source == "" {
		return problemf(http.StatusBadRequest, "say whose results to list, as in /v1/results?source=bundles/evidence.zip")
	}
	if cursor != "" && uuid.Validate(cursor) != nil {
		return problemf(http.StatusBadRequest, "%q is not a cursor; pass the one from the previous page", cursor)
	}
	// One result more than a page tells whether another page follows.
	found, err := s.Results.List(r.Context(), result.Query{Source: source, Before: cursor, Limit: pageSize + 1})
	if err != nil {
		return err
	}
	if len(found) > pageSize {
		return writeJSON(w, page{Results: found[:pageSize], Cursor: found[pageSize-1].ID})
	}
	return writeJSON(w, page{Results: append([]result.Result{}, found...)})
}

func (s *Service) getResult(w http.ResponseWriter, r *http.Request) error {
	record, err := s.findResult(r)
	if err != nil {
		return err
	}
	return writeJSON(w, record)
}

func (s *Service) getReport(w http.ResponseWriter, r *http.Request) error {
	record, err := s.findResult(r)
	switch {
	case err != nil:
		return err
	case !record.Final():
		return problemf(http.StatusConflict, "result %s is still %s; ask again when it is done", record.ID, record.State)
	case record.State != result.Done:
		return problemf(http.StatusNotFound, "result %s has no report, as its state is %s: %s", record.ID, record.State, record.Reason)
	case record.ReportBytes > maxBody:
		return s.redirectToReport(w, r, record.ReportDigest)
	}
	report, err := s.Reports.GetReport(r.Context(), record.ReportDigest)
	if err != nil {
		return err
	}
	// Reports share a bucket with the uploads, to which more people may write than to the records.
	if digest := sha256.Sum256(report); hex.EncodeToString(digest[:]) != record.ReportDigest {
		return fmt.Errorf("the stored report of result %s does not have its digest %s", record.ID, record.ReportDigest)
	}
	writeEncoded(w, report)
	return nil
}

func (s *Service) redirectToReport(w http.ResponseWriter, r *http.Request, digest string) error {
	location, err := s.Reports.ReportURL(r.Context(), digest)
	if err != nil {
		return err
	}
	w.Header().Set("Location", location)
	w.WriteHeader(http.StatusTemporaryRedirect)
	return nil
}

func (s *Service) findResult(r *http.Request) (result.Result, error) {
	id, err := uuid.Parse(r.PathValue("id"))
	if err != nil {
		return result.Result{}, problemf(http.StatusNotFound, "%q is not a result's ID, which is a UUID", r.PathValue("id"))
	}
	record, err := s.Results.Get(r.Context(), id.String())
	if errors.Is(err, result.ErrNotFound) {
		return record, problemf(http.StatusNotFound, "there is no result %s; find an upload's with /v1/results?source=KEY", id)
	}
	return record, err
}
