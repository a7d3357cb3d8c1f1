package lambda

import (
	"context"
	"errors"
	"fmt"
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

// Client calls a service. Unlike that of [client.Client], its error for a cancelled context wraps [ErrLater].
//
// Deprecated: Use [client.Client], which does not link the server or the AWS SDK into your program.
type Client struct {
	// URL is the address of the service, and Token is one of its tokens.
	URL, Token string
}

func (c Client) replacement() client.Client { return client.Client{URL: c.URL, Token: c.Token} }

// laterIfCancelled keeps the kind of error that version 0.1.0 gave for a cancelled context.
func laterIfCancelled(err error) error {
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("%w; %w", err, ErrLater)
	}
	return err
}

// Policy calls [client.Client.Policy], and parses the policy.
func (c Client) Policy(ctx context.Context) (core.Policy, error) {
	data, err := c.replacement().Policy(ctx)
	if err != nil {
		return core.Policy{}, laterIfCancelled(err)
	}
	return core.ParsePolicy(data)
}

// Upload calls [client.Client.Upload].
func (c Client) Upload(ctx context.Context, name string, content *io.SectionReader, reportDigest string, progress func(done, total int64)) (Result, error) {
	started, err := c.replacement().Upload(ctx, client.Upload{Name: name, Content: content, Size: content.Size(), ReportDigest: reportDigest, Progress: progress})
	return Result(started), laterIfCancelled(err)
}

// Report calls [client.Client.Report], and parses the report.
func (c Client) Report(ctx context.Context, id string) (Result, *core.Report, error) {
	final, data, err := c.replacement().Report(ctx, id)
	if err != nil {
		return Result(final), nil, laterIfCancelled(err)
	}
	report, err := core.ParseReport(data)
	return Result(final), report, err
}
