package shrink

import (
	"hash/fnv"
	"slices"
)

// These were chosen by trial.
const (
	// A phrase is this many instructions in a row, about the least that gzip gains by repeating.
	phraseLength = 6
	// A phrase that more functions have is nearly always in gzip's window, and says nothing about likeness.
	mostSharers = 200
	// headStart is added to each function's number of phrases, so that a tiny one does not win by chance.
	headStart = 200
)

// window is how far back gzip looks, in bytes.
const window = 32 << 10

// candidate is a function that waits for its place.
type candidate struct {
	function
	size int
	// shared has its phrases that a few other functions have too.
	shared []*phrase
	// covered counts those that are in the window, out of weight.
	covered, weight int
}

type phrase struct {
	sharers  []*candidate
	inWindow int
}

// bySimilarity orders functions so that each has much in common with those just before it.
// It always takes next the function that the window covers best, or else the first that is left.
func bySimilarity(functions []function) (ordered []function) {
	left := candidatesOf(functions)
	var recent []*candidate
	for filled := 0; len(left) > 0; {
		place, best := 0, left[0]
		for at, c := range left {
			if c.covered*best.weight > best.covered*c.weight {
				place, best = at, c
			}
		}
		left, ordered, recent = slices.Delete(left, place, place+1), append(ordered, best.function), append(recent, best)
		best.countInWindow(1)
		for filled += best.size; filled > window && len(recent) > 1; recent = recent[1:] {
			recent[0].countInWindow(-1)
			filled -= recent[0].size
		}
	}
	return ordered
}

// countInWindow notes that the function enters the window (1) or leaves it (-1).
func (c *candidate) countInWindow(change int) {
	for _, p := range c.shared {
		if p.inWindow == 0 || p.inWindow+change == 0 {
			for _, sharer := range p.sharers {
				sharer.covered += change
			}
		}
		p.inWindow += change
	}
}

func candidatesOf(functions []function) []*candidate {
	candidates, phrases, hash := make([]*candidate, len(functions)), map[uint64]*phrase{}, fnv.New64a()
	for place, f := range functions {
		c := &candidate{function: f, weight: headStart}
		var encoded []byte
		starts := make([]int, len(f.code))
		for at, i := range f.code {
			starts[at], encoded = len(encoded), i.appendTo(encoded)
			hash.Reset()
			hash.Write(encoded[starts[max(0, at+1-phraseLength)]:])
			p := phrases[hash.Sum64()]
			if p == nil {
				p = &phrase{}
				phrases[hash.Sum64()] = p
			}
			if len(p.sharers) == 0 || p.sharers[len(p.sharers)-1] != c {
				p.sharers, c.weight = append(p.sharers, c), c.weight+1
			}
		}
		candidates[place], c.size = c, len(encoded)
	}
	for _, p := range phrases {
		if len(p.sharers) > 1 && len(p.sharers) <= mostSharers {
			for _, c := range p.sharers {
				c.shared = append(c.shared, p)
			}
		}
	}
	return candidates
}
