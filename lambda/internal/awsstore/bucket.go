// Package awsstore gives the service an S3 bucket, a KMS key, an SQS queue, a state machine and an EventBridge bus.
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
	linkLifetime = 5 * time.Minute
	// bodyAttempts covers a connection that breaks within a body, which the SDK does not retry.
	bodyAttempts = 3
)

// Bucket implements job.Bucket.
type Bucket struct {
	client *s3.Client
	name   string
	// LargestPut is the size above which an upload is sent in parts, and LeastPart is the smallest size of a part.
	LargestPut, LeastPart int64
	// Bandwidth decides which uploads could never be verified.
	Bandwidth job.Bandwidth
}

// NewBucket returns the bucket of that name.
func NewBucket(cfg aws.Config, name string) *Bucket {
	client := s3.NewFromConfig(cfg, func(o *s3.Options) {
		// A range has no checksum, and the SDK would log that for each one.
		o.DisableLogOutputChecksumValidationSkipped = true
	})
	return &Bucket{client: client, name: name, LargestPut: 5e9, LeastPart: 512 << 20, Bandwidth: job.DefaultBandwidth}
}

// Stat implements job.Bucket.
func (b *Bucket) Stat(ctx context.Context, u job.Upload) (job.Object, error) {
	version, etag := versionOrETag(u)
	head, err := b.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &b.name, Key: &u.Key, VersionId: version, IfMatch: etag})
	if err != nil {
		return job.Object{}, goneOr(err)
	}
	return job.Object{Upload: u, Size: aws.ToInt64(head.ContentLength), Modified: aws.ToTime(head.LastModified)}, nil
}

// ReadRange fills p with an upload's bytes from off on.
func (b *Bucket) ReadRange(ctx context.Context, u job.Upload, p []byte, off int64) error {
	version, etag := versionOrETag(u)
	span := fmt.Sprintf("bytes=%d-%d", off, off+int64(len(p))-1)
	for attempt := 1; ; attempt++ {
		object, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: &u.Key, VersionId: version, IfMatch: etag, Range: &span})
		if err != nil {
			return goneOr(err)
		}
		_, err = io.ReadFull(object.Body, p)
		_ = object.Body.Close() // the read has reported any error
		if err == nil {
			return nil
		}
		if attempt == bodyAttempts {
			return goneOr(err)
		}
	}
}

// versionOrETag returns what makes a request read exactly the upload's bytes: its version or, without one, its ETag.
func versionOrETag(u job.Upload) (version, etag *string) {
	if u.Version != "" {
		return &u.Version, nil
	}
	return nil, aws.String(`"` + u.ETag + `"`)
}

// goneOr returns job.ErrGone if the object is missing or was replaced, and otherwise wraps the error.
func goneOr(err error) error {
	var response *awshttp.ResponseError
	if errors.As(err, &response) {
		if status := response.HTTPStatusCode(); status == http.StatusNotFound || status == http.StatusPreconditionFailed {
			return job.ErrGone
		}
	}
	return fmt.Errorf("read from the bucket: %w", err)
}

// Put implements job.Bucket.
func (b *Bucket) Put(ctx context.Context, key string, data []byte) error {
	_, err := b.client.PutObject(ctx, &s3.PutObjectInput{Bucket: &b.name, Key: &key, Body: bytes.NewReader(data), ContentType: aws.String("application/json")})
	if err != nil {
		return fmt.Errorf("store %s: %w", key, err)
	}
	return nil
}

// Get implements job.Bucket.
func (b *Bucket) Get(ctx context.Context, key string) ([]byte, error) {
	object, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: &key})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, goneOr(err))
	}
	data, err := io.ReadAll(object.Body)
	return data, errors.Join(err, object.Body.Close())
}

// Link implements job.Bucket.
func (b *Bucket) Link(ctx context.Context, key string) (string, error) {
	request, err := s3.NewPresignClient(b.client, s3.WithPresignExpires(linkLifetime)).PresignGetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: &key})
	if err != nil {
		return "", fmt.Errorf("presign %s: %w", key, err)
	}
	return request.URL, nil
}
