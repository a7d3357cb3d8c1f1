package awsstore

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/assay-verify/assay/lambda/internal/job"
)

// List implements job.Bucket: of each key it takes the last version, or deletion, that is no later than at.
func (b *Bucket) List(ctx context.Context, prefix string, at time.Time) ([]job.Object, error) {
	// A HEAD tells the time in whole seconds, and a listing may tell more.
	isInTime := func(modified *time.Time) bool { return !modified.Truncate(time.Second).After(at) }
	latest, deleted := map[string]job.Object{}, map[string]time.Time{}
	for pages := s3.NewListObjectVersionsPaginator(b.client, &s3.ListObjectVersionsInput{Bucket: &b.name, Prefix: &prefix}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, fmt.Errorf("list the folder: %w", err)
		}
		// Each key's versions come newest first.
		for _, v := range page.Versions {
			if _, seen := latest[*v.Key]; !seen && isInTime(v.LastModified) {
				latest[*v.Key] = job.Object{Upload: NewUpload(*v.Key, aws.ToString(v.VersionId), aws.ToString(v.ETag)), Size: aws.ToInt64(v.Size), Modified: *v.LastModified}
				if aws.ToBool(v.IsLatest) {
					deleted[*v.Key] = time.Time{}
				}
			}
		}
		for _, marker := range page.DeleteMarkers {
			if _, seen := deleted[*marker.Key]; !seen && isInTime(marker.LastModified) {
				deleted[*marker.Key] = *marker.LastModified
			}
		}
	}
	var objects []job.Object
	for _, key := range slices.Sorted(maps.Keys(latest)) {
		if deleted[key].Before(latest[key].Modified) {
			objects = append(objects, latest[key])
		}
	}
	return objects, nil
}

// NewUpload takes a version and an ETag as S3 spells them.
func NewUpload(key, version, etag string) job.Upload {
	// While versioning is suspended, every write replaces the one version of this name.
	if version == "null" {
		version = ""
	}
	return job.Upload{Key: key, Version: version, ETag: strings.Trim(etag, `"`)}
}
