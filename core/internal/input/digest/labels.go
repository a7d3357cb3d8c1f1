package digest

import "strings"

// Labels that leave the size of the digest open.
const (
	anySHA3    Algorithm = "sha3"
	anyBLAKE2b Algorithm = "blake2b"
	anyBLAKE2  Algorithm = "blake2"
)

// unknown is the algorithm where labels contradict each other or the digest's length.
const unknown Algorithm = "unknown"

// labels lists spellings without punctuation; one that contains another comes first.
var labels = []struct {
	spelling  string
	algorithm Algorithm
}{
	{"sha512256", "sha512/256"}, {"sha2512256", "sha512/256"}, {"sha512t256", "sha512/256"},
	{"sha512224", "sha512/224"}, {"sha2512224", "sha512/224"}, {"sha512t224", "sha512/224"},
	{"sha3256", "sha3-256"}, {"sha3512", "sha3-512"}, {"sha3384", "sha3-384"}, {"sha3224", "sha3-224"},
	{"sha256", SHA256}, {"sha2256", SHA256}, {"sha512", SHA512}, {"sha2512", SHA512},
	{"sha384", SHA384}, {"sha2384", SHA384}, {"sha224", SHA224}, {"sha2224", SHA224},
	{"sha3", anySHA3}, {"sha1", SHA1}, {"md5", MD5},
	{"blake3", blake3Name}, {"b3sum", blake3Name},
	{"blake2bp", "blake2bp"}, {"blake2sum", anyBLAKE2}, {"blake2s", "blake2s"}, {"blake2x", "blake2x"},
	{"blake2b512", "blake2b-512"}, {"blake2b384", "blake2b-384"}, {"blake2b256", "blake2b-256"},
	{"blake2b224", "blake2b-224"}, {"blake2b160", "blake2b-160"}, {"blake2b128", "blake2b-128"},
	{"blake2b", anyBLAKE2b}, {"b2sum", anyBLAKE2b}, {"blake2", anyBLAKE2},
	{"keccak", "keccak"}, {"shake128", "shake"}, {"shake256", "shake"}, {"sm3sum", "sm3"}, {"streebog", "streebog"},
	{"ripemd", "ripemd"}, {"rmd160", "ripemd"}, {"whirlpool", "whirlpool"}, {"xxh", "xxhash"}, {"hmac", "hmac"},
}

// shortLabels count only where they stand alone.
var shortLabels = map[string]Algorithm{"b3": blake3Name, "b2": anyBLAKE2b, "sm3": "sm3"}

// Named finds the algorithm that a key, a file name or a phrase mentions, or "".
func Named(s string) Algorithm {
	plain := withoutSeparators(s)
	for i, l := range labels {
		if !strings.Contains(plain, l.spelling) {
			continue
		}
		if l.algorithm.IsUsual() {
			return l.algorithm
		}
		// "SHA-3 (Keccak)" and "HMAC-BLAKE2b" are not what their first label says.
		rest := strings.ReplaceAll(plain, l.spelling, " ")
		for _, other := range labels[i+1:] {
			if strings.Contains(rest, other.spelling) && !strings.HasPrefix(string(l.algorithm), string(other.algorithm)) {
				return unknown
			}
		}
		return l.algorithm
	}
	return shortLabels[strings.TrimSuffix(strings.TrimPrefix(plain, "."), ".txt")]
}

func withoutSeparators(s string) string {
	kept := make([]byte, 0, 64)
	for i := range len(s) {
		if c := s[i]; c != '-' && c != '_' && c != '/' && c != ' ' {
			kept = append(kept, c|0x20)
		}
	}
	return string(kept)
}
