package local

import (
	"context"
	"fmt"
	"maps"
	"sync/atomic"
	"time"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

const (
	// spareRoom is disk space that uploads may not use, so that results can still be recorded.
	spareRoom = 64 << 20
	// largestUpload is what 1 Gbit/s carries in the lifetime of an address.
	largestUpload = 125e6 * int64(job.TransferLifetime/time.Second)
)

// An awaited upload has been started and not yet completed. Disk space is reserved for its bytes that have not arrived.
type awaited struct {
	size      int64
	announced time.Time
	// isStaged and puts are guarded by the bucket's mutex. puts counts the PUTs in progress.
	isStaged bool
	puts     int
	arriving atomic.Int64
}

// Write counts the bytes of the PUTs that are under way.
func (a *awaited) Write(p []byte) (int, error) {
	a.arriving.Add(int64(len(p)))
	return len(p), nil
}

func (a *awaited) roomHeld(now time.Time) int64 {
	if a.puts == 0 && (a.isStaged || now.Sub(a.announced) > job.TransferLifetime) {
		return 0
	}
	return max(a.size-a.arriving.Load(), 0)
}

// await reserves disk space for an upload, or says why it cannot.
func (b *Bucket) await(key string, size int64) error {
	if size > largestUpload {
		return job.TooLarge(fmt.Sprintf("it has %d bytes, and no more than %d can arrive in the %.0f hours that an upload has; split it, or run assay verify on your own machine",
			size, largestUpload, job.TransferLifetime.Hours()))
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	free, total, err := b.space(b.root.Name())
	if err != nil {
		return fmt.Errorf("measure the free disk space: %w", err)
	}
	var held int64
	now := time.Now()
	for _, other := range b.awaited {
		held += other.roomHeld(now)
	}
	switch room := max(free-spareRoom-held, 0); {
	case total == 0: // some network file systems do not tell
	case size > total-spareRoom:
		return job.TooLarge(fmt.Sprintf("it has %d bytes, which is more than the service's disk holds; split it, or run assay verify on your own machine", size))
	case size > room:
		return job.NoRoom(fmt.Sprintf("it has %d bytes, and the service's disk has room for %d, with %d held for uploads that are waiting; ask the service's operator to free some space", size, room, held))
	}
	b.awaited[key] = &awaited{size: size, announced: now}
	return nil
}

func (b *Bucket) forgetExpired(now time.Time) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	maps.DeleteFunc(b.awaited, func(_ string, a *awaited) bool { return now.Sub(a.announced) > job.UploadLifetime })
}

// awaitAgain reserves space again for the uploads that were started before this process was.
func (f *Folder) awaitAgain() error {
	return (&job.Runner{Records: f.Records}).EachUnfinished(context.Background(), result.Waiting, func(r result.Result) error {
		if _, err := f.Bucket.root.Stat(r.Source); err != nil { // the file is there if a crash came between EndTransfer and the record's update
			_, err := f.Bucket.root.Stat(staged(r.Source))
			f.Bucket.awaited[r.Source] = &awaited{size: r.Bytes, announced: r.Created, isStaged: err == nil}
		}
		return nil
	})
}
