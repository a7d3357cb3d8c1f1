package local

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-verify/assay/lambda/internal/access"
)

// Grants implements access.Grants on a folder.
type Grants string

func (g Grants) path(name string) string { return filepath.Join(string(g), name+".json") }

// Add implements access.Grants.
func (g Grants) Add(_ context.Context, grant access.Grant) error {
	err := createJSON(g.path(grant.Name), grant)
	if errors.Is(err, fs.ErrExist) {
		return access.ErrTaken
	}
	return err
}

func unknownOr(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return access.ErrUnknown
	}
	return err
}

// Find implements access.Grants.
func (g Grants) Find(_ context.Context, name string) (access.Grant, error) {
	grant, err := readJSON[access.Grant](g.path(name), access.Schema)
	return grant, unknownOr(err)
}

// Remove implements access.Grants.
func (g Grants) Remove(_ context.Context, name string) error {
	return unknownOr(os.Remove(g.path(name)))
}

// All implements access.Grants.
func (g Grants) All(ctx context.Context) ([]access.Grant, error) {
	names, _ := fs.Glob(os.DirFS(string(g)), "*.json") // the pattern is valid
	grants := make([]access.Grant, len(names))
	for i, name := range names {
		var err error
		if grants[i], err = g.Find(ctx, strings.TrimSuffix(name, ".json")); err != nil {
			return nil, err
		}
	}
	return grants, nil
}
