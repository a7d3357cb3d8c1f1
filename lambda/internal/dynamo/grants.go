package dynamo

import (
	"context"
	"slices"

	"github.com/assay-verify/assay/lambda/internal/access"
)

// grantPrefix starts the keys of grants. The functions' roles may not write these keys, so they cannot issue themselves
// a token.
const grantPrefix = "token:"

// Add implements access.Grants.
func (t *Table) Add(ctx context.Context, grant access.Grant) error {
	err := t.create(ctx, grantPrefix+grant.Name, grant)
	if isConditionFailed(err) {
		return access.ErrTaken
	}
	return err
}

// Find implements access.Grants.
func (t *Table) Find(ctx context.Context, name string) (access.Grant, error) {
	return get[access.Grant](ctx, t, grantPrefix+name, access.Schema, access.ErrUnknown)
}

// Remove implements access.Grants.
func (t *Table) Remove(ctx context.Context, name string) error {
	return t.remove(ctx, grantPrefix+name, access.ErrUnknown)
}

// All implements access.Grants.
func (t *Table) All(ctx context.Context) ([]access.Grant, error) {
	var grants []access.Grant
	for grant, err := range query[access.Grant](ctx, t, "schema", access.Schema, "", access.Schema) {
		if err != nil {
			return nil, err
		}
		grants = append(grants, grant)
	}
	slices.Reverse(grants)
	return grants, nil
}
