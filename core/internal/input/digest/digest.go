// Package digest names the hash functions that evidence uses, and finds their
// digests in text.
package digest

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"strconv"
	"strings"
)

// Algorithm is a hash function, by its name in a report.
type Algorithm string

// The usual algorithms, which are known by the length of their digests.
const (
	MD5    Algorithm = "md5"
	SHA1   Algorithm = "sha1"
	SHA224 Algorithm = "sha224"
	SHA256 Algorithm = "sha256"
	SHA384 Algorithm = "sha384"
	SHA512 Algorithm = "sha512"
)

const blake3Name Algorithm = "blake3"

// computed lists the algorithms that assay computes. The first of each length is assumed for a digest without a label.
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
	{"sha512/256", 64, sha512.New512_256},
	{"sha512/224", 56, sha512.New512_224},
	{"sha3-224", 56, func() hash.Hash { return sha3.New224() }},
	{"sha3-256", 64, func() hash.Hash { return sha3.New256() }},
	{"sha3-384", 96, func() hash.Hash { return sha3.New384() }},
	{"sha3-512", 128, func() hash.Hash { return sha3.New512() }},
	{blake3Name, 64, newBLAKE3},
	{"blake2b-128", 32, blake2bOf(128)},
	{"blake2b-160", 40, blake2bOf(160)},
	{"blake2b-224", 56, blake2bOf(224)},
	{"blake2b-256", 64, blake2bOf(256)},
	{"blake2b-384", 96, blake2bOf(384)},
	{"blake2b-512", 128, blake2bOf(512)},
}

var ofEmptyInput = func() map[string]bool {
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

// IsUsual reports whether this algorithm is the one assumed for an unlabelled digest of its length.
func (a Algorithm) IsUsual() bool { return a != "" && ByLength(a.HexLength()) == a }

// Title is the algorithm's name as people write it.
func (a Algorithm) Title() string {
	title := strings.Replace(strings.ToUpper(string(a)), "BLAKE2B", "BLAKE2b", 1)
	if size, isSHA := strings.CutPrefix(title, "SHA"); isSHA && a.Computed() && !strings.Contains(size, "-") {
		return "SHA-" + size
	}
	return title
}

// FromBase64 returns a digest of this algorithm in hex.
func (a Algorithm) FromBase64(s string) (string, bool) {
	if a == "" || len(s) > base64.StdEncoding.EncodedLen(sha512.Size) {
		return "", false
	}
	raw, err := base64.StdEncoding.DecodeString(s)
	return hex.EncodeToString(raw), err == nil && len(raw) > 0 && 2*len(raw) == a.sized(2*len(raw)).HexLength()
}

// Weak reports whether an attacker can make two files with the same digest.
func (a Algorithm) Weak() bool { return a == MD5 || a == SHA1 || a == "blake2b-128" }

// ByLength is the algorithm that a digest of so many hex digits usually has, or "".
func ByLength(hexLength int) Algorithm {
	for _, c := range computed {
		if c.hexLength == hexLength {
			return c.algorithm
		}
	}
	return ""
}

// Resolve returns the algorithm of a digest that may have a label. The length overrules the label only among the usual
// algorithms, so that a BLAKE3 is never taken for a SHA-256.
func Resolve(label Algorithm, hexLength int) Algorithm {
	if label == "" || label.IsUsual() {
		return ByLength(hexLength)
	}
	if label = label.sized(hexLength); label.Computed() && label.HexLength() != hexLength {
		return unknown
	}
	return label
}

// sized completes a label that has no size, such as "sha3", from the length of the digest.
func (a Algorithm) sized(hexLength int) Algorithm {
	// BLAKE2s has at most 256 bits, so only a longer digest tells which BLAKE2 is meant.
	if a == anyBLAKE2 && hexLength > 64 {
		a = anyBLAKE2b
	}
	if a == anyBLAKE2b || a == anySHA3 {
		if exact := a + Algorithm("-"+strconv.Itoa(4*hexLength)); exact.Computed() {
			return exact
		}
	}
	return a
}

// Hex returns a hash's present digest.
func Hex(h hash.Hash) string {
	var sum [sha512.Size]byte
	return hex.EncodeToString(h.Sum(sum[:0]))
}

// Sum returns the SHA-256 of some bytes, in hex.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// OfNothing reports whether a digest is that of empty input.
func OfNothing(digest string) bool { return ofEmptyInput[digest] }
