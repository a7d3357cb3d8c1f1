package find

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay-verify/assay/core/internal/input/digest"
)

// hasExtension reports whether s ends as a file's name does. Versions, sentences and images do not.
func hasExtension(s string) bool {
	dot := strings.LastIndexByte(s, '.')
	extension := s[dot+1:]
	if dot < 0 || len(extension) == 0 || len(extension) > 12 || len(s) > 1024 || strings.ContainsAny(s, "\n\t") {
		return false
	}
	isAlphanumeric := func(r rune) bool { return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	return !strings.ContainsFunc(extension, func(r rune) bool { return !isAlphanumeric(r) }) &&
		(unicode.IsLetter(rune(extension[0])) || extension == "7z")
}

// isFileKey reports whether a key is a file's name, as in a map keyed by name.
func isFileKey(key string) bool {
	if strings.ContainsAny(key, `/\`) && !strings.Contains(key, " ") {
		return hasExtension(key) || !strings.HasPrefix(key, "checksum/") // an annotation of Kubernetes
	}
	// model.sha256 is a dotted key, but a.bin.sha256 is a sidecar.
	stem, extension, _ := strings.Cut(key, ".")
	isLabel := slices.Contains([]string{"com", "org", "io", "net"}, stem) && strings.Count(key, ".") > 1 // com.example.image
	return hasExtension(key) && !isLabel && (stem == "" || !digestWords[strings.ToLower(extension)])
}

func isURL(s string) bool { return strings.Contains(s, "://") }

// cutDigest reads a value that is a digest and nothing else, but for a label such as "sha256:".
func cutDigest(value string) (hex string, label digest.Algorithm, ok bool) {
	value = strings.TrimSpace(value)
	i := strings.LastIndexAny(value, ":= -")
	if hex = value[i+1:]; !digest.Is(hex) {
		return "", "", false
	}
	if i < 0 {
		return hex, "", true
	}
	const longestPrefix = len("blake2b-256: ")
	label = digest.Named(value[:i])
	return hex, label, label != "" && i < longestPrefix && !strings.Contains(strings.TrimRight(value[:i], ":= "), " ")
}

// needsLabel reports whether so many hex digits are more often an ID or a commit than a digest.
func needsLabel(hex string) bool { return digest.ByLength(len(hex)).Weak() }
