package integrity

import (
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/report"
)

var (
	revisionWords = words.SetOf(`revision commit rev sha sha256 digest hash`)
	// mayBeEmpty marks what is honestly empty at times, and the start of a hash chain.
	mayBeEmpty = words.SetOf(`stderr stdout diff patch status dirty output content response text error reasoning body prev previous parent`)
)

var placeholder = &check.Check{
	ID:       "placeholder-provenance",
	Severity: report.Warning,
	Title:    "Placeholders in place of a commit or checksum",
	Remedy:   "They do not show what was run. Ask the author for the real commits and checksums.",
	Doc: `A JSON field should identify a version, but holds a placeholder: a checksum or commit of all zeros, the checksum of
empty input, or a revision that is "unknown". The checksum of a named empty file, or of an empty diff or output, is not reported.
Reported once for each file.`,
	Scan: func(s *check.Scan) {
		const mostNamed = 5
		var fields, keys []string
		line := 0
		isOfFile := sync.OnceValue(func() map[string]bool { return statedDigests(s.Claims) })
		for node := range s.Root.All() {
			if node.Kind() != tree.String || len(node.Raw()) > 140 {
				continue
			}
			if what := placeholderIn(node, isOfFile); what != "" {
				if line = cmp.Or(line, node.Line()); len(fields) < mostNamed {
					what = node.Path() + " is " + what
				}
				fields, keys = append(fields, what), append(keys, node.Key())
			}
		}
		if len(s.Claims) > 0 && s.Root.Exists() {
			s.Examined()
		}
		if len(fields) > 0 {
			s.Reportf(check.Line(line, keys), "%s, so %s nothing", phrase.List(fields, mostNamed), phrase.Agree(len(fields), "it identifies", "they identify"))
		}
	},
}

func placeholderIn(node tree.Node, isOfFile func() map[string]bool) string {
	value := strings.TrimPrefix(strings.Trim(node.Raw(), `"`), "sha256:")
	isZeros, isUnknown := len(value) >= 7 && strings.Trim(value, "0") == "", strings.EqualFold(strings.TrimRight(value, "0"), "unknown")
	if !isZeros && !isUnknown && !digest.OfNothing(value) {
		return ""
	}
	switch key := words.Of(node.Key()); {
	case mayBeEmpty.HasAny(key) || !revisionWords.HasAny(key) && !digest.Is(value):
		return ""
	case isZeros:
		return "all zeros"
	case isUnknown:
		return strconv.Quote(value)
	case node.Parent().Get("bytes").Raw() == "0" || isOfFile()[value]:
		return ""
	}
	return "the checksum of empty input"
}

func statedDigests(claims []claim.Claim) map[string]bool {
	stated := map[string]bool{}
	for _, c := range claims {
		stated[c.Digest] = stated[c.Digest] || c.Tie >= claim.Stated
	}
	return stated
}
