package awsevent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"

	"github.com/assay-verify/assay/lambda/internal/job"
)

func notification(name, bucket, key, version string) string {
	return fmt.Sprintf(`{"Records":[{"eventName":%q,"s3":{"bucket":{"name":%q},"object":{"key":%q,"versionId":%q,"eTag":"e"}}}]}`,
		name, bucket, key, version)
}

func TestBatch(t *testing.T) {
	const put = "ObjectCreated:Put"
	var event Event
	for _, message := range [][2]string{
		{"test event", `{"Service":"Amazon S3","Event":"s3:TestEvent","Bucket":"ours"}`},
		{"fault", notification(put, "ours", "bundles/fault", "1")},
		{"encoded key", notification(put, "ours", "bundles/a+b%2B%C3%A9.zip", "2")},
		{"no version", notification(put, "ours", "bundles/b", "null")},
		{"folder marker", notification(put, "ours", "bundles/dir/", "3")},
		{"other prefix", notification(put, "ours", "reports/a.json", "4")},
		{"removal", notification("ObjectRemoved:Delete", "ours", "bundles/a", "5")},
		{"other bucket", notification(put, "theirs", "bundles/a", "6")},
		{"not JSON", "hello"},
		{"no records", "{}"},
	} {
		event.Records = append(event.Records, events.SQSMessage{EventSource: "aws:sqs", MessageId: message[0], Body: message[1]})
	}
	var verified []job.Upload
	h := &Handler{Bucket: "ours", Log: slog.New(slog.DiscardHandler), VerifyUpload: func(_ context.Context, u job.Upload) error {
		if u.Key == "bundles/fault" {
			return errors.New("fault")
		}
		verified = append(verified, u)
		return nil
	}}
	answer, err := h.Handle(t.Context(), &event)
	if err != nil {
		t.Fatal(err)
	}
	var failed []string
	for _, failure := range answer.(events.SQSEventResponse).BatchItemFailures {
		failed = append(failed, failure.ItemIdentifier)
	}
	if want := []string{"fault", "other bucket", "not JSON", "no records"}; !slices.Equal(failed, want) {
		t.Errorf("failed %q, want %q", failed, want)
	}
	if want := []job.Upload{{Key: "bundles/a b+é.zip", Version: "2", ETag: "e"}, {Key: "bundles/b", ETag: "e"}}; !slices.Equal(verified, want) {
		t.Errorf("verified %+v, want %+v", verified, want)
	}
}

func TestUnknownEvent(t *testing.T) {
	if _, err := new(Handler).Handle(t.Context(), &Event{}); err == nil || !strings.Contains(err.Error(), "neither") {
		t.Errorf("got %v", err)
	}
}
