package awsstore

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/assay-verify/assay/lambda/internal/job"
)

// List implements job.Bucket. For each key it takes the last version or deletion that is no later than at.
func (b *Bucket) List(ctx context.Context, prefix string, at time.Time) ([]job.Object, error) {
	// HEAD gives times in whole seconds, while a listing may be more precise.
	isInTime := func(modified *time.Time) bool { return !modified.Truncate(time.Second).After(at) }
	latest, deleted := map[string]job.Object{}, map[string]time.Time{}
	// XML cannot carry every character of a key. The SDK's paginator would send the marker back still encoded.
	input := &s3.ListObjectVersionsInput{Bucket: &b.name, Prefix: &prefix, EncodingType: types.EncodingTypeUrl}
	for hasMore := true; hasMore; {
		page, err := b.client.ListObjectVersions(ctx, input)
		if err == nil {
			err = decodeKeys(page)
		}
		if err != nil {
			return nil, fmt.Errorf("list the folder: %w", err)
		}
		hasMore, input.KeyMarker, input.VersionIdMarker = aws.ToBool(page.IsTruncated), page.NextKeyMarker, page.NextVersionIdMarker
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

// decodeKeys decodes a page's keys in place, if it says that they are encoded: some servers ignore the request for that.
func decodeKeys(page *s3.ListObjectVersionsOutput) error {
	if page.EncodingType != types.EncodingTypeUrl {
		return nil
	}
	keys := []*string{page.NextKeyMarker}
	for _, version := range page.Versions {
		keys = append(keys, version.Key)
	}
	for _, marker := range page.DeleteMarkers {
		keys = append(keys, marker.Key)
	}
	for _, key := range keys {
		if key == nil {
			continue
		}
		decoded, err := url.QueryUnescape(*key)
		if err != nil {
			return err
		}
		*key = decoded
	}
	return nil
}

// NewUpload takes a version and an ETag as S3 spells them.
func NewUpload(key, version, etag string) job.Upload {
	// While versioning is suspended, every write replaces the one version of this name.
	if version == "null" {
		version = ""
	}
	return job.Upload{Key: key, Version: version, ETag: strings.Trim(etag, `"`)}
}
