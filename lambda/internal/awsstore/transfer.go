package awsstore

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/assay-verify/assay/lambda/internal/job"
)

// maxParts keeps the presigned URLs of an upload within one HTTP response.
const maxParts = 1000

// StartTransfer implements job.Bucket. Each signature covers the key and the Content-Length.
func (b *Bucket) StartTransfer(ctx context.Context, key string, size int64) (string, []job.Part, error) {
	if err := b.Bandwidth.Admit(key, size); err != nil {
		return "", nil, err
	}
	presigner := s3.NewPresignClient(b.client, s3.WithPresignExpires(job.TransferLifetime))
	if size <= b.LargestPut {
		request, err := presigner.PresignPutObject(ctx, &s3.PutObjectInput{Bucket: &b.name, Key: &key, ContentLength: &size})
		if err != nil {
			return "", nil, fmt.Errorf("presign an upload: %w", err)
		}
		return "", []job.Part{{URL: request.URL, Bytes: size}}, nil
	}
	started, err := b.client.CreateMultipartUpload(ctx, &s3.CreateMultipartUploadInput{Bucket: &b.name, Key: &key})
	if err != nil {
		return "", nil, fmt.Errorf("start an upload in parts: %w", err)
	}
	var parts []job.Part
	for offset, partSize := int64(0), max(b.LeastPart, size/maxParts+1); offset < size; offset += partSize {
		length := min(partSize, size-offset)
		request, err := presigner.PresignUploadPart(ctx, &s3.UploadPartInput{
			Bucket: &b.name, Key: &key, UploadId: started.UploadId, PartNumber: new(int32(len(parts) + 1)), ContentLength: &length,
		})
		if err != nil {
			return "", nil, fmt.Errorf("presign a part: %w", err)
		}
		parts = append(parts, job.Part{URL: request.URL, Offset: offset, Bytes: length})
	}
	return *started.UploadId, parts, nil
}

// EndTransfer implements job.Bucket. It asks S3 which parts have arrived, and does not trust the client for that.
func (b *Bucket) EndTransfer(ctx context.Context, key, id string, size int64) (job.Upload, error) {
	if id != "" {
		// Parts that are gone may have been joined by an earlier call.
		if err := b.joinParts(ctx, key, id, size); err != nil && !errors.Is(err, job.ErrGone) {
			return job.Upload{}, err
		}
	}
	head, err := b.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &b.name, Key: &key})
	switch {
	case err != nil && !errors.Is(goneOr(err), job.ErrGone):
		return job.Upload{}, goneOr(err)
	case err != nil || aws.ToInt64(head.ContentLength) != size:
		return job.Upload{}, job.ErrIncomplete
	}
	return NewUpload(key, aws.ToString(head.VersionId), aws.ToString(head.ETag)), nil
}

func (b *Bucket) joinParts(ctx context.Context, key, id string, size int64) error {
	var parts []types.CompletedPart
	for pages := s3.NewListPartsPaginator(b.client, &s3.ListPartsInput{Bucket: &b.name, Key: &key, UploadId: &id}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return goneOr(err)
		}
		for _, part := range page.Parts {
			parts, size = append(parts, types.CompletedPart{PartNumber: part.PartNumber, ETag: part.ETag}), size-aws.ToInt64(part.Size)
		}
	}
	if size != 0 {
		return job.ErrIncomplete
	}
	_, err := b.client.CompleteMultipartUpload(ctx, &s3.CompleteMultipartUploadInput{
		Bucket: &b.name, Key: &key, UploadId: &id, MultipartUpload: &types.CompletedMultipartUpload{Parts: parts},
	})
	if err != nil {
		return goneOr(err)
	}
	return nil
}
