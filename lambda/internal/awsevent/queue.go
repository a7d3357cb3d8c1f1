package awsevent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/aws/aws-lambda-go/events"

	"github.com/assay-verify/assay/lambda/internal/job"
)

// consume names the messages that failed, so that SQS delivers only those again.
func (h *Handler) consume(ctx context.Context, batch []events.SQSMessage) events.SQSEventResponse {
	failures := []events.SQSBatchItemFailure{}
	for _, message := range batch {
		if err := h.consumeMessage(ctx, message.Body); err != nil {
			h.Log.ErrorContext(ctx, "message failed", "message_id", message.MessageId, "error", err)
			failures = append(failures, events.SQSBatchItemFailure{ItemIdentifier: message.MessageId})
		}
	}
	return events.SQSEventResponse{BatchItemFailures: failures}
}

// consumeMessage fails a message that it does not understand, which keeps it for the dead-letter queue.
func (h *Handler) consumeMessage(ctx context.Context, body string) error {
	var notification struct {
		events.S3Event
		events.S3TestEvent
	}
	if err := json.Unmarshal([]byte(body), &notification); err != nil {
		return fmt.Errorf("the message is not a notification from S3: %w", err)
	}
	if len(notification.Records) == 0 && notification.Event != "s3:TestEvent" {
		return errors.New("the message is not a notification from S3: it has no records")
	}
	var failures []error
	for _, record := range notification.Records {
		switch {
		case record.S3.Bucket.Name != h.Bucket:
			failures = append(failures, fmt.Errorf("the message is about the bucket %q, not %q", record.S3.Bucket.Name, h.Bucket))
		case announcesBundle(record):
			failures = append(failures, h.VerifyUpload(ctx, uploadOf(record.S3.Object)))
		}
	}
	return errors.Join(failures...)
}

func announcesBundle(record events.S3EventRecord) bool {
	object := record.S3.Object
	folderMarker := object.Size == 0 && strings.HasSuffix(object.URLDecodedKey, "/")
	return strings.HasPrefix(record.EventName, "ObjectCreated:") &&
		strings.HasPrefix(object.URLDecodedKey, "bundles/") && !folderMarker
}

func uploadOf(object events.S3Object) job.Upload {
	upload := job.Upload{Key: object.URLDecodedKey, Version: object.VersionID, ETag: object.ETag}
	// While versioning is suspended, every write replaces the one version of this name.
	if upload.Version == "null" {
		upload.Version = ""
	}
	return upload
}
