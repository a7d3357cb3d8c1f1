package index

import (
	"slices"
	"testing"
)

func TestAmongIsLog2OfWholeNumbers(t *testing.T) {
	counts := []int{1<<20 - 1, 1 << 20, 17<<20 - 1, 17 << 20, 1<<31 - 1}
	for count := range 5000 {
		counts = append(counts, count)
	}
	for _, count := range counts {
		if got, want := Among(count), Log2(float64(max(count, 1))); got != want {
			t.Fatalf("Among(%d) = %d, want %d", count, got, want)
		}
	}
}

func TestBetweenIncludesBothEnds(t *testing.T) {
	const distinct, repeats = 12, 3
	var all Sorted
	for i := range int32(distinct * repeats) {
		all = append(all, Entry{magnitudeOf(float64(i / repeats)), Ref{Node: i}})
	}
	for low := -1.0; low <= distinct; low += 0.5 {
		for high := 0.0; high <= distinct; high += 0.5 {
			want := slices.DeleteFunc(slices.Clone(all), func(e Entry) bool {
				value := float64(e.Node / repeats)
				return value < low || value > high
			})
			if got := all.Between(low, high); !slices.Equal(got, want) {
				t.Errorf("Between(%v, %v) = %v, want %v", low, high, got, want)
			}
		}
	}
}
