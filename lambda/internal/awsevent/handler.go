// Package awsevent turns Lambda's events into the service's own terms: API
// Gateway's into HTTP requests, and those of SQS, the schedule and the
// state machine into jobs.
package awsevent

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/assay-verify/assay/lambda/internal/job"
)

// timeToAnswer is reserved at the end of an invocation, to report unfinished work before Lambda stops the function.
const timeToAnswer = 2 * time.Second

// Event is any kind of event. They share no field, so one decoding serves all.
type Event struct {
	events.APIGatewayV2HTTPRequest
	events.SQSEvent
	Step
	// Sweep is the input that the template's schedule sends.
	Sweep bool `json:"sweep"`
}

// Handler answers invocations.
type Handler struct {
	Routes http.Handler
	// Bucket is the name of the one bucket whose uploads are verified.
	Bucket string
	// DeadLetters is the ARN of the queue whose jobs have failed too often.
	DeadLetters string
	// Redeliver makes a failed message reappear after a delay, sooner than its visibility timeout.
	Redeliver func(ctx context.Context, handle string, delay time.Duration) error
	Jobs      *job.Runner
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
	case event.Name != "" && h.Jobs.FanOut != nil:
		return h.runStep(ctx, event.Step)
	case event.Sweep:
		return nil, h.Jobs.Sweep(ctx, time.Now())
	default:
		return nil, errors.New("the event is not an API Gateway request of payload version 2.0, a batch from SQS, a step of the state machine, or the sweep")
	}
}
