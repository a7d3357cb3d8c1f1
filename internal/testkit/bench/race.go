// Package bench makes the inputs of the benchmarks, and runs assay beside its peers.
package bench

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"testing"
	"time"
)

const rounds = 3

// Contender is assay or a peer. Only Run is timed.
type Contender struct {
	Prepare func()
	Run     func() (output string)
}

// Race runs assay and each peer in turn, three times, and reports assay's speed relative to the fastest peer, from the
// best times. A peer's output must contain the expected digests.
func Race(b *testing.B, goal float64, digests []string, assay Contender, peers map[string]Contender) {
	b.Helper()
	best := map[string]float64{}
	run := func(name string, c Contender) string {
		if c.Prepare != nil {
			c.Prepare()
		}
		start := time.Now()
		output := c.Run()
		took := time.Since(start).Seconds()
		best[name] = min(cmp.Or(best[name], took), took)
		return output
	}
	for range rounds {
		run("assay", assay)
		for name, peer := range peers {
			wantDigests(b, run(name, peer), digests)
		}
	}
	fastest := math.Inf(1)
	for name, seconds := range best {
		if b.ReportMetric(seconds, "s-"+name); name != "assay" {
			fastest = min(fastest, seconds)
		}
	}
	b.ReportMetric(fastest/best["assay"], "RATIO")
	b.ReportMetric(goal, "goal")
	b.ReportMetric(0, "ns/op")
}

var hexDigest = regexp.MustCompile(`[0-9a-f]{64}`)

func wantDigests(b *testing.B, output string, want []string) {
	got := hexDigest.FindAllString(output, -1)
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		b.Fatalf("the peer's digests differ from the list's:\n%.500s", output)
	}
}
