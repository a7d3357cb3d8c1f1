package awsstore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/assay-verify/assay/lambda/internal/result"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"
)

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
