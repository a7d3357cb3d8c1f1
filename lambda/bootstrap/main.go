// Command bootstrap is the service as an AWS Lambda function. It answers API
// Gateway, the queues, the schedule and the state machine, and is configured by its environment:
//
//	ASSAY_BUCKET        the bucket of uploads, reports, receipts and the policy
//	ASSAY_TABLE         the table of results and tokens
//	ASSAY_KEY           the KMS key that signs receipts
//	ASSAY_QUEUE         the URL of the queue of jobs
//	ASSAY_DEAD_LETTERS  the ARN of its dead-letter queue
//	ASSAY_BANDWIDTH     what a function can read, in Mbit/s; 625 if it is not set
//
// The routes also have ASSAY_PAGE_URL, for the links to published results.
//
// The worker and the steps also have:
//
//	ASSAY_STATE_MACHINE  the ARN of the state machine for large bundles
//	ASSAY_FAN_OUT_BYTES  the size past which a bundle goes there; 0 derives it from the bandwidth
package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strconv"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/assay-verify/assay/lambda/internal/access"
	"github.com/assay-verify/assay/lambda/internal/api"
	"github.com/assay-verify/assay/lambda/internal/awsevent"
	"github.com/assay-verify/assay/lambda/internal/awsstore"
	"github.com/assay-verify/assay/lambda/internal/dynamo"
	"github.com/assay-verify/assay/lambda/internal/isolate"
	"github.com/assay-verify/assay/lambda/internal/job"
)

func main() {
	isolate.RunIfWorker()
	log := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	handler, err := newHandler(context.Background(), log)
	if err != nil {
		log.Error("cannot start", "error", err)
		os.Exit(1)
	}
	lambda.Start(handler.Handle)
}

func newHandler(ctx context.Context, log *slog.Logger) (*awsevent.Handler, error) {
	for _, name := range []string{"ASSAY_BUCKET", "ASSAY_TABLE", "ASSAY_KEY", "ASSAY_QUEUE", "ASSAY_DEAD_LETTERS"} {
		if os.Getenv(name) == "" {
			return nil, fmt.Errorf("%s is not set", name)
		}
	}
	cfg, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, fmt.Errorf("configure the AWS SDK: %w", err)
	}
	bucket, table := awsstore.NewBucket(cfg, os.Getenv("ASSAY_BUCKET")), dynamo.NewTable(cfg, os.Getenv("ASSAY_TABLE"))
	bandwidth, err := number("ASSAY_BANDWIDTH")
	if err != nil {
		return nil, err
	}
	bucket.Bandwidth = cmp.Or(job.Bandwidth(bandwidth), job.DefaultBandwidth)
	jobs := &job.Runner{
		Bucket: bucket, Records: table, Policy: bucket.Policy, Log: log, Workers: newWorkers(),
		Key: awsstore.Key(cfg, os.Getenv("ASSAY_KEY")), Enqueue: awsstore.Queue(cfg, os.Getenv("ASSAY_QUEUE")), Announce: awsstore.Bus(cfg),
	}
	if machine := os.Getenv("ASSAY_STATE_MACHINE"); machine != "" {
		chosen, err := number("ASSAY_FAN_OUT_BYTES")
		if err != nil {
			return nil, err
		}
		jobs.FanOut = &job.FanOut{Bandwidth: bucket.Bandwidth, Bytes: bucket.Bandwidth.FanOutBytes(chosen), Start: awsstore.Machine(cfg, machine), Count: table.Count}
	}
	service := &api.Service{Jobs: jobs, Publications: table, PageURL: os.Getenv("ASSAY_PAGE_URL"),
		Admit: func(ctx context.Context, token string) (string, error) { return access.Admit(ctx, table, token) }}
	return &awsevent.Handler{Routes: service.Handler(), Jobs: jobs, Bucket: os.Getenv("ASSAY_BUCKET"), DeadLetters: os.Getenv("ASSAY_DEAD_LETTERS"),
		Redeliver: awsstore.Redelivery(cfg, os.Getenv("ASSAY_QUEUE"))}, nil
}

// number returns 0 for a variable that is not set.
func number(name string) (int64, error) {
	value, err := strconv.ParseInt(cmp.Or(os.Getenv(name), "0"), 10, 64)
	if err != nil || value < 0 {
		return 0, fmt.Errorf("%s is %q, and must be a whole number of 0 or more", name, os.Getenv(name))
	}
	return value, nil
}
