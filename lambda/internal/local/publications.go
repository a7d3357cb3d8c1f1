package local

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay-verify/assay/lambda/internal/access"
)

// Publications implements access.Publications on a folder. They are kept out of the database, because repairing it could
// bring back one that was withdrawn.
type Publications string

func (p Publications) path(resultID string) string { return filepath.Join(string(p), resultID+".json") }

func notPublishedOr(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return access.ErrNotPublished
	}
	return err
}

// Publish implements access.Publications.
func (p Publications) Publish(ctx context.Context, publication access.Publication) (access.Publication, error) {
	err := createJSON(p.path(publication.Result), publication)
	if errors.Is(err, fs.ErrExist) {
		return p.PublicationOf(ctx, publication.Result)
	}
	return publication, err
}

// PublicationOf implements access.Publications.
func (p Publications) PublicationOf(_ context.Context, resultID string) (access.Publication, error) {
	publication, err := readJSON[access.Publication](p.path(resultID), access.PublicationSchema)
	return publication, notPublishedOr(err)
}

// Withdraw implements access.Publications.
func (p Publications) Withdraw(_ context.Context, resultID string) error {
	return notPublishedOr(os.Remove(p.path(resultID)))
}
