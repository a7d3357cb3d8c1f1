package digest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Checksum is a digest, in lower-case hex, with its algorithm.
type Checksum struct {
	Algorithm Algorithm
	Hex       string
}

// String returns the canonical form: a SHA-256 is bare, and any other has its algorithm and a colon before it.
func (c Checksum) String() string {
	if c.Algorithm == SHA256 {
		return c.Hex
	}
	return string(c.Algorithm) + ":" + c.Hex
}

// FromCanonical reads what [Checksum.String] wrote.
func FromCanonical(texts []string) []Checksum {
	checksums := make([]Checksum, len(texts))
	for i, text := range texts {
		checksums[i] = Checksum{SHA256, text}
		if algorithm, hex, isLabelled := strings.Cut(text, ":"); isLabelled {
			checksums[i] = Checksum{Algorithm(algorithm), hex}
		}
	}
	return checksums
}

// AlgorithmsOf returns each algorithm of some checksums once.
func AlgorithmsOf(checksums []Checksum) (algorithms []Algorithm) {
	for _, c := range checksums {
		if !slices.Contains(algorithms, c.Algorithm) {
			algorithms = append(algorithms, c.Algorithm)
		}
	}
	return algorithms
}

// longestText is far more than any checksum with its surroundings.
const longestText = 16 << 10

const lengths = "a SHA-256 has 64 hex digits, a SHA-512 128, a SHA-384 96, a SHA-224 56, a SHA-1 40 and an MD5 32"

var errList = errors.New("it lists the checksums of several files; give only the line for your file, or save the list as a file and verify that beside it")

// ParseChecksums reads a checksum as websites and tools print it. A text may have several of different algorithms, or several bare ones.
func ParseChecksums(text string) ([]Checksum, error) {
	if len(text) > longestText {
		return nil, errors.New("it is far too long for a checksum; if it is a checksum list, save it as a file and verify that beside the other files")
	}
	p := scan(text)
	if len(p.values) == 0 {
		return nil, errors.New("it holds no checksum: " + lengths)
	}
	if p.isList() {
		return nil, errList
	}
	// A tool that prints every digest it knows has some that assay does not compute.
	if slices.ContainsFunc(p.values, value.isWhole) {
		p.values = slices.DeleteFunc(p.values, value.isForeign)
	}
	checksums := make([]Checksum, len(p.values))
	for i, v := range p.values {
		if checksums[i] = v.checksum(); v.fault != "" {
			return nil, errors.New(v.fault)
		}
		switch a := checksums[i].Algorithm; {
		case a == "":
			return nil, fmt.Errorf("it has %d hex digits, so it may be cut short: %s", len(v.hex), lengths)
		case a == anyBLAKE2:
			return nil, errors.New("the label BLAKE2 can mean BLAKE2b or BLAKE2s; label it BLAKE2b if it is that")
		case a == anyBLAKE2b || a == anySHA3:
			return nil, fmt.Errorf("it has %d hex digits, which is not a usual size for %s, so it may be cut short", len(v.hex), a.Title())
		case !a.Computed():
			return nil, fmt.Errorf("assay does not compute the algorithm that it is labelled with (%s); look for a SHA-256 or SHA-512", a)
		case !a.Fits(v.hex):
			return nil, fmt.Errorf("it is labelled %s, which has %d hex digits, but it has %d", a.Title(), a.HexLength(), len(v.hex))
		}
	}
	return checksums, nil
}

// IsChecksum reports whether a text is meant as a checksum, even a malformed one, and has no other content.
func IsChecksum(text string) bool {
	if len(text) > longestText || strings.HasPrefix(strings.TrimSpace(text), "{") {
		return false
	}
	p := scan(text)
	return len(p.values) > 0 && !p.isList() && !p.hasProse()
}

// isList reports whether two different digests of one algorithm stand among other words, such as the names of their files.
func (p *printed) isList() bool {
	seen, isRepeated := map[Algorithm]string{}, false
	for _, v := range p.values {
		c := v.checksum()
		isRepeated = isRepeated || seen[c.Algorithm] != "" && seen[c.Algorithm] != c.Hex
		seen[c.Algorithm] = c.Hex
	}
	return isRepeated && slices.ContainsFunc(p.words, func(w word) bool { return !w.isValue && w.label == "" && !w.isCaption() })
}

// hasProse reports whether some line neither holds a checksum nor is one that tools print around a checksum.
func (p *printed) hasProse() bool {
	const maxBeside = 12
	for rest := p.words; len(rest) > 0; {
		end := 1
		for end < len(rest) && !rest[end].startsLine() {
			end++
		}
		line := rest[:end]
		others := len(slices.DeleteFunc(slices.Clone(line), func(w word) bool { return w.isValue || w.label != "" }))
		if others > maxBeside || others == len(line) && others > 1 && !line[0].isCaption() {
			return true
		}
		rest = rest[end:]
	}
	return false
}
