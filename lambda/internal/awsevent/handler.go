// Package awsevent turns Lambda's events into the service's own terms: API
// Gateway's into HTTP requests, and SQS's into uploads.
package awsevent

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/assay-verify/assay/lambda/internal/job"
)

// timeToAnswer is kept back from an invocation, to say what was not done before Lambda ends it.
const timeToAnswer = 2 * time.Second

// Event is either kind of event. They share no field, so one decoding serves both.
type Event struct {
	events.APIGatewayV2HTTPRequest
	events.SQSEvent
}

// Handler answers invocations.
type Handler struct {
	Routes http.Handler
	// Bucket is the name of the one bucket whose uploads are verified.
	Bucket string
	// VerifyUpload returns an error if the upload should be tried again.
	VerifyUpload func(context.Context, job.Upload) error
	Log          *slog.Logger
}

// Handle answers one invocation.
func (h *Handler) Handle(ctx context.Context, event *Event) (any, error) {
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-timeToAnswer))
		defer cancel()
	}
	switch {
	case event.Version == "2.0":
		return h.serveRequest(ctx, &event.APIGatewayV2HTTPRequest), nil
	case len(event.Records) > 0 && event.Records[0].EventSource == "aws:sqs":
		return h.consume(ctx, event.Records), nil
	default:
		return nil, errors.New("the event is neither an API Gateway request of payload version 2.0 nor a batch from SQS")
	}
}
