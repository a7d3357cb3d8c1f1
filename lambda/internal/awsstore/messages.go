package awsstore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/assay-verify/assay/lambda/internal/result"
)

// JobSchema names the format of a [Job].
const JobSchema = "assay.job/v1"

// Job is the message that asks for a result's bundle to be verified.
type Job struct {
	Schema string `json:"schema"`
	Result string `json:"result"`
}

// Queue returns a function that puts a job on the queue at a URL.
func Queue(cfg aws.Config, url string) func(ctx context.Context, id string) error {
	client := sqs.NewFromConfig(cfg)
	return func(ctx context.Context, id string) error {
		body, _ := json.Marshal(Job{JobSchema, id}) // strings always encode
		if _, err := client.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: &url, MessageBody: aws.String(string(body))}); err != nil {
			return fmt.Errorf("queue the job of %s: %w", id, err)
		}
		return nil
	}
}

// Redelivery returns a function that makes a message of the queue at a URL reappear after a delay.
func Redelivery(cfg aws.Config, url string) func(ctx context.Context, handle string, delay time.Duration) error {
	client := sqs.NewFromConfig(cfg)
	return func(ctx context.Context, handle string, delay time.Duration) error {
		_, err := client.ChangeMessageVisibility(ctx, &sqs.ChangeMessageVisibilityInput{QueueUrl: &url, ReceiptHandle: &handle, VisibilityTimeout: int32(delay.Seconds())})
		return err
	}
}

// Bus returns a function that announces a result on the account's default event bus.
func Bus(cfg aws.Config) func(context.Context, result.Result) error {
	client := eventbridge.NewFromConfig(cfg)
	return func(ctx context.Context, r result.Result) error {
		detail, err := json.Marshal(r)
		if err != nil {
			return err
		}
		put, err := client.PutEvents(ctx, &eventbridge.PutEventsInput{Entries: []types.PutEventsRequestEntry{
			{Source: aws.String("assay"), DetailType: aws.String("Verification finished"), Detail: aws.String(string(detail))},
		}})
		if err == nil && put.FailedEntryCount > 0 { // the call succeeds even so
			err = errors.New(aws.ToString(put.Entries[0].ErrorMessage))
		}
		if err != nil {
			return fmt.Errorf("announce %s: %w", r.ID, err)
		}
		return nil
	}
}
