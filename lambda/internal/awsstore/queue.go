package awsstore

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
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
