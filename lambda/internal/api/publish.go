package api

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/assay-verify/assay/lambda/client"
	"github.com/assay-verify/assay/lambda/internal/access"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// Publication is a result's public address, with links to its page and its badge.
type Publication struct {
	access.Publication
	// The page that shows the result, with its receipt and the service's key.
	URL string `json:"url"`
	// The badge, in SVG.
	BadgeURL string `json:"badge_url"`
	// The badge as a link to that page, for a README.
	Markdown string `json:"markdown"`
	// A description, for people, of what anyone with the address can read.
	Visible string `json:"visible"`
}

func (s *Service) publish(r *request) (any, error) {
	record, err := s.findResult(r)
	if err != nil {
		return nil, err
	}
	if record.State != result.Done {
		return nil, problemf(http.StatusConflict, "only a result that is done can be published, and the state of %s is %s", record.ID, record.State)
	}
	p, err := s.Publications.Publish(r.Context(), access.NewPublication(record.ID, r.by))
	return s.withLinks(r, p, record), err
}

func (s *Service) getPublication(r *request) (any, error) {
	record, err := s.findResult(r)
	if err != nil {
		return nil, err
	}
	p, err := s.Publications.PublicationOf(r.Context(), record.ID)
	if errors.Is(err, access.ErrNotPublished) {
		return nil, problemf(http.StatusNotFound, "result %s is not published", record.ID)
	}
	return s.withLinks(r, p, record), err
}

// withdraw succeeds for a result that is not published, so that a client can safely repeat the request.
func (s *Service) withdraw(r *request) (any, error) {
	record, err := s.findResult(r)
	if err == nil {
		err = s.Publications.Withdraw(r.Context(), record.ID)
	}
	if errors.Is(err, access.ErrNotPublished) {
		return nil, nil
	}
	return nil, err
}

func (s *Service) withLinks(r *request, p access.Publication, record result.Result) Publication {
	origin := cmp.Or(strings.TrimSuffix(s.PageURL, "/"), r.origin())
	page, badge := origin+"/#published="+p.Address, origin+"/v1/published/"+p.Address+"/badge.svg"
	return Publication{p, page, badge, fmt.Sprintf("[![%s](%s)](%s)", badgeOf(record).altText(), badge, page), client.VisibleWhenPublished}
}

// findPublished gives the same error for an address that was withdrawn as for one that never existed.
func (s *Service) findPublished(r *request, address string) (_ result.Result, err error) {
	r.resultID, err = access.ResultAt(r.Context(), s.Publications, address)
	if errors.Is(err, access.ErrNotPublished) {
		return result.Result{}, problemf(http.StatusNotFound, "no result is published at this address; it may have been withdrawn, or the link may be incomplete")
	} else if err != nil {
		return result.Result{}, err
	}
	return s.Jobs.Records.Get(r.Context(), r.resultID)
}

// getPublished lists the fields that are public, so that a new field of a result is private by default.
func (s *Service) getPublished(r *request) (any, error) {
	record, err := s.findResult(r)
	return result.Result{
		Schema: record.Schema, ID: record.ID, State: record.State, Source: path.Base(strings.TrimSuffix(record.Source, job.FolderMarker)),
		Created: record.Created, Finished: record.Finished, Verdict: record.Verdict, BundleDigest: record.BundleDigest, PolicyDigest: record.PolicyDigest,
		ReportDigest: record.ReportDigest, ReportBytes: record.ReportBytes, ReceiptDigest: record.ReceiptDigest,
	}, err
}

func (s *Service) getBadge(r *request) (any, error) {
	record, err := s.findResult(r)
	if err != nil {
		return nil, err
	}
	return badgeOf(record).svg(), nil
}
