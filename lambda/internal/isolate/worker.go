package isolate

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"syscall"
	"time"

	"github.com/assay-verify/assay/core"
)

const (
	budgetVariable = "ASSAY_WORKER_BUDGET"
	exitOverBudget = 86
	watchEvery     = 10 * time.Millisecond
	// maxKept is the memory that an idle worker may hold.
	maxKept = 64 << 20
	// largestPiece bounds the data in one message.
	largestPiece = 1 << 20
)

// RunIfWorker never returns in a process that a [Pool] started. A program with a pool calls it first in main.
func RunIfWorker() {
	budget, err := strconv.ParseInt(os.Getenv(budgetVariable), 10, 64)
	if err != nil {
		return
	}
	// Ctrl-C reaches the whole process group, and must not look like a crash. The parent ends its workers.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	volunteerForOOMKiller()
	debug.SetMemoryLimit(budget / 10 * 9) // so that garbage is collected before it counts against the budget
	// The ballast makes the heap look larger, so that small tasks do not trigger many garbage collections.
	ballast := make([]byte, min(budget/8, 16<<20))
	defer runtime.KeepAlive(ballast)
	parent, tasks := &parent{requests: gob.NewEncoder(os.Stdout)}, make(chan *task, 1)
	go parent.listen(tasks)
	for t := range tasks {
		ctx, stopWatching := context.WithCancel(context.Background())
		go watchMemory(ctx, budget)
		ended := outcomeOf(parent.verify(ctx, t))
		stopWatching()
		parent.send(request{Operation: endTask, Outcome: ended})
	}
}

func heldMemory() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}

// watchMemory ends the process if it exceeds its budget. It also does so if the live heap comes close to the budget,
// since the worker would then do little but collect garbage.
func watchMemory(ctx context.Context, budget int64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for ; ctx.Err() == nil; time.Sleep(watchEvery) {
		if metrics.Read(live); heldMemory() > budget || int64(live[0].Value.Uint64()) > budget/4*3 {
			os.Exit(exitOverBudget)
		}
	}
}

func outcomeOf(report *Report, err error) outcome {
	ended := outcome{Report: report, IsLarge: heldMemory() > maxKept}
	if refusal, ok := errors.AsType[*core.Refusal](err); ok {
		ended.Refusal = refusal
	} else if fault, ok := errors.AsType[parentFault](err); ok {
		ended.FaultID = fault.id
	} else if err != nil {
		ended.Error = err.Error()
	}
	return ended
}
