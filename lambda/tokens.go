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

// Tokens are those of one deployment. A change holds from the next request on.
type Tokens struct{ grants access.Grants }

// Token is what can be known of a token after it was made.
type Token struct {
	Name    string
	Created time.Time
}

// LocalTokens are those of the service on a folder.
func LocalTokens(folder string) Tokens { return Tokens{local.Grants(filepath.Join(folder, "tokens"))} }

// AWSTokens are those in a DynamoDB table, reached with the user's own AWS credentials.
func AWSTokens(ctx context.Context, table string) (Tokens, error) {
	cfg, err := config.LoadDefaultConfig(ctx)
	return Tokens{dynamo.NewTable(cfg, table)}, err
}

// Add makes a token. Only its hash is stored.
func (t Tokens) Add(ctx context.Context, name string) (string, error) {
	return access.Issue(ctx, t.grants, name)
}

// Revoke ends a token.
func (t Tokens) Revoke(ctx context.Context, name string) error {
	if err := access.CheckName(name); err != nil {
		return err
	}
	return t.grants.Remove(ctx, name)
}

// List gives the tokens, by name.
func (t Tokens) List(ctx context.Context) ([]Token, error) {
	grants, err := t.grants.All(ctx)
	tokens := make([]Token, len(grants))
	for i, grant := range grants {
		tokens[i] = Token{grant.Name, grant.Created}
	}
	return tokens, err
}
