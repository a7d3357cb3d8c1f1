package awsevent

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/assay-verify/assay/lambda/internal/awsstore"
	"github.com/assay-verify/assay/lambda/internal/job"
)

// errForeign marks a message that is about no result of this deployment.
var errForeign = errors.New("the message is neither a job nor a notification from this deployment's bucket")

// consume handles a batch, and returns the messages that failed, so that SQS delivers only those again.
func (h *Handler) consume(ctx context.Context, batch []events.SQSMessage) events.SQSEventResponse {
	failures := []events.SQSBatchItemFailure{}
	for _, message := range batch {
		act, isDead := h.Jobs.Resume, message.EventSourceARN == h.DeadLetters
		if isDead {
			act = h.Jobs.Abandon
		}
		err := h.eachResult(ctx, message.Body, act)
		if err != nil {
			h.Jobs.Log.ErrorContext(ctx, "message failed", "message_id", message.MessageId, "error", err)
		}
		if err != nil && !isDead {
			h.retrySoon(ctx, message)
		}
		// A foreign message in the dead-letter queue has been logged, and retrying it cannot help.
		if err != nil && (!isDead || !errors.Is(err, errForeign)) {
			failures = append(failures, events.SQSBatchItemFailure{ItemIdentifier: message.MessageId})
		}
	}
	return events.SQSEventResponse{BatchItemFailures: failures}
}

// retrySoon schedules the retry after 1, 4, 16 or 64 minutes. A brief failure then costs little, and five tries still
// outlast an outage of an hour.
func (h *Handler) retrySoon(ctx context.Context, message events.SQSMessage) {
	tries, _ := strconv.Atoi(message.Attributes["ApproximateReceiveCount"]) // 0 counts as the first
	if err := h.Redeliver(ctx, message.ReceiptHandle, time.Minute<<(2*min(max(tries-1, 0), 3))); err != nil {
		h.Jobs.Log.ErrorContext(ctx, "the retry will be late", "message_id", message.MessageId, "error", err)
	}
}

// eachResult calls act for each result that a message is about. It first creates the result of a new upload.
func (h *Handler) eachResult(ctx context.Context, body string, act func(ctx context.Context, id string) error) error {
	var message struct {
		awsstore.Job
		events.S3Event
		events.S3TestEvent
	}
	switch err := json.Unmarshal([]byte(body), &message); {
	case err == nil && message.Schema == awsstore.JobSchema:
		return act(ctx, message.Result)
	case err != nil || len(message.Records) == 0 && message.Event != "s3:TestEvent":
		return errForeign
	}
	var failures []error
	for _, record := range message.Records {
		switch object := record.S3.Object; {
		case record.S3.Bucket.Name != h.Bucket:
			failures = append(failures, errForeign)
		case strings.HasPrefix(record.EventName, "ObjectCreated:") && job.IsBundle(object.URLDecodedKey, object.Size):
			id, err := h.Jobs.Begin(ctx, awsstore.NewUpload(object.URLDecodedKey, object.VersionID, object.ETag))
			if err == nil {
				err = act(ctx, id)
			}
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}
