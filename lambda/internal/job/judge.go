package job

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/assay-verify/assay/lambda/internal/result"
)

const sha256Name = "sha256"

var errNotHashed = errors.New("no batch has taken that digest yet")

// hashes holds the digests that a bundle's batches have computed, and records which others the core asks for.
type hashes struct {
	plan work
	// sums has the digests by algorithm and key.
	sums map[[2]string][]byte
	// unfinished has the numbers of the batches that are still to be hashed.
	unfinished []int
	isAnyGone  bool

	mu      sync.Mutex
	lacking map[string]map[string]Object
}

// Judge verifies a bundle whose batches are done. If its claims need digests of other algorithms, it returns the new
// batches to hash, and must be called again after them.
func (r *Runner) Judge(ctx context.Context, id string) (more []int, err error) {
	var h *hashes
	err = r.finish(ctx, id, func(ctx context.Context, _ result.Result) (_ []Object, err error) {
		switch h, err = r.loadHashes(ctx, id); {
		case err != nil:
			return nil, err
		case h.isAnyGone:
			return nil, ErrGone
		case len(h.unfinished) > 0: // an earlier try planned them, and its answer was lost
			return nil, errFannedOut
		}
		return h.objects(), nil
	})
	switch {
	case errors.Is(err, errNotHashed):
		return r.planLacking(ctx, id, h)
	case err != nil || h == nil || h.isAnyGone:
		return nil, err
	}
	return h.unfinished, nil
}

func (r *Runner) loadHashes(ctx context.Context, id string) (h *hashes, err error) {
	h = &hashes{sums: map[[2]string][]byte{}, lacking: map[string]map[string]Object{}}
	if h.plan, err = r.loadWork(ctx, planKey(id)); err != nil {
		return nil, err
	}
	for n := range h.plan.Batches {
		batch, err := r.loadWork(ctx, batchKey(id, n))
		if err != nil {
			return nil, err
		}
		if batch.Done < len(batch.Objects) {
			h.unfinished = append(h.unfinished, n)
		}
		for _, object := range batch.Objects[:batch.Done] {
			sum := object.SHA256
			if batch.Algorithm != "" {
				sum = batch.Digests[object.Key]
			}
			h.sums[[2]string{cmp.Or(batch.Algorithm, sha256Name), object.Key}], h.isAnyGone = sum, h.isAnyGone || sum == nil
		}
	}
	return h, nil
}

// objects returns the plan's objects. Those that a batch has hashed get their digests from the batches, and are not read
// for them.
func (h *hashes) objects() []Object {
	objects := slices.Clone(h.plan.Objects)
	for i, object := range h.plan.Objects {
		if objects[i].SHA256 = h.sums[[2]string{sha256Name, object.Key}]; objects[i].SHA256 != nil {
			objects[i].Digest = func(algorithm string) ([]byte, error) { return h.digest(object, algorithm) }
		}
	}
	return objects
}

func (h *hashes) digest(object Object, algorithm string) ([]byte, error) {
	if sum := h.sums[[2]string{algorithm, object.Key}]; sum != nil {
		return sum, nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lacking[algorithm] == nil {
		h.lacking[algorithm] = map[string]Object{}
	}
	h.lacking[algorithm][object.Key] = object
	return nil, errNotHashed
}

// planLacking adds batches for the digests that the core asked for and did not get.
func (r *Runner) planLacking(ctx context.Context, id string, h *hashes) ([]int, error) {
	var batches []work
	for _, algorithm := range slices.Sorted(maps.Keys(h.lacking)) {
		objects := slices.SortedFunc(maps.Values(h.lacking[algorithm]), func(a, b Object) int { return cmp.Compare(a.Key, b.Key) })
		for _, batch := range r.FanOut.batches(objects, maxBatches/len(h.lacking)) {
			batches = append(batches, work{Objects: batch, Algorithm: algorithm})
		}
	}
	record, err := r.Records.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.addBatches(ctx, record, h.plan, batches)
}
