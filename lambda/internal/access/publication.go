package access

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"
)

// PublicationSchema names the stored format of a publication.
const PublicationSchema = "assay.publication/v1"

// ErrNotPublished says that a result has no public address, or not that one.
var ErrNotPublished = errors.New("it is not published")

// Publication lets whoever has its address read one result without a token.
type Publication struct {
	// The format of this record and its version.
	Schema string `json:"schema" jsonschema:"enum=assay.publication/v1"`
	// The ID of the result.
	Result string `json:"result"`
	// That ID, a dot and a random secret. A result that is published again gets another.
	Address string `json:"address"`
	// The name of the token that published it.
	By string `json:"by"`
	// When it was published.
	Created time.Time `json:"created"`
}

// Publications holds at most one publication for each result.
type Publications interface {
	// Publish stores p unless its result is published already, and returns the stored publication.
	Publish(ctx context.Context, p Publication) (Publication, error)
	// PublicationOf and Withdraw return [ErrNotPublished] where there is none.
	PublicationOf(ctx context.Context, resultID string) (Publication, error)
	Withdraw(ctx context.Context, resultID string) error
}

// NewPublication makes an address for a result without storing it.
func NewPublication(resultID, by string) Publication {
	return Publication{PublicationSchema, resultID, resultID + "." + rand.Text(), by, time.Now().UTC().Truncate(time.Second)}
}

// ResultAt returns the ID of the result that is published at an address, or [ErrNotPublished].
func ResultAt(ctx context.Context, publications Publications, address string) (string, error) {
	first, _, _ := strings.Cut(address, ".")
	id, err := uuid.Parse(first)
	if err != nil {
		return "", ErrNotPublished
	}
	p, err := publications.PublicationOf(ctx, id.String())
	if err == nil && !Same(p.Address, address) {
		return "", ErrNotPublished
	}
	return p.Result, err
}
