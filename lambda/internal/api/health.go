package api

import (
	"errors"

	"github.com/google/uuid"

	"github.com/assay-verify/assay/lambda/internal/result"
)

const healthPath = "/v1/health"

var errUnhealthy = errors.New("the service is not healthy")

// Health is the response of a service that works. A service that does not work responds with status 503.
type Health struct {
	// Always ok.
	Status string `json:"status"`
}

func (s *Service) getHealth(r *request) (any, error) {
	_, recordsErr := s.Jobs.Records.Get(r.Context(), uuid.Nil.String())
	if errors.Is(recordsErr, result.ErrNotFound) {
		recordsErr = nil
	}
	if s.CheckStorage != nil {
		recordsErr = errors.Join(recordsErr, s.CheckStorage())
	}
	if _, keyErr := s.Jobs.Key(r.Context()); recordsErr != nil || keyErr != nil {
		return nil, errors.Join(errUnhealthy, recordsErr, keyErr)
	}
	return Health{"ok"}, nil
}
