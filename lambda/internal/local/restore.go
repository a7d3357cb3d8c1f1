package local

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	bolt "go.etcd.io/bbolt"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// Restore restores a backup into a folder, which must be new or empty. If the backup is damaged, the folder stays empty.
func Restore(ctx context.Context, source, folder string) (manifest Manifest, _ error) {
	if entries, err := os.ReadDir(folder); len(entries) > 0 {
		return manifest, fmt.Errorf("%s is not empty, and is left as it is; move it away, or restore into another folder with --data", folder)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return manifest, err
	}
	file, err := os.Open(source)
	if err != nil {
		return manifest, err
	}
	defer file.Close()
	// The folder may be a mount point, which cannot be replaced, so the files are unpacked inside it.
	partial := filepath.Join(folder, unfinishedRestore)
	if err := os.MkdirAll(filepath.Join(partial, objectsName, "staged"), 0o700); err != nil {
		return manifest, err
	}
	defer os.RemoveAll(partial)
	if manifest, err = unpack(ctx, file, partial); err != nil {
		return manifest, fmt.Errorf("%s cannot be restored: %w", source, err)
	}
	entries, err := os.ReadDir(partial)
	for _, entry := range entries {
		err = errors.Join(err, os.Rename(filepath.Join(partial, entry.Name()), filepath.Join(folder, entry.Name())))
	}
	return manifest, err
}

// unfinishedRestore exists in a data folder until a restore is complete.
const unfinishedRestore = ".restoring"

func unpack(ctx context.Context, backup io.Reader, folder string) (manifest Manifest, _ error) {
	notWhole := func(err error) error { return fmt.Errorf("it is not a complete backup of assay (%w)", err) }
	content, err := gzip.NewReader(backup)
	if err != nil {
		return manifest, notWhole(err)
	}
	retimed := map[job.Upload]job.Upload{}
	for archive := tar.NewReader(content); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return manifest, notWhole(err)
		}
		if err := cmp.Or(ctx.Err(), unpackFile(folder, header, archive, retimed)); err != nil {
			return manifest, err
		}
	}
	if _, err := io.Copy(io.Discard, content); err != nil { // the checksum comes last
		return manifest, notWhole(err)
	}
	if manifest, err = readJSON[Manifest](filepath.Join(folder, manifestName), backupSchema); errors.Is(err, fs.ErrNotExist) {
		return manifest, notWhole(errors.New("it has no " + manifestName))
	} else if err != nil {
		return manifest, err
	}
	for _, name := range append([]string{manifestName}, withMarkers(manifest.LeftOut)...) {
		if !filepath.IsLocal(name) {
			return manifest, notWhole(fmt.Errorf("it names %q", name))
		}
		if err := os.Remove(filepath.Join(folder, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return manifest, err
		}
	}
	_, keyErr := ownKey(folder)
	if err := cmp.Or(keyErr, checkPresent(filepath.Join(folder, databaseName))); err != nil {
		return manifest, notWhole(errors.New("its key or its database is missing or damaged"))
	}
	return manifest, updateETags(folder, retimed)
}

// withMarkers adds the marker of each watched folder that holds one of the files. Removing the marker too keeps an
// incomplete folder from being verified.
func withMarkers(names []string) []string {
	for _, name := range names {
		for folder := path.Dir(name); strings.HasPrefix(folder, "objects/folders/"); folder = path.Dir(folder) {
			names = append(names, folder+job.FolderMarker)
		}
	}
	return names
}

// unpackFile writes one file. If the disk does not keep an object's time exactly, its ETag changes, and retimed records
// the new one.
func unpackFile(folder string, header *tar.Header, content io.Reader, retimed map[job.Upload]job.Upload) error {
	if header.Typeflag != tar.TypeReg || !filepath.IsLocal(header.Name) {
		return fmt.Errorf("it is not a backup of assay, since it holds %q", header.Name)
	}
	target := filepath.Join(folder, header.Name)
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	if err := cmp.Or(writeSynced(target, content), os.Chtimes(target, header.ModTime, header.ModTime)); err != nil {
		return err
	}
	info, err := os.Stat(target)
	if key, isObject := strings.CutPrefix(header.Name, objectsName+"/"); err == nil && isObject && !info.ModTime().Equal(header.ModTime) {
		retimed[objectOf(key, header.FileInfo()).Upload] = objectOf(key, info).Upload
	}
	return err
}

// updateETags updates the results whose files have new times, so that a job finds its upload and a watched bundle gets
// no second result.
func updateETags(folder string, retimed map[job.Upload]job.Upload) error {
	records, err := OpenRecords(filepath.Join(folder, databaseName))
	if err != nil {
		return err
	}
	all, err := records.List(context.Background(), result.Query{Limit: math.MaxInt})
	return errors.Join(err, records.Update(func(tx *bolt.Tx) (err error) {
		for _, r := range all {
			now, isRetimed := retimed[job.Upload{Key: r.Source, ETag: r.ETag}]
			if isRetimed {
				err = errors.Join(err, tx.Bucket(linksBucket).Put([]byte(now.Identity()), []byte(r.ID)))
			}
			if r.ETag = now.ETag; isRetimed && !r.Final() {
				err = errors.Join(err, put(tx, r))
			}
		}
		return err
	}), records.Close())
}
