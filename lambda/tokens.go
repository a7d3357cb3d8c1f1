package lambda

import (
	"context"
	"path/filepath"
	"time"

	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/assay-verify/assay/lambda/internal/access"
	"github.com/assay-verify/assay/lambda/internal/dynamo"
	"github.com/assay-verify/assay/lambda/internal/local"
)

// Tokens manages the named tokens that one service accepts. The service may be running: a change
// applies from its next request on. Get a value from [LocalTokens] or [AWSTokens].
type Tokens struct{ grants access.Grants }

// Token describes a stored token. The secret itself is not stored.
type Token struct {
	Name    string
	Created time.Time
}

// LocalTokens returns the tokens of the service that keeps its data in a folder.
func LocalTokens(folder string) Tokens { return Tokens{local.Grants(filepath.Join(folder, "tokens"))} }

// AWSTokens returns the tokens of a deployment on AWS, given the name of its DynamoDB table.
// It finds credentials as the AWS SDK does by default.
func AWSTokens(ctx context.Context, table string) (Tokens, error) {
	cfg, err := config.LoadDefaultConfig(ctx)
	return Tokens{dynamo.NewTable(cfg, table)}, err
}

// Add makes a token and returns it. Only its hash is stored, so it cannot be shown again.
// The name must be unused, and have at most 64 lower-case letters, digits, hyphens and underscores.
func (t Tokens) Add(ctx context.Context, name string) (string, error) {
	return access.Issue(ctx, t.grants, name)
}

// Revoke deletes the token with the given name.
func (t Tokens) Revoke(ctx context.Context, name string) error {
	if err := access.CheckName(name); err != nil {
		return err
	}
	return t.grants.Remove(ctx, name)
}

// List returns the tokens, sorted by name.
func (t Tokens) List(ctx context.Context) ([]Token, error) {
	grants, err := t.grants.All(ctx)
	tokens := make([]Token, len(grants))
	for i, grant := range grants {
		tokens[i] = Token{grant.Name, grant.Created}
	}
	return tokens, err
}
