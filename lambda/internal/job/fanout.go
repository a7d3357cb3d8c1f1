package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/assay-verify/assay/lambda/internal/result"
)

// FanOut verifies the bundles that are too large for one job with a state machine. Its steps are [Runner.Plan], then
// [Runner.HashBatch] for each batch until it is done, and then [Runner.Judge], which may ask for more batches first.
//
// Only the hashing is distributed. The core then receives the digests with the files, so the report is the same as that
// of a single job.
type FanOut struct {
	Bandwidth Bandwidth
	// Bytes is the most that one invocation is asked to hash.
	Bytes int64
	// Start starts the machine for a result. A second call starts no second one.
	Start func(ctx context.Context, id string) error
	// Count adds to a running result's progress.
	Count func(ctx context.Context, id string, hashed int64) error
}

const (
	workSchema = "assay.work/v1"
	// maxBatches keeps the Map's input and output under the 256 KiB of a state.
	maxBatches = 2000
	// timeToSave is reserved at the end of an invocation, to save how far it has hashed.
	timeToSave = 20 * time.Second
)

var errFannedOut = errors.New("the state machine has the bundle")

// work is what is stored between steps: the whole plan, or one batch of it.
type work struct {
	Schema  string   `json:"schema"`
	Objects []Object `json:"objects"`
	Batches int      `json:"batches,omitempty"`
	// Algorithm is empty for SHA-256, whose digests the objects hold. Digests has those of any other, by key.
	Algorithm string            `json:"algorithm,omitempty"`
	Digests   map[string][]byte `json:"digests,omitempty"`
	// Done counts the batch's objects that are fully hashed. State is the hash state after the first Offset bytes of the
	// next one.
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
		// The error is not wrapped: missing work is the service's fault, and must not be taken for a deleted upload
		// (ErrGone).
		return w, errors.New("load the saved work: " + err.Error())
	}
	return w, result.CheckSchema(key, w.Schema, workSchema)
}

// takes reports whether a bundle goes to the state machine. An archive never does, since its members cannot be read
// separately.
func (f *FanOut) takes(u Upload, objects []Object) bool {
	return f != nil && !isArchive(u.Key) && totalSize(objects) > f.Bytes
}

func totalSize(objects []Object) (total int64) {
	for _, object := range objects {
		total += object.Size
	}
	return total
}

// large returns the objects that are worth hashing in a batch. Judge has to fetch the small ones anyway.
func (f *FanOut) large(objects []Object) []Object {
	const smallObjectsPerJob = 32 << 10
	return slices.DeleteFunc(slices.Clone(objects), func(o Object) bool { return o.Size <= f.Bytes/smallObjectsPerJob })
}

func (f *FanOut) batches(objects []Object, most int) [][]Object {
	const batchesPerJob = 4
	least, size := max(f.Bytes/batchesPerJob, totalSize(objects)/int64(most-1)+1), int64(0)
	var batches [][]Object
	for _, object := range objects {
		if len(batches) == 0 || size >= least {
			batches, size = append(batches, nil), 0
		}
		batches[len(batches)-1], size = append(batches[len(batches)-1], object), size+object.Size
	}
	return batches
}

// Plan records the versions of a bundle's objects, and returns the numbers of the batches that will hash them.
func (r *Runner) Plan(ctx context.Context, id string) ([]int, error) {
	record, err := r.Records.Get(ctx, id)
	if err != nil || record.Final() {
		return nil, err
	}
	if _, err := r.Policy(ctx); err != nil { // a broken policy should fail now, not after all the hashing
		return nil, err
	}
	objects, err := r.objectsOf(ctx, uploadOf(record))
	if err != nil {
		_, err = r.conclude(ctx, record, result.Running, nil, asRefusal(record, err)) // Judge announces the result
		return nil, err
	}
	var batches []work
	for _, batch := range r.FanOut.batches(r.FanOut.large(objects), maxBatches) {
		batches = append(batches, work{Objects: batch})
	}
	record.BytesToHash, record.BytesHashed = 0, 0
	return r.addBatches(ctx, record, work{Objects: objects}, batches)
}

// addBatches stores new batches and then the plan that counts them. It returns their numbers.
func (r *Runner) addBatches(ctx context.Context, record result.Result, plan work, batches []work) (numbers []int, err error) {
	for _, batch := range batches {
		if err := r.saveWork(ctx, batchKey(record.ID, plan.Batches), batch); err != nil {
			return nil, err
		}
		numbers, plan.Batches = append(numbers, plan.Batches), plan.Batches+1
		record.BytesToHash += totalSize(batch.Objects)
	}
	if err := r.saveWork(ctx, planKey(record.ID), plan); err != nil {
		return nil, err
	}
	_, err = r.Records.Advance(ctx, record, result.Running)
	return numbers, err
}
