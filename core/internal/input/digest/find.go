package digest

import "iter"

// shortest is the length of an MD5 digest.
const shortest = 32

var isHex = func() (table [256]bool) {
	for _, c := range "0123456789abcdefABCDEF" {
		table[c] = true
	}
	return table
}()

// Find yields the start and end of each word in s that could be a digest.
func Find(s string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		// Test each window from its end: one byte that is not hex then lets the search skip all before it.
		for start := 0; start+shortest <= len(s); {
			i := start + shortest - 1
			for i >= start && isHex[s[i]] {
				i--
			}
			if i >= start {
				start = i + 1
				continue
			}
			end := start + shortest + HexPrefix(s[start+shortest:])
			if ByLength(end-start) != "" && standsAlone(s, start, end) && !yield(start, end) {
				return
			}
			start = end + 1
		}
	}
}

// Contains reports whether s holds anything that could be a digest.
func Contains(s string) bool {
	for range Find(s) {
		return true
	}
	return false
}

// HexPrefix counts the hex digits that s starts with.
func HexPrefix(s string) int {
	n := 0
	for n < len(s) && isHex[s[n]] {
		n++
	}
	return n
}

// Is reports whether s could be a digest, and nothing more.
func Is(s string) bool { return ByLength(len(s)) != "" && HexPrefix(s) == len(s) }

func standsAlone(s string, start, end int) bool {
	afterEscape := start >= 2 && s[start-2] == '\\' // the n of \n is no part of the word
	return (start == 0 || !isLetter(s[start-1]) || afterEscape) && (end == len(s) || !isLetter(s[end]))
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
