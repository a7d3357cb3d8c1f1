// Package secret finds private keys and access tokens in text.
//
// It knows only shapes that cannot be mistaken. Scanners with hundreds of
// regular expressions are far too slow and too large to run over every byte in a browser.
package secret

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Match is one secret.
type Match struct {
	// Kind says what it is, and holds no part of it.
	Kind       string
	Start, End int
}

// shortest is the length of the shortest token.
const shortest = 20

var shapes = []struct {
	prefix      string
	least, most int // the length, with the prefix
	kind        string
}{
	{"ghp_", 40, 255, "a GitHub token"}, {"gho_", 40, 255, "a GitHub token"}, {"ghs_", 40, 255, "a GitHub token"},
	{"ghu_", 40, 255, "a GitHub token"}, {"ghr_", 40, 255, "a GitHub token"}, {"github_pat_", 50, 255, "a GitHub token"},
	{"glpat-", 26, 255, "a GitLab token"}, {"hf_", 33, 45, "a Hugging Face token"}, {"sk-", 32, 255, "an API key"},
	{"sk_live_", 28, 255, "a Stripe key"}, {"AKIA", 20, 20, "an AWS access key"}, {"ASIA", 20, 20, "an AWS access key"},
	{"AIza", 39, 39, "a Google API key"}, {"xoxb-", 30, 255, "a Slack token"}, {"xoxp-", 30, 255, "a Slack token"},
	{"npm_", 40, 40, "an npm token"}, {"pypi-AgE", 60, 1024, "a PyPI token"}, {"nvapi-", 50, 255, "an NVIDIA API key"},
	{"tskey-", 30, 255, "a Tailscale key"},
}

var inToken = func() (table [256]bool) {
	for c := range table {
		table[c] = c < 0x80 && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) || c == '_' || c == '-')
	}
	return table
}()

// Find gives the secrets in s, in order.
func Find(s string) []Match {
	if len(s) < shortest {
		return nil
	}
	matches := privateKeys(s)
	// Looking backwards from the far end of a window skips most bytes unseen.
	for start := 0; start+shortest <= len(s); {
		end := start + shortest
		i := end - 1
		for i >= start && inToken[s[i]] {
			i--
		}
		if i >= start {
			start = i + 1
			continue
		}
		for end < len(s) && inToken[s[end]] {
			end++
		}
		if start > 0 && s[start-1] == '\\' { // the n of \n
			start++
		}
		if kind := kindOf(s[start:end], s[:start]); kind != "" {
			matches = append(matches, Match{kind, start, end})
		}
		start = end + 1
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return matches
}

func kindOf(word, before string) string {
	for _, shape := range shapes {
		if word[0] == shape.prefix[0] && strings.HasPrefix(word, shape.prefix) && shape.least <= len(word) && len(word) <= shape.most &&
			looksRandom(word[len(shape.prefix):]) {
			return shape.kind
		}
	}
	if strings.HasSuffix(before, "Bearer ") && looksRandom(word) {
		return "a bearer token"
	}
	return ""
}

// looksRandom tells a secret from a placeholder or an identifier: it has a long stretch of many different characters.
func looksRandom(body string) bool {
	if lower := strings.ToLower(body); strings.Contains(lower, "example") || strings.Contains(lower, "xxxx") {
		return false
	}
	const stretch, variety = 16, 8
	return slices.ContainsFunc(strings.FieldsFunc(body, func(r rune) bool { return r == '-' || r == '_' }), func(part string) bool {
		return len(part) >= stretch && len(slices.Compact(slices.Sorted(slices.Values([]byte(part))))) >= variety
	})
}

func privateKeys(s string) []Match {
	const marker, shortestBody = "PRIVATE KEY", 40
	var matches []Match
	for from := 0; ; {
		i := strings.Index(s[from:], marker)
		if i < 0 {
			return matches
		}
		at := from + i
		from = at + len(marker)
		if !strings.Contains(s[max(0, at-24):at], "-----BEGIN ") {
			continue
		}
		const longestBody = 16 << 10
		body, _, _ := strings.Cut(s[from:min(len(s), from+longestBody)], "-----END")
		// A document about keys has the armour with nothing in it.
		if slices.ContainsFunc(strings.Fields(body), func(line string) bool { return len(line) >= shortestBody && looksRandom(line) }) {
			matches = append(matches, Match{"a private key", from, from + len(body)})
			from += len(body)
		}
	}
}

// Redact masks every secret in s.
func Redact(s string) string {
	matches := Find(s)
	if len(matches) == 0 {
		return s
	}
	var out strings.Builder
	done := 0
	for _, m := range matches {
		if m.Start >= done {
			out.WriteString(s[done:m.Start] + "[secret]")
		}
		done = max(done, m.End)
	}
	return out.String() + s[done:]
}
