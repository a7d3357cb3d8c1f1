package core_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/assay-verify/assay/core"
)

// A countdown is a context that is cancelled once it has been asked so many times.
type countdown struct {
	context.Context
	cancel      context.CancelFunc
	asked, last int64
	// allocated is the process's count of allocations at the cancel.
	allocated uint64
}

func newCountdown(t *testing.T, last int64) *countdown {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	return &countdown{Context: ctx, cancel: cancel, last: last}
}

func (c *countdown) Err() error {
	if atomic.AddInt64(&c.asked, 1) == c.last {
		c.allocated, _ = allocations()
		c.cancel()
	}
	return c.Context.Err()
}

func TestLittleWorkFollowsACancelInTheMiddleOfADocument(t *testing.T) {
	skipIfShort(t)
	for name, shape := range claimShapes {
		in, whole := files{name: shape(5000)}.input(), newCountdown(t, math.MaxInt64)
		before, _ := allocations()
		if _, err := core.Verify(whole, in, core.Options{Workers: 1}); err != nil {
			t.Fatal(err)
		}
		after, _ := allocations()
		for _, last := range []int64{1, 5, 20, whole.asked / 4, whole.asked / 2} {
			ctx := newCountdown(t, last)
			_, err := core.Verify(ctx, in, core.Options{Workers: 1})
			if now, _ := allocations(); !errors.Is(err, context.Canceled) || now-ctx.allocated > (after-before)/10 {
				t.Errorf("%s, cancelled at %d of %d: got %v after %d of %d allocations", name, last, whole.asked, err, now-ctx.allocated, after-before)
			}
		}
	}
}

func TestACancelAtAnyPointGivesNoReport(t *testing.T) {
	bundle := files{"README.md": "[a](a.json)\n\n| a |\n|-|\n| 1.5 |\n", "a.json": `{"a": [1.5]}`, "b.gz": gzipped(strings.Repeat("b", 100_000)),
		"SHA256SUMS": sum("a") + "  a.json\n" + sum("b") + "  b.gz\n"}
	for name, shape := range claimShapes {
		bundle["shapes/"+name] = shape(2)
	}
	whole := newCountdown(t, math.MaxInt64)
	if _, err := core.Verify(whole, bundle.input(), core.Options{Workers: 1}); err != nil {
		t.Fatal(err)
	}
	for last := range whole.asked {
		ctx := newCountdown(t, last+1)
		if result, err := core.Verify(ctx, bundle.input(), core.Options{Workers: 1}); ctx.Context.Err() != nil && (result != nil || !errors.Is(err, context.Canceled)) {
			t.Errorf("cancelled at %d of %d: got %v", last+1, whole.asked, err)
		}
	}
}
