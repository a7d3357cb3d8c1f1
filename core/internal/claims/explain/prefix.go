package explain

import (
	"bytes"
	"hash"
	"slices"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// A prefixTrial looks for a log that went on growing: it tries the stated sizes, and each end of a line.
type prefixTrial struct {
	*inquiry
	hash         hash.Hash
	size, offset int64
	stops        []int64
	lineEnds     int
	found        map[string]int64
}

func newPrefixTrial(q *inquiry, size int64, isText bool) *prefixTrial {
	t := &prefixTrial{inquiry: q, hash: q.algorithm.New(), size: size, found: map[string]int64{}}
	t.stops = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(q.sizes))), func(n int64) bool { return n <= 0 || n >= size })
	if isText {
		t.lineEnds = mostLineEnds
	}
	return t
}

func (t *prefixTrial) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0 && (t.lineEnds > 0 || len(t.stops) > 0); {
		n := len(rest)
		if t.lineEnds > 0 {
			// Stop before a newline and after it: the file may have ended without one.
			if i := bytes.IndexByte(rest, '\n'); i >= 0 {
				n, t.lineEnds = max(i, 1), t.lineEnds-1
			}
		}
		if len(t.stops) > 0 && t.stops[0]-t.offset <= int64(n) {
			n, t.stops = int(t.stops[0]-t.offset), t.stops[1:]
		}
		t.hash.Write(rest[:n])
		rest, t.offset = rest[n:], t.offset+int64(n)
		if sum := digest.Hex(t.hash); t.asked[sum] && t.offset < t.size {
			t.found[sum] = t.offset
		}
	}
	return len(p), nil
}

func (t *prefixTrial) finish() {
	for sum, length := range t.found {
		t.offer(sum, report.Appended, func() string {
			return "has grown: its first " + phrase.Count(length, "byte was", "bytes were") + " hashed, and no checksum covers the " +
				phrase.Number(t.size-length) + " after them"
		})
	}
}
