package job

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/result"
)

func uploadOf(record result.Result) Upload { return Upload{record.Source, record.Version, record.ETag} }

func folderOf(marker Upload) string { return strings.TrimSuffix(marker.Key, FolderMarker) + "/" }

// objectsOf returns the upload itself or, for a marker, the objects of its folder. The folder is listed as it was when
// the marker arrived, so that a retry or a late event sees the same files.
func (r *Runner) objectsOf(ctx context.Context, u Upload) ([]Object, error) {
	upload, err := r.Bucket.Stat(ctx, u)
	objects := []Object{upload}
	if err == nil && !upload.Irregular && isFolderMarker(u.Key) {
		objects, err = r.Bucket.List(ctx, folderOf(u), upload.Modified)
		objects = slices.DeleteFunc(objects, func(o Object) bool { return o.Key == u.Key || o.Size == 0 && strings.HasSuffix(o.Key, "/") })
	}
	if err != nil {
		return nil, err
	}
	if r.FanOut != nil {
		if err := r.FanOut.Bandwidth.Admit(u.Key, upload.Size); err != nil {
			return nil, &core.Refusal{Path: u.Key, Reason: err.Error(), IsPastLimit: true}
		}
	}
	for _, object := range objects {
		if object.Irregular {
			return nil, &core.Refusal{Path: object.Key, Reason: "it is a link, a special file, or a folder that cannot be listed; send the bundle with assay submit"}
		}
		if isFolderMarker(u.Key) && !fs.ValidPath(strings.TrimPrefix(object.Key, folderOf(u))) {
			return nil, &core.Refusal{Path: object.Key, Reason: "its key is not a valid file path, such as one with an empty, . or .. part; remove or rename the object, and upload the folder's _SUCCESS again"}
		}
	}
	return objects, nil
}
