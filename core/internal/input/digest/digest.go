// Package digest names the hash functions that evidence uses, and finds their
// digests in text.
package digest

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"strings"
)

// Algorithm is a hash function, by its name in a report.
type Algorithm string

// The algorithms that assay computes.
const (
	MD5    Algorithm = "md5"
	SHA1   Algorithm = "sha1"
	SHA224 Algorithm = "sha224"
	SHA256 Algorithm = "sha256"
	SHA384 Algorithm = "sha384"
	SHA512 Algorithm = "sha512"
)

var computed = []struct {
	algorithm Algorithm
	hexLength int
	new       func() hash.Hash
}{
	{SHA256, 64, sha256.New},
	{SHA512, 128, sha512.New},
	{SHA384, 96, sha512.New384},
	{SHA224, 56, sha256.New224},
	{SHA1, 40, sha1.New},
	{MD5, 32, md5.New},
}

var ofNothing = func() map[string]bool {
	digests := map[string]bool{}
	for _, c := range computed {
		digests[Hex(c.new())] = true
	}
	return digests
}()

// New starts a hash, or returns nil where assay does not compute the algorithm.
func (a Algorithm) New() hash.Hash {
	for _, c := range computed {
		if c.algorithm == a {
			return c.new()
		}
	}
	return nil
}

// HexLength is the length of a digest, or 0 where assay does not compute the algorithm.
func (a Algorithm) HexLength() int {
	for _, c := range computed {
		if c.algorithm == a {
			return c.hexLength
		}
	}
	return 0
}

// Computed reports whether assay can check a digest of this algorithm.
func (a Algorithm) Computed() bool { return a.HexLength() > 0 }

// Fits reports whether s is a digest of this algorithm, in hex.
func (a Algorithm) Fits(s string) bool { return len(s) == a.HexLength() && Is(s) }

// FromBase64 gives a digest of this algorithm in hex.
func (a Algorithm) FromBase64(s string) (string, bool) {
	if !a.Computed() || len(s) != base64.StdEncoding.EncodedLen(a.HexLength()/2) {
		return "", false
	}
	raw, err := base64.StdEncoding.DecodeString(s)
	return hex.EncodeToString(raw), err == nil && 2*len(raw) == a.HexLength()
}

// Weak reports whether two files with one digest can be made at will.
func (a Algorithm) Weak() bool { return a == MD5 || a == SHA1 }

// ByLength is the algorithm that a digest of so many hex digits usually has, or "".
func ByLength(hexLength int) Algorithm {
	for _, c := range computed {
		if c.hexLength == hexLength {
			return c.algorithm
		}
	}
	return ""
}

// Resolve gives the algorithm of a digest that may carry a label. A label that
// assay does not compute stands, so that BLAKE3 is never judged as SHA-256.
func Resolve(label Algorithm, hexLength int) Algorithm {
	if label != "" && !label.Computed() {
		return label
	}
	return ByLength(hexLength)
}

// labels lists spellings without punctuation; one that contains another comes first.
var labels = []struct {
	spelling  string
	algorithm Algorithm
}{
	{"sha512256", "sha512/256"}, {"sha2512256", "sha512/256"}, {"sha512224", "sha512/224"},
	{"sha3256", "sha3-256"}, {"sha3512", "sha3-512"}, {"sha3384", "sha3-384"}, {"sha3224", "sha3-224"},
	{"sha256", SHA256}, {"sha2256", SHA256}, {"sha512", SHA512}, {"sha2512", SHA512},
	{"sha384", SHA384}, {"sha2384", SHA384}, {"sha224", SHA224}, {"sha2224", SHA224},
	{"sha3", "sha3"}, {"sha1", SHA1}, {"md5", MD5},
	{"blake3", "blake3"}, {"b3sum", "blake3"}, {"blake2", "blake2"}, {"b2sum", "blake2"},
	{"keccak", "keccak"}, {"shake128", "shake"}, {"shake256", "shake"}, {"sm3sum", "sm3"}, {"streebog", "streebog"},
	{"ripemd", "ripemd"}, {"whirlpool", "whirlpool"}, {"xxh", "xxhash"}, {"hmac", "hmac"},
}

// shortLabels count only where they stand alone.
var shortLabels = map[string]Algorithm{"b3": "blake3", "b2": "blake2", "sm3": "sm3"}

// Named finds the algorithm that a key, a file name or a phrase mentions, or "".
func Named(s string) Algorithm {
	squeezed := make([]byte, 0, 64)
	for i := range len(s) {
		if c := s[i]; c != '-' && c != '_' && c != '/' && c != ' ' {
			squeezed = append(squeezed, c|0x20)
		}
	}
	plain := string(squeezed)
	for _, l := range labels {
		if strings.Contains(plain, l.spelling) {
			return l.algorithm
		}
	}
	return shortLabels[strings.TrimSuffix(strings.TrimPrefix(plain, "."), ".txt")]
}

// Hex gives a hash's present digest.
func Hex(h hash.Hash) string {
	var sum [sha512.Size]byte
	return hex.EncodeToString(h.Sum(sum[:0]))
}

// Sum gives the SHA-256 of some bytes, in hex.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// OfNothing reports whether a digest is that of empty input.
func OfNothing(digest string) bool { return ofNothing[digest] }
