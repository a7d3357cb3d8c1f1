package terms

import (
	"math/bits"
	"slices"
	"strings"
)

const (
	// shortestAbbreviation is the fewest letters that can stand for a longer word, as "acc" does.
	shortestAbbreviation = 3
	longestInitials      = 5
)

// Set is some of a name's terms, as a bit for each.
type Set uint64

// Len counts the terms in the set.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// All is the set of all of a name's terms.
func (n *Name) All() Set { return Set(1)<<len(n.Terms) - 1 }

// A sketch is a small Bloom filter.
type sketch [4]uint64

// bitOf hashes a code to one of a sketch's 256 bits. The factor is that of Fibonacci hashing.
func bitOf(code uint32) uint32 { return code * 0x9e3779b1 >> 24 }

func (s *sketch) add(code uint32) { s[bitOf(code)>>6] |= 1 << (bitOf(code) & 63) }

func (s *sketch) mayHave(code uint32) bool { return s[bitOf(code)>>6]&(1<<(bitOf(code)&63)) != 0 }

func (s *sketch) intersects(other *sketch) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] != 0
}

// Match returns the terms of the label that match the key, and the terms of the key that match the label.
func Match(label, key *Name) (ofLabel, ofKey Set) {
	if label.prefixes.intersects(&key.prefixes) {
		for j := range key.Terms {
			if !label.prefixes.mayHave(key.Terms[j].prefix) {
				continue
			}
			for i := range label.Terms {
				if label.Terms[i].prefix != key.Terms[j].prefix {
					continue
				}
				if inLabel, inKey := matchFirst(label.Terms[i:], key.Terms[j:]); inLabel != 0 {
					ofLabel, ofKey = ofLabel|inLabel<<i, ofKey|inKey<<j
				}
			}
		}
	}
	if label.acronyms.intersects(&key.initials) {
		short, long := matchInitials(label, key, ofLabel)
		ofLabel, ofKey = ofLabel|short, ofKey|long
	}
	if key.acronyms.intersects(&label.initials) {
		short, long := matchInitials(key, label, ofKey)
		ofLabel, ofKey = ofLabel|long, ofKey|short
	}
	return ofLabel, ofKey
}

// matchFirst compares the first terms of two lists, which have the same prefix. A term also matches two that it runs
// together, as "batchsize" matches "batch size".
func matchFirst(a, b []Term) (inA, inB Set) {
	if len(a[0].Text) > len(b[0].Text) {
		inB, inA = matchFirst(b, a)
		return inA, inB
	}
	rest, isStart := strings.CutPrefix(b[0].Text, a[0].Text)
	switch {
	case a[0].Numbers != nil:
		if slices.ContainsFunc(a[0].Numbers, func(n float64) bool { return slices.Contains(b[0].Numbers, n) }) {
			return 1, 1
		}
	case !isStart:
	case len(a) > 1 && rest == a[1].Text:
		return 3, 1
	case rest == "", isLetter(rest[0]) && (len(a[0].Text) > shortestAbbreviation || len(rest) > 1):
		return 1, 1
	}
	return 0, 0
}

// matchInitials finds each term that is the initials of consecutive terms of the other name.
func matchInitials(name, other *Name, matched Set) (short, long Set) {
	for i := range name.Terms {
		word := name.Terms[i].Text
		if matched&(1<<i) != 0 || len(word) < 2 || len(word) > longestInitials || !other.initials.mayHave(uint32(word[0])<<8|uint32(word[1])) {
			continue
		}
		for start := 0; start+len(word) <= len(other.Terms); start++ {
			length := 0
			for length < len(word) && other.Terms[start+length].Text[0] == word[length] {
				length++
			}
			if length == len(word) {
				short, long = short|1<<i, long|(1<<length-1)<<start
			}
		}
	}
	return short, long
}

// HasNumbers reports whether any term may stand for a number.
func (n *Name) HasNumbers() bool { return n.prefixes[0]&1 != 0 }

// WithNumber returns the terms that stand for a number.
func (n *Name) WithNumber(value float64) (set Set) {
	for i := range n.Terms {
		if slices.Contains(n.Terms[i].Numbers, value) {
			set |= 1 << i
		}
	}
	return set
}
