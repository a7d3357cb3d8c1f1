// Package awsstore keeps uploads and reports in an S3 bucket, and results in a DynamoDB table.
package awsstore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/assay-verify/assay/lambda/internal/job"
)

const (
	reportURLLifetime = 5 * time.Minute
	// bodyAttempts covers a connection that breaks within a body, which the SDK does not retry.
	bodyAttempts = 3
)

// Bucket holds the uploads, and each report as reports/DIGEST.json.
type Bucket struct {
	client *s3.Client
	name   string
}

// NewBucket returns the bucket of that name.
func NewBucket(cfg aws.Config, name string) *Bucket {
	client := s3.NewFromConfig(cfg, func(o *s3.Options) {
		// A range has no checksum, and the SDK would log that for each one.
		o.DisableLogOutputChecksumValidationSkipped = true
	})
	return &Bucket{client: client, name: name}
}

// Size returns the number of bytes of an upload.
func (b *Bucket) Size(ctx context.Context, u job.Upload) (int64, error) {
	version, etag := pin(u)
	head, err := b.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &b.name, Key: &u.Key, VersionId: version, IfMatch: etag})
	if err != nil {
		return 0, uploadError(u, err)
	}
	return aws.ToInt64(head.ContentLength), nil
}

// ReadRange fills p with an upload's bytes from off on.
func (b *Bucket) ReadRange(ctx context.Context, u job.Upload, p []byte, off int64) error {
	version, etag := pin(u)
	span := fmt.Sprintf("bytes=%d-%d", off, off+int64(len(p))-1)
	for attempt := 1; ; attempt++ {
		object, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: &u.Key, VersionId: version, IfMatch: etag, Range: &span})
		if err != nil {
			return uploadError(u, err)
		}
		_, err = io.ReadFull(object.Body, p)
		_ = object.Body.Close() // The read has told all that matters.
		if err == nil {
			return nil
		}
		if attempt == bodyAttempts {
			return uploadError(u, err)
		}
	}
}

// pin returns what ties a request to the upload's bytes: its version or, failing that, its ETag.
func pin(u job.Upload) (version, etag *string) {
	if u.Version != "" {
		return &u.Version, nil
	}
	return nil, aws.String(`"` + u.ETag + `"`)
}

func uploadError(u job.Upload, err error) error {
	var response *awshttp.ResponseError
	if errors.As(err, &response) {
		if status := response.HTTPStatusCode(); status == http.StatusNotFound || status == http.StatusPreconditionFailed {
			err = job.ErrGone
		}
	}
	return fmt.Errorf("read %q: %w", u.Key, err)
}

// PutReport stores a report.
func (b *Bucket) PutReport(ctx context.Context, digest string, report []byte) error {
	_, err := b.client.PutObject(ctx, &s3.PutObjectInput{
		Bucket:      &b.name,
		Key:         reportKey(digest),
		Body:        bytes.NewReader(report),
		ContentType: aws.String("application/json"),
	})
	if err != nil {
		return fmt.Errorf("store report %s: %w", digest, err)
	}
	return nil
}

// GetReport returns a report's bytes.
func (b *Bucket) GetReport(ctx context.Context, digest string) ([]byte, error) {
	object, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: reportKey(digest)})
	if err != nil {
		return nil, fmt.Errorf("open report %s: %w", digest, err)
	}
	report, err := io.ReadAll(object.Body)
	if err := errors.Join(err, object.Body.Close()); err != nil {
		return nil, fmt.Errorf("read report %s: %w", digest, err)
	}
	return report, nil
}

// ReportURL returns a presigned address of a report.
func (b *Bucket) ReportURL(ctx context.Context, digest string) (string, error) {
	presigner := s3.NewPresignClient(b.client, s3.WithPresignExpires(reportURLLifetime))
	request, err := presigner.PresignGetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: reportKey(digest)})
	if err != nil {
		return "", fmt.Errorf("presign report %s: %w", digest, err)
	}
	return request.URL, nil
}

func reportKey(digest string) *string { return aws.String("reports/" + digest + ".json") }
