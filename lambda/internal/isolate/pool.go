package isolate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/assay-verify/assay/core"
)

// maxDeaths is how many workers may die on one bundle. One death proves little, since a worker can be killed from
// outside.
const maxDeaths = 3

// A Pool runs up to a fixed number of workers, and reuses them. A nil Pool verifies in the calling process.
type Pool struct {
	budget int64
	advice string
	slots  chan struct{}
	idle   chan *process
}

// NewPool returns each worker a budget in bytes. The advice says how an operator raises it.
func NewPool(workers int, budget int64, advice string) *Pool {
	return &Pool{budget, advice, make(chan struct{}, workers), make(chan *process, workers)}
}

// Close ends the idle workers. A busy one ends with its task's context.
func (p *Pool) Close() {
	for p != nil {
		select {
		case worker := <-p.idle:
			worker.stop()
		default:
			return
		}
	}
}

// Verify is [core.Verify] for regular files. The error is a [*Crash] if the bundle kills its worker.
func (p *Pool) Verify(ctx context.Context, in core.Input, policy core.Policy, readers int) (*Report, error) {
	if p == nil {
		return verifyInProcess(ctx, in, core.Options{Policy: policy, Workers: readers})
	}
	encoded, err := json.Marshal(policy)
	if err != nil {
		return nil, err
	}
	t := &task{Version: core.Version, Policy: encoded, Workers: readers, Loose: in.Loose}
	for _, file := range in.Files {
		t.Files = append(t.Files, offer{Path: file.Path, Size: file.Size, HasSHA256: file.SHA256 != nil, HasDigest: file.Digest != nil})
	}
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
		return p.run(ctx, t, in.Files)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *Pool) run(ctx context.Context, t *task, files []core.File) (*Report, error) {
	for deaths := 1; ; deaths++ {
		worker, err := p.take(deaths > 1)
		if err != nil {
			return nil, fmt.Errorf("start a worker process: %w", err)
		}
		report, isReusable, err := worker.run(ctx, t, files)
		if isReusable {
			p.keep(worker)
		} else {
			worker.stop()
		}
		if !errors.Is(err, errDied) {
			return report, err
		}
		switch detail, isMemory := worker.causeOfDeath(); {
		case isMemory:
			return nil, &Crash{fmt.Sprintf("verifying the bundle ran out of memory (one job may use up to %d MiB); split the bundle, run assay verify on your own machine, or %s and upload it again", p.budget>>20, p.advice), detail}
		case deaths == maxDeaths:
			return nil, &Crash{fmt.Sprintf("the process that verified the bundle crashed or was killed %d times (%s), which a lack of memory can cause; split the bundle, or run assay verify on your own machine", deaths, worker.cmd.ProcessState), detail}
		}
	}
}

// take returns a worker. After a death it starts a new one, because whatever killed that worker may have killed the idle ones too.
func (p *Pool) take(mustBeNew bool) (*process, error) {
	if !mustBeNew {
		select {
		case worker := <-p.idle:
			return worker, nil
		default:
		}
	}
	return startProcess(p.budget)
}

func (p *Pool) keep(worker *process) {
	select {
	case p.idle <- worker:
	default:
		worker.stop()
	}
}
