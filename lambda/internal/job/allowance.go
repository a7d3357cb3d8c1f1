package job

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/isolate"
	"github.com/assay-verify/assay/lambda/internal/readahead"
)

var errPastAllowance = errors.New("the job has no time to read it")

// An allowance stops a job early if it starts to read more than it has time for. The core does not say how much of an
// object it will read, so an object that is read far beyond the size of any document is assumed to be read whole.
type allowance struct {
	bandwidth Bandwidth
	taken     atomic.Int64
	refusal   atomic.Pointer[core.Refusal]
}

func (r *Runner) newAllowance() *allowance {
	if r.FanOut == nil {
		return new(allowance)
	}
	return &allowance{bandwidth: r.FanOut.Bandwidth}
}

// charge wraps fetch so that reading an object counts against the allowance.
func (a *allowance) charge(object Object, fetch readahead.Fetch) readahead.Fetch {
	if a.bandwidth == 0 {
		return fetch
	}
	const shareOfAJob = 32
	var fetched atomic.Int64
	wholeFrom := max(a.bandwidth.InOneJob()/shareOfAJob, 2*readahead.MostHeld)
	return func(ctx context.Context, p []byte, off int64) error {
		after := fetched.Add(int64(len(p)))
		if after > wholeFrom && after-int64(len(p)) <= wholeFrom && a.taken.Add(object.Size) > a.bandwidth.InOneJob() {
			a.refusal.CompareAndSwap(nil, &core.Refusal{Path: object.Key, IsPastLimit: true, Reason: fmt.Sprintf(
				"its %s must be read whole, to check a detached signature, to explain a mismatch or to unpack it. Together with the bundle's other files that is too much, since %s; "+
					"run assay verify on your own machine", gigabytes(object.Size), a.bandwidth.describeLimit())})
		}
		if a.refusal.Load() != nil {
			return errPastAllowance
		}
		return fetch(ctx, p, off)
	}
}

// overrule returns the allowance's refusal, if there is one, instead of the core's result for the failed reads.
func (a *allowance) overrule(report *isolate.Report, err error) (*isolate.Report, error) {
	if refusal := a.refusal.Load(); refusal != nil {
		return nil, refusal
	}
	return report, err
}
