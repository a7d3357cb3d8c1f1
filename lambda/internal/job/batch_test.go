package job

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
)

// A shakyBucket has one object, and breaks once in the midst of it.
type shakyBucket struct {
	Bucket
	content []byte
	saved   map[string][]byte
	broken  atomic.Bool
}

func (b *shakyBucket) Put(_ context.Context, key string, data []byte) error {
	b.saved[key] = data
	return nil
}

func (b *shakyBucket) Get(_ context.Context, key string) ([]byte, error) { return b.saved[key], nil }

func (b *shakyBucket) ReadRange(_ context.Context, _ Upload, p []byte, off int64) error {
	if off > 0 && b.broken.CompareAndSwap(false, true) {
		return errors.New("the connection broke")
	}
	copy(p, b.content[off:])
	return nil
}

func TestAFailedInvocationKeepsWhatItHashed(t *testing.T) {
	bucket := &shakyBucket{content: bytes.Repeat([]byte("0123456"), 2<<20), saved: map[string][]byte{}}
	var counts []int64
	r := &Runner{Bucket: bucket, FanOut: &FanOut{Bytes: 1 << 30, Count: func(_ context.Context, _ string, n int64) error {
		counts = append(counts, n)
		return nil
	}}}
	saveErr := r.saveWork(t.Context(), batchKey("id", 0), work{Objects: []Object{{Size: int64(len(bucket.content))}}})
	_, firstErr := r.HashBatch(t.Context(), "id", 0)
	isDone, secondErr := r.HashBatch(t.Context(), "id", 0)
	batch, loadErr := r.loadWork(t.Context(), batchKey("id", 0))
	if err := errors.Join(saveErr, secondErr, loadErr); err != nil || firstErr == nil || !isDone {
		t.Fatalf("the first try gave %v, and the second %v and %v", firstErr, isDone, err)
	}
	if want := sha256.Sum256(bucket.content); !bytes.Equal(batch.Objects[0].SHA256, want[:]) || !slices.Equal(counts, []int64{8 << 20, 6 << 20}) {
		t.Errorf("got %x in pieces of %v", batch.Objects[0].SHA256, counts)
	}
}

func TestNoFolderHasMoreBatchesThanAStateHolds(t *testing.T) {
	objects := slices.Repeat([]Object{{Size: 5 << 30}}, 100_000)
	if batches := (&FanOut{Bytes: 32 << 30}).batches(objects, maxBatches); len(batches) > maxBatches || len(slices.Concat(batches...)) != len(objects) {
		t.Errorf("%d batches hold %d objects", len(batches), len(slices.Concat(batches...)))
	}
}
