package local

import (
	"errors"
	"os"
	"testing"
	"testing/fstest"
	"time"
)

func TestListMarksALinkAndGoesOnPastABadFolder(t *testing.T) {
	folder := t.TempDir()
	bucket, err := OpenBucket(folder, nil)
	if err := errors.Join(err, os.Symlink("z", folder+"/folders/link"), os.WriteFile(folder+"/folders/z", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	defer bucket.Close()
	_ = os.Mkdir(folder+"/folders/a\xe9", 0o700) // some file systems take no such name
	objects, err := bucket.List(t.Context(), "folders/", time.Now())
	if err != nil || len(objects) < 2 {
		t.Fatalf("%+v, %v", objects, err)
	}
	for _, object := range objects {
		if object.Irregular != (object.Key != "folders/z") {
			t.Errorf("%+v", object)
		}
	}
}

func TestOpeningDiscardsOnlyAbandonedUploads(t *testing.T) {
	folder := t.TempDir()
	staged := fstest.MapFS{"staged/.partial-1": {}, "staged/expired": {}, "staged/fresh": {}}
	if err := errors.Join(os.CopyFS(folder, staged), os.Chtimes(folder+"/staged/expired", time.Time{}, time.Unix(1, 0))); err != nil {
		t.Fatal(err)
	}
	bucket, err := OpenBucket(folder, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer bucket.Close()
	if left, _ := os.ReadDir(folder + "/staged"); len(left) != 1 || left[0].Name() != "fresh" {
		t.Errorf("left: %v", left)
	}
}
