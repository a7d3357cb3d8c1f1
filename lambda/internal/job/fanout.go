package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/assay-verify/assay/lambda/internal/result"
)

// FanOut has a state machine verify the bundles that one job has no time for. Its steps are
// [Runner.Plan], [Runner.HashBatch] for each batch until it is done, and [Runner.Judge].
//
// Only hashing is spread out. The core is then given those digests as by any
// host, so the report is the one that a single job would have made.
type FanOut struct {
	// Bytes is the most that one invocation is asked to hash.
	Bytes int64
	// Start starts the machine for a result. A second call starts no second one.
	Start func(ctx context.Context, id string) error
	// Count adds to a running result's progress.
	Count func(ctx context.Context, id string, hashed int64) error
}

const (
	workSchema = "assay.work/v1"
	// mostBatches keeps the Map's input and output under the 256 KiB of a state.
	mostBatches = 2000
	// timeToSave is kept back from an invocation, to save how far it has hashed.
	timeToSave = 20 * time.Second
)

var errFannedOut = errors.New("the state machine has the bundle")

// work is what is stored between steps: the whole plan, or one batch of it.
type work struct {
	Schema  string   `json:"schema"`
	Objects []Object `json:"objects"`
	Batches int      `json:"batches,omitempty"`
	// Done counts a batch's objects that need no more hashing. Of the next, State is the hash of the first Offset bytes.
	Done   int    `json:"done,omitempty"`
	Offset int64  `json:"offset,omitempty"`
	State  []byte `json:"state,omitempty"`
}

func planKey(id string) string         { return "work/" + id + "/plan.json" }
func batchKey(id string, n int) string { return fmt.Sprintf("work/%s/%d.json", id, n) }

func (r *Runner) saveWork(ctx context.Context, key string, w work) error {
	w.Schema = workSchema
	encoded, err := json.Marshal(w)
	if err != nil {
		return err
	}
	return r.Bucket.Put(ctx, key, encoded)
}

func (r *Runner) loadWork(ctx context.Context, key string) (w work, err error) {
	encoded, err := r.Bucket.Get(ctx, key)
	if err == nil {
		err = json.Unmarshal(encoded, &w)
	}
	if err != nil {
		// Work that is gone is the service's fault, and must not be taken for a deleted upload.
		return w, errors.New("load the saved work: " + err.Error())
	}
	return w, result.CheckSchema(key, w.Schema, workSchema)
}

// takes is false of an archive, whose members can only be read through it.
func (f *FanOut) takes(u Upload, objects []Object) bool {
	name := strings.ToLower(path.Base(u.Key))
	isArchive := strings.Contains(name, ".tar.") || slices.Contains([]string{".zip", ".tar", ".tgz", ".tzst", ".txz", ".tbz2"}, path.Ext(name))
	return f != nil && !isArchive && totalSize(objects) > f.Bytes
}

func totalSize(objects []Object) (total int64) {
	for _, object := range objects {
		total += object.Size
	}
	return total
}

// batches leaves out the small objects, which judging has to fetch anyway.
func (f *FanOut) batches(objects []Object) [][]Object {
	const batchesToAJob, smallToAJob = 4, 32 << 10
	least, size := max(f.Bytes/batchesToAJob, totalSize(objects)/(mostBatches-1)+1), int64(0)
	var batches [][]Object
	for _, object := range objects {
		if object.Size <= f.Bytes/smallToAJob {
			continue
		}
		if len(batches) == 0 || size >= least {
			batches, size = append(batches, nil), 0
		}
		batches[len(batches)-1], size = append(batches[len(batches)-1], object), size+object.Size
	}
	return batches
}

// Plan pins a bundle's objects, and gives the number of batches that they are hashed in.
func (r *Runner) Plan(ctx context.Context, id string) (int, error) {
	record, err := r.Records.Get(ctx, id)
	if err != nil || record.Final() {
		return 0, err
	}
	if _, err := r.Policy(ctx); err != nil { // judging would fail on it, after all the hashing
		return 0, err
	}
	objects, err := r.objectsOf(ctx, uploadOf(record))
	if err != nil {
		_, err = r.conclude(ctx, record, result.Running, nil, blame(record, err)) // judging announces it
		return 0, err
	}
	batches := r.FanOut.batches(objects)
	record.BytesToHash, record.BytesHashed = 0, 0
	for n, batch := range batches {
		if err := r.saveWork(ctx, batchKey(id, n), work{Objects: batch}); err != nil {
			return 0, err
		}
		record.BytesToHash += totalSize(batch)
	}
	if err := r.saveWork(ctx, planKey(id), work{Objects: objects, Batches: len(batches)}); err != nil {
		return 0, err
	}
	_, err = r.Records.Advance(ctx, record, result.Running)
	return len(batches), err
}

// Judge brings a result whose batches are done to its end.
func (r *Runner) Judge(ctx context.Context, id string) error {
	return r.finish(ctx, id, func(ctx context.Context, _ result.Result) ([]Object, error) {
		plan, err := r.loadWork(ctx, planKey(id))
		digests := map[string][]byte{}
		for n := 0; n < plan.Batches && err == nil; n++ {
			var batch work
			batch, err = r.loadWork(ctx, batchKey(id, n))
			for _, object := range batch.Objects {
				digests[object.Key] = object.SHA256
			}
		}
		for i, object := range plan.Objects {
			plan.Objects[i].SHA256 = digests[object.Key]
		}
		return plan.Objects, err
	})
}
