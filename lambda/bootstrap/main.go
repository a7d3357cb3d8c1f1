// Command bootstrap is the service as an AWS Lambda function. It answers both
// API Gateway and the queue of uploads, and is configured by its environment:
//
//	ASSAY_BUCKET        the bucket of uploads and reports
//	ASSAY_TABLE         the table of results
//	ASSAY_TOKEN_SHA256  the SHA-256 of the bearer token, in hex
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/assay-verify/assay/lambda/internal/api"
	"github.com/assay-verify/assay/lambda/internal/awsevent"
	"github.com/assay-verify/assay/lambda/internal/awsstore"
	"github.com/assay-verify/assay/lambda/internal/job"
)

func main() {
	log := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	handler, err := newHandler(context.Background(), log)
	if err != nil {
		log.Error("cannot start", "error", err)
		os.Exit(1)
	}
	lambda.Start(handler.Handle)
}

func newHandler(ctx context.Context, log *slog.Logger) (*awsevent.Handler, error) {
	bucketName, tableName := os.Getenv("ASSAY_BUCKET"), os.Getenv("ASSAY_TABLE")
	if bucketName == "" || tableName == "" {
		return nil, errors.New("ASSAY_BUCKET and ASSAY_TABLE must name the bucket and the table")
	}
	token, err := api.ParseTokenDigest(os.Getenv("ASSAY_TOKEN_SHA256"))
	if err != nil {
		return nil, fmt.Errorf("ASSAY_TOKEN_SHA256: %w", err)
	}
	cfg, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, fmt.Errorf("configure the AWS SDK: %w", err)
	}
	bucket, table := awsstore.NewBucket(cfg, bucketName), awsstore.NewTable(cfg, tableName)
	runner := &job.Runner{Uploads: bucket, Reports: bucket, Results: table, Log: log}
	service := &api.Service{Token: token, Verifier: runner, Results: table, Reports: bucket, Log: log}
	return &awsevent.Handler{Routes: service.Handler(), Bucket: bucketName, VerifyUpload: runner.VerifyUpload, Log: log}, nil
}
