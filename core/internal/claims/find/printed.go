package find

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

var gpgLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\S.*):(?: +([A-Z]+\d+) =)?((?: +[0-9A-F]{2,8})*)\s*$`)
})

// parseGPG reads what gpg --print-md prints, which is a name and groups of digits that go on in
// indented lines. With --print-mds there is one such record for each algorithm.
func parseGPG(lines []string) (entry, int) {
	e, taken := gpgRecord(lines)
	// An algorithm that assay does not compute adds nothing to a digest of the same file.
	if taken > 0 && taken < len(lines) {
		if next, more := gpgRecord(lines[taken:]); next.name == e.name && next.label != "" && !next.label.Computed() {
			taken += more
		}
	}
	return e, taken
}

func gpgRecord(lines []string) (entry, int) {
	const mostLines = 9
	first := strings.TrimSpace(lines[0])
	if !strings.Contains(first, ":") || len(first) > claim.LongestName || !strings.ContainsAny(first[len(first)-1:], ":=0123456789ABCDEF") {
		return entry{}, 0
	}
	// The pattern is slow, and most lines with a colon end in other text than groups of digits.
	if before := strings.TrimRight(first, " 0123456789ABCDEF"); !strings.HasSuffix(before, ":") && !strings.HasSuffix(before, " =") {
		return entry{}, 0
	}
	m := gpgLine().FindStringSubmatch(lines[0])
	if m == nil {
		return entry{}, 0
	}
	groups, taken := strings.Fields(m[3]), 1
	for ; taken < min(len(lines), mostLines) && isIndentedGroups(lines[taken]); taken++ {
		groups = append(groups, strings.Fields(lines[taken])...)
	}
	e := entry{hex: strings.ToLower(strings.Join(groups, "")), name: m[1], label: digest.Named(m[2]), byTool: true}
	if !digest.Is(e.hex) || len(groups[0]) > len("01234567") || e.label == "" && (m[2] != "" || !isFileKey(e.name)) {
		return entry{}, 0
	}
	return e, taken
}

func isIndentedGroups(line string) bool {
	return strings.HasPrefix(line, " ") && strings.TrimSpace(line) != "" && strings.Trim(line, " \r0123456789ABCDEF") == ""
}

// printedEntries reads a sidecar that has its checksum in any other form that a user may expect, such as base64.
func printedEntries(text, sidecar string, label digest.Algorithm) (entries []entry) {
	// A plain digest beside a name is left to the readers that know what the name is.
	if !digest.IsChecksum(text) || digest.Contains(text) && slices.ContainsFunc(strings.Fields(text), hasExtension) {
		return nil
	}
	checksums, err := digest.ParseChecksums(text)
	if err != nil {
		return nil
	}
	for _, c := range checksums {
		e := entry{hex: c.Hex, name: sidecar, label: c.Algorithm}
		if c.Algorithm.IsUsual() && label != "" && !label.IsUsual() {
			e.label = label
		}
		entries = append(entries, e)
	}
	return entries
}
