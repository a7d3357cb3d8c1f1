package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/assay-verify/assay/lambda/internal/awstest"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

const token = "token-for-tests"

// deployment runs the real bootstrap, and plays the parts that nothing local does:
// API Gateway, S3's notifications, and Lambda's polling of the queue.
type deployment struct {
	*awstest.Stack
	invokeURL string
	queues    *sqs.Client
	queueURL  *string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T, pkg string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	if output, err := exec.Command("go", "build", "-tags", "lambda.norpc", "-o", program, pkg).CombinedOutput(); err != nil {
		t.Fatalf("build %s: %v\n%s", pkg, err, output)
	}
	return program
}

func deploy(t *testing.T) *deployment {
	stack := awstest.Start(t, "../../template.yaml")
	invokeURL := stack.StartFunction(t, build(t, "."), "ASSAY_BUCKET="+awstest.Bucket, "ASSAY_TABLE="+awstest.Table,
		fmt.Sprintf("ASSAY_TOKEN_SHA256=%x", sha256.Sum256([]byte(token))))
	queues := sqs.NewFromConfig(stack.Moto)
	queue, err := queues.CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: aws.String("uploads")})
	must(t, err)
	return &deployment{Stack: stack, invokeURL: invokeURL, queues: queues, queueURL: queue.QueueUrl}
}

func (d *deployment) invoke(t *testing.T, event, answer any) {
	t.Helper()
	payload, err := json.Marshal(event)
	must(t, err)
	response, err := http.Post(d.invokeURL, "application/json", bytes.NewReader(payload))
	must(t, err)
	defer response.Body.Close()
	// A function's error comes with status 200, and shows only in its fields.
	decoder := json.NewDecoder(response.Body)
	decoder.DisallowUnknownFields()
	must(t, decoder.Decode(answer))
}

// request returns the status and the body of the answer to a line such as "GET /v1/results".
func (d *deployment) request(t *testing.T, authorization, line string, body []byte) (int, []byte) {
	t.Helper()
	event := events.APIGatewayV2HTTPRequest{Version: "2.0", RouteKey: "$default", IsBase64Encoded: true, Body: base64.StdEncoding.EncodeToString(body)}
	method, target, _ := strings.Cut(line, " ")
	event.RequestContext.HTTP.Method = method
	event.RawPath, event.RawQueryString, _ = strings.Cut(target, "?")
	if authorization != "" {
		event.Headers = map[string]string{"authorization": authorization}
	}
	var answer events.APIGatewayV2HTTPResponse
	d.invoke(t, event, &answer)
	decoded, err := base64.StdEncoding.DecodeString(answer.Body)
	must(t, err)
	return answer.StatusCode, decoded
}

func (d *deployment) call(t *testing.T, line string, body []byte) []byte {
	t.Helper()
	status, answer := d.request(t, "Bearer "+token, line, body)
	if status != http.StatusOK {
		t.Fatalf("%s: %d %s", line, status, answer)
	}
	return answer
}

func (d *deployment) post(t *testing.T, name string, data []byte) (r result.Result) {
	t.Helper()
	must(t, json.Unmarshal(d.call(t, "POST /v1/verify?name="+url.QueryEscape(name), data), &r))
	return r
}

// results returns the results of a key, of which there must be the given number.
func (d *deployment) results(t *testing.T, key string, want int) []result.Result {
	t.Helper()
	var page struct{ Results []result.Result }
	must(t, json.Unmarshal(d.call(t, "GET /v1/results?source="+url.QueryEscape(key), nil), &page))
	if len(page.Results) != want {
		t.Fatalf("%s has the results %+v, want %d", key, page.Results, want)
	}
	return page.Results
}

// upload puts an object, has it verified, and returns its result.
func (d *deployment) upload(t *testing.T, key string, data []byte) result.Result {
	t.Helper()
	d.deliver(t, notification(d.Put(t, key, data), len(data)))
	return d.results(t, key, 1)[0]
}

// deliver passes messages through the queue to the function, which must fail none of them.
func (d *deployment) deliver(t *testing.T, messages ...string) {
	t.Helper()
	for _, message := range messages {
		_, err := d.queues.SendMessage(t.Context(), &sqs.SendMessageInput{QueueUrl: d.queueURL, MessageBody: &message})
		must(t, err)
	}
	received, err := d.queues.ReceiveMessage(t.Context(), &sqs.ReceiveMessageInput{QueueUrl: d.queueURL, MaxNumberOfMessages: 10, VisibilityTimeout: 3600})
	must(t, err)
	var batch events.SQSEvent
	for _, message := range received.Messages {
		batch.Records = append(batch.Records, events.SQSMessage{EventSource: "aws:sqs", MessageId: *message.MessageId, Body: *message.Body})
	}
	var answer events.SQSEventResponse
	d.invoke(t, batch, &answer)
	if len(batch.Records) != len(messages) || len(answer.BatchItemFailures) > 0 {
		t.Fatalf("of %d messages %d arrived, and these failed: %v", len(messages), len(batch.Records), answer.BatchItemFailures)
	}
}

func notification(u job.Upload, size int) string {
	return fmt.Sprintf(`{"Records":[{"eventVersion":"2.1","eventSource":"aws:s3","eventName":"ObjectCreated:Put",
		"s3":{"bucket":{"name":%q},"object":{"key":%q,"size":%d,"eTag":%q,"versionId":%q}}}]}`,
		awstest.Bucket, strings.ReplaceAll(url.QueryEscape(u.Key), "%2F", "/"), size, u.ETag, u.Version)
}
