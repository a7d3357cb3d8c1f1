package awsstore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"
)

// Machine returns a function that starts the state machine at an ARN. An execution is named after its result, so a
// result has only one.
func Machine(cfg aws.Config, arn string) func(ctx context.Context, id string) error {
	client := sfn.NewFromConfig(cfg)
	return func(ctx context.Context, id string) error {
		input, _ := json.Marshal(Job{JobSchema, id}) // strings always encode
		_, err := client.StartExecution(ctx, &sfn.StartExecutionInput{StateMachineArn: &arn, Name: &id, Input: aws.String(string(input))})
		if _, isStarted := errors.AsType[*types.ExecutionAlreadyExists](err); err != nil && !isStarted {
			return fmt.Errorf("start the state machine for %s: %w", id, err)
		}
		return nil
	}
}
