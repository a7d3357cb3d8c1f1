package index

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/assay-verify/assay/core/internal/figures/data"
)

// Sorted is the numbers of a scope, in the order of their magnitudes.
type Sorted []Entry

// Entry is one number.
type Entry struct {
	// magnitude holds the bits of the absolute value as a float32, which sort like the value. Callers must compare the
	// exact value themselves.
	magnitude uint32
	Ref
}

// Sorted returns a scope's numbers. They are sorted once, when they are first asked for.
func (x *Index) Sorted(scope Scope) Sorted {
	sorted, isKnown := x.sorted.Load(scope)
	if !isKnown {
		sorted, _ = x.sorted.LoadOrStore(scope, sync.OnceValue(func() Sorted { return x.sort(scope) }))
	}
	return sorted.(func() Sorted)()
}

func (x *Index) sort(scope Scope) Sorted {
	entries := make(Sorted, 0, scope.Values)
	for file := scope.First; file < scope.End; file++ {
		for i := range x.Files[file].Nodes {
			if node := &x.Files[file].Nodes[i]; node.Kind == data.Number {
				entries = append(entries, Entry{magnitudeOf(node.Value), Ref{file, int32(i)}})
			}
		}
	}
	const digitBits, fewEntries = 11, 256
	if len(entries) < fewEntries {
		slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.magnitude, b.magnitude) })
		return entries
	}
	// A radix sort is ten times as fast here as a comparison sort, and keeps equal numbers in the order of the files.
	other := make(Sorted, len(entries))
	for shift := 0; shift < 32; shift += digitBits {
		var starts [1<<digitBits + 1]int32
		for _, e := range entries {
			starts[e.magnitude>>shift&(1<<digitBits-1)+1]++
		}
		for digit := range 1 << digitBits {
			starts[digit+1] += starts[digit]
		}
		for _, e := range entries {
			digit := e.magnitude >> shift & (1<<digitBits - 1)
			other[starts[digit]] = e
			starts[digit]++
		}
		entries, other = other, entries
	}
	return entries
}

func magnitudeOf(value float64) uint32 { return math.Float32bits(float32(math.Abs(value))) }

// Between returns the numbers whose magnitudes lie from low to high.
func (s Sorted) Between(low, high float64) Sorted {
	s, last := s[s.countBelow(magnitudeOf(max(low, 0))):], magnitudeOf(high)
	// The range is usually short, so gallop from its start to find its end.
	reach := 1
	for reach < len(s) && s[reach].magnitude <= last {
		reach *= 2
	}
	return s[:s[:min(reach, len(s))].countBelow(last+1)]
}

func (s Sorted) countBelow(magnitude uint32) int {
	return sort.Search(len(s), func(i int) bool { return s[i].magnitude >= magnitude })
}
