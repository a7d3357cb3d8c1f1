package local

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/assay-verify/assay/lambda/internal/job"
)

// Bucket implements job.Bucket on a folder. It keeps no old versions: a file's size and time are its ETag.
type Bucket struct {
	root *os.Root
	// secret signs the addresses of uploads.
	secret []byte
	opened time.Time
	log    *slog.Logger
	space  func(folder string) (free, total int64, err error)
	// mutex guards awaited, and makes each move into or out of staged/ atomic.
	mutex   sync.Mutex
	awaited map[string]*awaited
}

// OpenBucket opens or creates a folder.
func OpenBucket(folder string, secret []byte) (*Bucket, error) {
	for _, inner := range []string{"bundles", "folders", "staged"} {
		if err := os.MkdirAll(filepath.Join(folder, inner), 0o700); err != nil {
			return nil, err
		}
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	// A file's time may lag behind the clock, and a PUT that starts right away must not look older than this process.
	opened := time.Now().Add(-2 * time.Second)
	return &Bucket{root: root, secret: secret, opened: opened, log: slog.New(slog.DiscardHandler), space: diskSpace, awaited: map[string]*awaited{}}, nil
}

// Close releases the folder.
func (b *Bucket) Close() error { return b.root.Close() }

func objectOf(key string, info fs.FileInfo) job.Object {
	return job.Object{Upload: job.Upload{Key: key, ETag: fmt.Sprintf("%x-%x", info.Size(), info.ModTime().UnixNano())}, Size: info.Size(), Modified: info.ModTime(),
		Irregular: !info.Mode().IsRegular()}
}

// goneOr returns job.ErrGone for a missing file. From other errors it removes the file's name, since they are logged.
func goneOr(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return job.ErrGone
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Stat implements job.Bucket.
func (b *Bucket) Stat(_ context.Context, u job.Upload) (job.Object, error) {
	info, err := b.root.Lstat(u.Key)
	if err != nil {
		return job.Object{}, goneOr(err)
	}
	if object := objectOf(u.Key, info); object.Upload == u {
		return object, nil
	}
	return job.Object{}, job.ErrGone
}

// ReadRange implements job.Bucket.
func (b *Bucket) ReadRange(ctx context.Context, u job.Upload, p []byte, off int64) error {
	file, err := b.root.Open(u.Key)
	if err != nil {
		return goneOr(err)
	}
	defer file.Close()
	_, readErr := file.ReadAt(p, off)
	_, err = b.Stat(ctx, u) // afterwards, so that a write during the read shows too
	return cmp.Or(err, goneOr(readErr))
}

// List implements job.Bucket. A folder keeps no versions, so it returns the current files.
func (b *Bucket) List(_ context.Context, prefix string, _ time.Time) (objects []job.Object, err error) {
	err = fs.WalkDir(b.root.FS(), path.Clean(prefix), func(key string, entry fs.DirEntry, err error) error {
		if entry == nil || err == nil && entry.IsDir() {
			return err
		}
		// A folder that cannot be listed becomes an irregular object, so that only its own bundle is refused.
		info, err := entry.Info()
		if err == nil {
			objects = append(objects, objectOf(key, info))
		} else if errors.Is(err, fs.ErrNotExist) && strings.HasPrefix(key, "staged/") { // it was completed meanwhile
			return nil
		}
		return err
	})
	return objects, goneOr(err)
}

// Put implements job.Bucket.
func (b *Bucket) Put(_ context.Context, key string, data []byte) error {
	return b.write(key, bytes.NewReader(data), int64(len(data)), b.root.Rename)
}

// write creates a file atomically and durably. move renames it into place.
func (b *Bucket) write(key string, content io.Reader, size int64, move func(partial, key string) error) error {
	partial := path.Join(path.Dir(key), partialPrefix+rand.Text())
	if err := b.root.MkdirAll(path.Dir(key), 0o700); err != nil {
		return err
	}
	file, err := b.root.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.CopyN(file, content, size)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = move(partial, key)
	}
	if err != nil {
		_ = b.root.Remove(partial) // the next cleaning tries again
	}
	return err
}

// Get implements job.Bucket.
func (b *Bucket) Get(_ context.Context, key string) ([]byte, error) {
	data, err := b.root.ReadFile(key)
	return data, goneOr(err)
}

// Link implements job.Bucket.
func (b *Bucket) Link(context.Context, string) (string, error) { return "", nil }
