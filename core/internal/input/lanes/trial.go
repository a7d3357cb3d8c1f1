package lanes

import (
	"math"
	"sync"

	sha256 "github.com/minio/sha256-simd"
)

const (
	// minWork is the number of bytes from which lanes save about as much time as the trial takes.
	minWork = 1 << 20
	// The trial takes the best of several short runs, so that neither an interrupt nor a sleeping vector unit distorts
	// it.
	trialRuns, trialBlocks = 6, 32
	// minGain is the speed-up that a kernel must show, so that noise is not taken for a gain.
	minGain = 1.1
)

// Fastest returns the kernel for hashing about so many bytes, or nil if one stream at a time does as well.
// Processors with the same instructions differ in what is fastest, so the first call with enough work times the kernels.
// All give the same digests, so the cycle counter decides nothing but speed.
func Fastest(work int64) *Kernel {
	if work < minWork {
		return nil
	}
	return winner()
}

var winner = sync.OnceValue(func() *Kernel { return combine(trial(isSound())) })

// A timing is how many ticks a kernel takes for the trial's blocks, however many of its lanes are in use.
type timing struct {
	kernel *Kernel
	ticks  uint64
}

// trial times a single stream and each sound kernel, in turns.
func trial(sound map[*Kernel]bool) (single uint64, timings []timing) {
	for _, k := range kernels {
		if sound[k] {
			timings = append(timings, timing{k, math.MaxUint64})
		}
	}
	single = math.MaxUint64
	data, state, alone := make([]byte, trialBlocks*BlockSize), Start(), sha256.New()
	for run := 0; run < trialRuns && len(timings) > 0; run++ {
		start := ticks()
		alone.Write(data)
		single = min(single, ticks()-start)
		for i, t := range timings {
			start := ticks()
			t.kernel.step([]Piece{{&state, data}})
			timings[i].ticks = min(t.ticks, ticks()-start)
		}
	}
	return single, timings
}

// combine returns the kernel that is fastest with all lanes in use, set up to hand fewer messages to another kernel
// where that is faster.
func combine(single uint64, timings []timing) *Kernel {
	fastest := map[int]*Kernel{}
	for count := 2; count <= Most; count++ {
		best := float64(single) / minGain
		for _, t := range timings {
			if each := float64(t.ticks) / float64(min(count, t.kernel.Lanes)); each < best {
				fastest[count], best = t.kernel, each
			}
		}
	}
	if fastest[Most] == nil {
		return nil
	}
	// A kernel that gains for some number of messages also gains for more, so the keys of fastest are consecutive.
	combined := *fastest[Most]
	combined.Fewest, combined.fastest = Most+1-len(fastest), fastest
	return &combined
}
