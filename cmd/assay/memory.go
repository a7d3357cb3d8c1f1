package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// ballastBytes is the size of an allocation that is never written to, and so takes no physical memory. It makes the
	// heap look larger, which spares a short run many garbage collections.
	ballastBytes = 32 << 20
	// A heap may double between collections, as is Go's default, until it has roomyHeap bytes.
	// A larger one, which is mostly the report in the making, grows by one part in growthParts.
	roomyHeap   = 112 << 20
	growthParts = 6
)

// tuneCollector sets how often garbage is collected, unless the user has. It gives the ballast, which the caller keeps alive.
func tuneCollector() (ballast [][]byte) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		followLiveHeap(struct{}{})
	}
	// Go clears the whole of an allocation that overlaps used memory, and so touches it. In pieces, few can overlap.
	const pieces = 32
	for range pieces {
		ballast = append(ballast, make([]byte, ballastBytes/pieces))
	}
	return ballast
}

// followLiveHeap moves the soft limit on memory to a little above what is in use, now and after each collection.
func followLiveHeap(struct{}) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	bytes := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	debug.SetMemoryLimit(memoryLimit(bytes(0), bytes(1)-bytes(2)-bytes(3)-bytes(4)))
	runtime.AddCleanup(new(*byte), followLiveHeap, struct{}{})
}

// memoryLimit adds the runtime's overhead, such as stacks and half-used spans, since the limit counts that too.
func memoryLimit(live, overhead int64) int64 {
	return max(ballastBytes+roomyHeap, live+live/growthParts) + overhead
}
