package local

import (
	"archive/tar"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

const (
	backupSchema = "assay.backup/v1"
	manifestName = "backup.json"
)

// Manifest says what a backup holds. A backup is a gzipped tar of the data folder, with the manifest as its last file.
type Manifest struct {
	Schema  string    `json:"schema"`
	Created time.Time `json:"created"`
	Results int       `json:"results"`
	// Unfinished counts the results that were not final, and Incomplete those whose report or receipt was lost before the backup.
	Unfinished int `json:"unfinished"`
	Incomplete int `json:"incomplete"`
	// LeftOut names the files that are not restored: links, and those that changed while they were copied.
	LeftOut []string `json:"left_out,omitempty"`
}

// Backup writes a folder, whose service may be running, to a new file that only its owner can read.
func Backup(ctx context.Context, folder, target string) (Manifest, error) {
	if err := checkHasServed(folder); err != nil {
		return Manifest{}, err
	}
	if exists(target) {
		return Manifest{}, errors.New(target + " exists already, and was not changed; give the backup another name")
	}
	if _, err := ownKey(folder); err != nil {
		return Manifest{}, err
	}
	b := &backup{ctx: ctx, folder: folder, Manifest: Manifest{Schema: backupSchema, Created: time.Now().UTC().Truncate(time.Second)}}
	err := replaceFile(target, func(partial string) error {
		file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return fmt.Errorf("%s cannot be written: %w", target, errors.Unwrap(err))
		}
		compressed, _ := gzip.NewWriterLevel(file, gzip.BestSpeed) // the level is valid
		b.archive = tar.NewWriter(compressed)
		if err := b.addAll(partial + ".db"); err != nil {
			return errors.Join(err, file.Close())
		}
		return errors.Join(b.archive.Close(), compressed.Close(), file.Sync(), file.Close())
	})
	return b.Manifest, err
}

type backup struct {
	Manifest
	ctx     context.Context
	folder  string
	archive *tar.Writer
}

// addAll copies the database first. A report or a receipt is stored before a record names it, so the backup has all that
// its records name.
func (b *backup) addAll(snapshot string) error {
	unlock, err := lockAsBackup(b.folder, cleanLock)
	if err != nil {
		return err
	}
	defer unlock()
	defer os.Remove(snapshot)
	var names []string
	if err = snapshotDatabase(b.folder, snapshot); err == nil {
		err = eachStored(snapshot, func(r result.Result) {
			if b.Results++; !hasDocuments(b.folder, r) {
				b.Incomplete++
			}
			if r.Final() {
				return
			}
			if b.Unfinished++; strings.HasPrefix(r.Source, "uploads/") && fs.ValidPath(r.Source) {
				names = append(names, "objects/"+staged(r.Source), "objects/"+r.Source) // in the order in which an upload moves
			}
		})
	}
	if err != nil {
		return explainDamage(filepath.Join(b.folder, databaseName), err)
	}
	if err := b.addFile(databaseName, snapshot); err != nil {
		return err
	}
	// A folder's marker is copied only if it existed before the folder was listed. Otherwise the copy could lack files
	// and still look complete.
	marked := map[string]bool{}
	if err := b.walk("objects/folders", func(name string) error { marked[name] = true; return nil }); err != nil {
		return err
	}
	for _, tree := range append(names, keyName, publicKeyName, retiredName, "tokens", "published", "objects/reports", "objects/receipts", "objects/bundles", "objects/folders") {
		if err := b.walk(tree, func(name string) error {
			isLateMarker := tree == "objects/folders" && strings.HasSuffix(name, job.FolderMarker) && !marked[name]
			isOwn := name != tree && tree != "objects/folders" && tree != "objects/bundles"
			if isLateMarker || isOwn && isPartial(path.Base(name)) {
				return nil
			}
			return b.addFile(name, filepath.Join(b.folder, name))
		}); err != nil {
			return err
		}
	}
	manifest, _ := json.Marshal(b.Manifest) // strings and integers always encode
	if err := b.archive.WriteHeader(&tar.Header{Name: manifestName, Size: int64(len(manifest)), Mode: 0o600, ModTime: b.Created}); err != nil {
		return err
	}
	_, err = b.archive.Write(manifest)
	return err
}

// snapshotDatabase copies the database as it stands between two writes.
func snapshotDatabase(folder, target string) error {
	source := filepath.Join(folder, databaseName)
	if err := checkPresent(source); err != nil {
		return err
	}
	unlock, err := lockAsBackup(folder, writeLock)
	if err != nil {
		return err
	}
	defer unlock()
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	headers := func() []byte {
		data := make([]byte, 2*os.Getpagesize())
		_, _ = file.ReadAt(data, 0) // the copy will report any read error
		return data
	}
	// Version 0.1.0 does not take the lock, but each of its writes changes a header.
	for range 20 {
		before := headers()
		if err := writeSynced(target, io.NewSectionReader(file, 0, 1<<62)); err != nil || bytes.Equal(before, headers()) {
			return err
		}
	}
	return errors.New("it kept changing while it was copied; try again")
}

// walk visits the files under a name in the folder, or the file of that name.
func (b *backup) walk(name string, visit func(name string) error) error {
	if err := b.ctx.Err(); err != nil {
		return errors.New("the backup was interrupted, and nothing was written")
	}
	if info, err := os.Stat(filepath.Join(b.folder, name)); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	} else if !info.IsDir() {
		return visit(name)
	}
	entries, err := os.ReadDir(filepath.Join(b.folder, name))
	for _, entry := range entries {
		if inner := name + "/" + entry.Name(); !entry.IsDir() && !entry.Type().IsRegular() && strings.HasPrefix(name, objectsName) {
			b.leaveOut(inner)
		} else if err := b.walk(inner, visit); err != nil {
			return err
		}
	}
	return err
}

func (b *backup) leaveOut(name string) {
	if !slices.Contains(b.LeftOut, name) {
		b.LeftOut = append(b.LeftOut, name)
	}
}

func (b *backup) addFile(name, source string) error {
	file, err := os.Open(source)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	before, err := file.Stat()
	if err != nil {
		return err
	}
	// PAX keeps the time to the nanosecond, which is part of a file's ETag.
	if err := b.archive.WriteHeader(&tar.Header{Name: name, Size: before.Size(), Mode: 0o600, ModTime: before.ModTime(), Format: tar.FormatPAX}); err != nil {
		return err
	}
	if _, err := io.CopyN(b.archive, io.MultiReader(file, zeros{}), before.Size()); err != nil {
		return err
	}
	after, err := file.Stat()
	if err == nil && objectOf(name, after).ETag != objectOf(name, before).ETag {
		b.leaveOut(name)
	}
	return err
}

// zeros fills the entry of a file that shrank while it was copied.
type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
