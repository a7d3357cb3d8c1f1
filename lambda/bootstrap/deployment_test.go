package main

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/assay-verify/assay/lambda/internal/awstest"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

const (
	template    = "../../template.yaml"
	deadLetters = "arn:aws:sqs:us-east-1:123456789012:dead-letters"
)

// deployment runs the real bootstrap as both functions, and plays the parts that nothing
// local does: API Gateway, S3's notifications, Lambda's polling of the queue, and IAM.
type deployment struct {
	*awstest.Stack
	bootstrap, assay, token string
	routesURL, workerURL    string
	machine                 string
	roles                   []*awstest.Role
	queues                  *sqs.Client
	queueURL, announcedAt   *string
	// gateway is the API's address.
	gateway string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func build(t testing.TB, pkg string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	if output, err := exec.Command("go", "build", "-tags", "lambda.norpc", "-ldflags=-s -w", "-o", program, pkg).CombinedOutput(); err != nil {
		t.Fatalf("build %s: %v\n%s", pkg, err, output)
	}
	return program
}

func deploy(t testing.TB) *deployment {
	d := &deployment{Stack: awstest.Start(t, template), assay: build(t, "../../cmd/assay")}
	d.queues = sqs.NewFromConfig(d.Moto)
	newQueue := func(name string) *string {
		queue, err := d.queues.CreateQueue(t.Context(), &sqs.CreateQueueInput{QueueName: &name})
		must(t, err)
		return queue.QueueUrl
	}
	d.queueURL, d.announcedAt = newQueue("uploads"), newQueue("announced")
	bus := eventbridge.NewFromConfig(d.Moto)
	_, ruleErr := bus.PutRule(t.Context(), &eventbridge.PutRuleInput{Name: aws.String("all"), EventPattern: aws.String(`{"source": ["assay"]}`)})
	_, targetErr := bus.PutTargets(t.Context(), &eventbridge.PutTargetsInput{Rule: aws.String("all"),
		Targets: []types.Target{{Id: aws.String("queue"), Arn: aws.String("arn:aws:sqs:us-east-1:123456789012:announced")}}})
	key, keyErr := kms.NewFromConfig(d.Moto).CreateKey(t.Context(), &kms.CreateKeyInput{KeySpec: "ECC_NIST_P256", KeyUsage: "SIGN_VERIFY"})
	machine, machineErr := sfn.NewFromConfig(d.Moto).CreateStateMachine(t.Context(), &sfn.CreateStateMachineInput{
		Name: aws.String("fan-out"), Definition: aws.String(awstest.MachineOf(t, template)), RoleArn: aws.String("arn:aws:iam::123456789012:role/fan-out")})
	must(t, errors.Join(ruleErr, targetErr, keyErr, machineErr))
	d.machine = *machine.StateMachineArn

	d.bootstrap = build(t, ".")
	env := []string{"ASSAY_BUCKET=" + awstest.Bucket, "ASSAY_TABLE=" + awstest.Table,
		"ASSAY_KEY=" + *key.KeyMetadata.KeyId, "ASSAY_QUEUE=" + *d.queueURL, "ASSAY_DEAD_LETTERS=" + deadLetters,
		"ASSAY_STATE_MACHINE=" + d.machine, fmt.Sprint("ASSAY_FAN_OUT_BYTES=", fanOutBytes)}
	d.roles = []*awstest.Role{awstest.RoleOf(t, template, "Routes"), awstest.RoleOf(t, template, "Worker")}
	d.routesURL, d.workerURL = d.StartFunction(t, d.bootstrap, d.roles[0], env...), d.StartFunction(t, d.bootstrap, d.roles[1], env...)
	d.token = strings.TrimSpace(d.command(t, "token", "add", "tests", "--table", awstest.Table))

	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		status, answer := d.request(t, r.Header.Get("Authorization"), r.Method+" "+r.URL.RequestURI(), body)
		if strings.HasSuffix(r.URL.Path, "/complete") {
			d.poll(t, "", 1)
		}
		w.WriteHeader(status)
		_, _ = w.Write(answer)
	}))
	t.Cleanup(gateway.Close)
	d.gateway = gateway.URL
	return d
}

// command runs assay as an operator would, and gives what it prints.
func (d *deployment) command(t testing.TB, args ...string) string {
	t.Helper()
	cmd := exec.Command(d.assay, args...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = append(d.Env(*d.Moto.BaseEndpoint, *d.Versity.BaseEndpoint), "ASSAY_TOKEN="+d.token, "HOME="+t.TempDir()), &stderr
	printed, _ := cmd.Output()
	if cmd.ProcessState.ExitCode() != 0 || strings.Contains(stderr.String(), "differs") {
		t.Fatalf("assay %q: %v\n%s%s", args, cmd.ProcessState, printed, &stderr)
	}
	return string(printed)
}

func invoke(t testing.TB, function string, event, answer any) {
	t.Helper()
	payload, err := json.Marshal(event)
	must(t, err)
	response, err := http.Post(function, "application/json", bytes.NewReader(payload))
	must(t, err)
	defer response.Body.Close()
	// A function's error comes with status 200, and shows only in its fields.
	decoder := json.NewDecoder(response.Body)
	decoder.DisallowUnknownFields()
	must(t, decoder.Decode(answer))
}

// request returns the status and the body of the answer to a line such as "GET /v1/results".
func (d *deployment) request(t testing.TB, authorization, line string, body []byte) (int, []byte) {
	t.Helper()
	event := events.APIGatewayV2HTTPRequest{Version: "2.0", RouteKey: "$default", IsBase64Encoded: true, Body: base64.StdEncoding.EncodeToString(body)}
	method, target, _ := strings.Cut(line, " ")
	event.RequestContext.HTTP.Method = method
	event.RawPath, event.RawQueryString, _ = strings.Cut(target, "?")
	if authorization != "" {
		event.Headers = map[string]string{"authorization": authorization}
	}
	var answer events.APIGatewayV2HTTPResponse
	invoke(t, d.routesURL, event, &answer)
	decoded, err := base64.StdEncoding.DecodeString(answer.Body)
	must(t, err)
	return answer.StatusCode, decoded
}

func (d *deployment) call(t testing.TB, line string, body []byte) []byte {
	t.Helper()
	status, answer := d.request(t, "Bearer "+d.token, line, body)
	if status >= http.StatusMultipleChoices {
		t.Fatalf("%s: %d %s", line, status, answer)
	}
	return answer
}

func (d *deployment) post(t testing.TB, name string, data []byte) (r result.Result) {
	t.Helper()
	must(t, json.Unmarshal(d.call(t, "POST /v1/verify?name="+url.QueryEscape(name), data), &r))
	return r
}

// results returns the results of a key, of which there must be the given number.
func (d *deployment) results(t testing.TB, key string, want int) []result.Result {
	t.Helper()
	var page struct{ Results []result.Result }
	must(t, json.Unmarshal(d.call(t, "GET /v1/results?source="+url.QueryEscape(key), nil), &page))
	if len(page.Results) != want {
		t.Fatalf("%s has the results %+v, want %d", key, page.Results, want)
	}
	return page.Results
}

// upload puts an object, has it verified, and returns its result.
func (d *deployment) upload(t testing.TB, key string, data []byte) result.Result {
	t.Helper()
	d.deliver(t, notification(d.Put(t, key, data), len(data)))
	return d.results(t, key, 1)[0]
}

// deliver passes messages through the queue to the function, which must fail none of them.
func (d *deployment) deliver(t testing.TB, messages ...string) {
	t.Helper()
	d.send(t, messages...)
	if failed := d.poll(t, "", len(messages)); failed > 0 {
		t.Fatalf("%d messages failed", failed)
	}
}

func (d *deployment) send(t testing.TB, messages ...string) {
	for _, message := range messages {
		_, err := d.queues.SendMessage(t.Context(), &sqs.SendMessageInput{QueueUrl: d.queueURL, MessageBody: &message})
		must(t, err)
	}
}

// poll hands the worker what is on the queue, as coming from an ARN, and counts the messages that it fails.
func (d *deployment) poll(t testing.TB, arn string, want int) int {
	t.Helper()
	received, err := d.queues.ReceiveMessage(t.Context(), &sqs.ReceiveMessageInput{QueueUrl: d.queueURL, MaxNumberOfMessages: 10, VisibilityTimeout: 3600})
	if err != nil || len(received.Messages) != want {
		t.Fatalf("want %d messages, got %+v, %v", want, received, err)
	}
	var batch events.SQSEvent
	for _, message := range received.Messages {
		batch.Records = append(batch.Records, events.SQSMessage{EventSource: "aws:sqs", EventSourceARN: arn, MessageId: *message.MessageId,
			ReceiptHandle: *message.ReceiptHandle, Body: *message.Body})
	}
	var answer events.SQSEventResponse
	invoke(t, d.workerURL, batch, &answer)
	for _, message := range received.Messages {
		_, err := d.queues.DeleteMessage(t.Context(), &sqs.DeleteMessageInput{QueueUrl: d.queueURL, ReceiptHandle: message.ReceiptHandle})
		must(t, err)
	}
	return len(answer.BatchItemFailures)
}

func notification(u job.Upload, size int) string {
	return fmt.Sprintf(`{"Records":[{"eventVersion":"2.1","eventSource":"aws:s3","eventName":"ObjectCreated:Put",
		"s3":{"bucket":{"name":%q},"object":{"key":%q,"size":%d,"eTag":%q,"versionId":%q}}}]}`,
		awstest.Bucket, strings.ReplaceAll(url.QueryEscape(u.Key), "%2F", "/"), size, u.ETag, u.Version)
}
