package lambda

import (
	"context"
	"io"
	"log/slog"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/client"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// OpenLocal calls [Open] with these three settings.
//
// Deprecated: Use [Open].
func OpenLocal(folder string, policy core.Policy, token string, log *slog.Logger) (*Local, error) {
	return Open(folder, Settings{Policy: policy, Token: token, Log: log})
}

// Result is the record of one verification. It has the fields of [client.Result], and converts to it.
//
// Deprecated: Use [client.Result].
type Result = result.Result

// ErrLater is the same error as [client.ErrLater].
//
// Deprecated: Use [client.ErrLater].
var ErrLater = client.ErrLater

// Client calls a service.
//
// Deprecated: Use [client.Client], which does not link the server or the AWS SDK into your program.
type Client struct {
	// URL is the address of the service, and Token is one of its tokens.
	URL, Token string
}

func (c Client) replacement() client.Client { return client.Client{URL: c.URL, Token: c.Token} }

// Policy calls [client.Client.Policy], and parses the policy.
func (c Client) Policy(ctx context.Context) (core.Policy, error) {
	data, err := c.replacement().Policy(ctx)
	if err != nil {
		return core.Policy{}, err
	}
	return core.ParsePolicy(data)
}

// Upload calls [client.Client.Upload].
func (c Client) Upload(ctx context.Context, name string, content *io.SectionReader, reportDigest string, progress func(done, total int64)) (Result, error) {
	started, err := c.replacement().Upload(ctx, client.Upload{Name: name, Content: content, Size: content.Size(), ReportDigest: reportDigest, Progress: progress})
	return Result(started), err
}

// Report calls [client.Client.Report], and parses the report.
func (c Client) Report(ctx context.Context, id string) (Result, *core.Report, error) {
	final, data, err := c.replacement().Report(ctx, id)
	if err != nil {
		return Result(final), nil, err
	}
	report, err := core.ParseReport(data)
	return Result(final), report, err
}
