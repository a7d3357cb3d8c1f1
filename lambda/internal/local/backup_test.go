package local

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

func (f testFolder) beginWatched(t *testing.T) string {
	const key = "bundles/a.txt"
	t.Helper()
	objects, err := f.Bucket.List(t.Context(), key, time.Now())
	succeed(t, err)
	id, err := f.jobs.Begin(t.Context(), objects[0].Upload)
	succeed(t, err)
	return id
}

func TestRestoredWorkGoesOn(t *testing.T) {
	f, file := openTestFolder(t, t.TempDir()), filepath.Join(t.TempDir(), "backup.tar.gz")
	waiting, running, done := f.upload(t, result.Waiting), f.upload(t, result.Running), f.upload(t, result.Done)
	for _, key := range []string{"bundles/a.txt", "folders/linked/a", "folders/linked/_SUCCESS"} {
		succeed(t, f.Bucket.Put(t.Context(), key, []byte("text")))
	}
	hasLink := os.Symlink("a", filepath.Join(f.path, "objects/folders/linked/b")) == nil
	watched := f.beginWatched(t)
	manifest, err := Backup(t.Context(), f.path, file)
	info, statErr := os.Stat(file)
	succeed(t, err, statErr)
	if manifest.Results != 4 || manifest.Unfinished != 3 || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("%+v, %v", manifest, info.Mode())
	}
	_, err = Backup(t.Context(), f.path, file)
	failsWith(t, err, "exists already")
	_, err = Restore(t.Context(), file, f.path)
	failsWith(t, err, "not empty")

	for _, isCoarse := range []bool{false, true} {
		folder := t.TempDir()
		_, err := Restore(t.Context(), file, folder)
		succeed(t, err)
		if isCoarse {
			succeed(t, updateETags(folder, roundTimes(t, folder, "bundles/a.txt", running.Source)))
		}
		restored := openTestFolder(t, folder)
		_, err = restored.jobs.CompleteUpload(t.Context(), waiting)
		succeed(t, err)
		for _, id := range []string{waiting.ID, running.ID, restored.beginWatched(t)} {
			succeed(t, restored.jobs.Resume(t.Context(), id))
		}
		all := restored.all(t)
		if len(all) != 4 || all[0].ID != watched || slices.ContainsFunc(all, func(r result.Result) bool { return r.State != result.Done || !hasDocuments(folder, r) }) {
			t.Errorf("%+v", all)
		}
		if exists(filepath.Join(folder, objectsName, done.Source)) || hasLink && exists(filepath.Join(folder, "objects/folders/linked/_SUCCESS")) {
			t.Error("a verified upload, or the marker of a part of a folder, was restored")
		}
	}

	whole, err := os.ReadFile(file)
	succeed(t, err)
	changed := slices.Clone(whole)
	changed[len(changed)/2]++
	for _, broken := range [][]byte{nil, whole[:len(whole)/2], whole[:len(whole)-1], changed} {
		folder := t.TempDir()
		succeed(t, os.WriteFile(file, broken, 0o600))
		_, err := Restore(t.Context(), file, folder)
		failsWith(t, err, file)
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("a damaged backup left %v", left)
		}
	}
}

// roundTimes does to some objects what a disk that keeps only seconds does.
func roundTimes(t *testing.T, folder string, keys ...string) map[job.Upload]job.Upload {
	retimed := map[job.Upload]job.Upload{}
	for _, key := range keys {
		path := filepath.Join(folder, objectsName, key)
		before, err := os.Stat(path)
		succeed(t, err)
		succeed(t, os.Chtimes(path, time.Time{}, before.ModTime().Truncate(time.Second)))
		after, err := os.Stat(path)
		succeed(t, err)
		retimed[objectOf(key, before).Upload] = objectOf(key, after).Upload
	}
	return retimed
}

func TestARepairedWatchedBundleKeepsItsResult(t *testing.T) {
	f := openTestFolder(t, t.TempDir())
	succeed(t, f.Bucket.Put(t.Context(), "bundles/a.txt", []byte("text")))
	id, path := f.beginWatched(t), filepath.Join(f.path, databaseName)
	succeed(t, f.jobs.Resume(t.Context(), id), f.Close())
	data, err := os.ReadFile(path)
	clear(data[:100])
	succeed(t, err, os.WriteFile(path, data, 0o600))
	_, err = Repair(f.path, false)
	if f = openTestFolder(t, f.path); err != nil || f.beginWatched(t) != id || f.all(t)[0].State != result.Done {
		t.Errorf("%+v, %v", f.all(t), err)
	}
}
