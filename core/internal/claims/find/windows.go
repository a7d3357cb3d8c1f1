package find

import (
	"regexp"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// parseCertutil reads what certutil -hashfile prints, in English, German, French or Spanish:
//
//	SHA256 hash of a.txt:
//	DIGEST, in older versions with a space after each byte
//	CertUtil: -hashfile command completed successfully.
func parseCertutil(lines []string) (entry, int) {
	if len(lines) < 2 || !strings.HasSuffix(strings.TrimSpace(lines[0]), ":") {
		return entry{}, 0
	}
	hex := strings.ReplaceAll(lines[1], " ", "")
	if !digest.Is(hex) {
		return entry{}, 0
	}
	m := certutilHeading().FindStringSubmatch(lines[0])
	if m == nil {
		return entry{}, 0
	}
	e := entry{hex: hex, name: m[2], label: digest.Named(m[1]), byTool: true, below: 1}
	if len(lines) > 2 && strings.HasPrefix(strings.TrimSpace(lines[2]), "CertUtil") {
		return e, 3
	}
	// A sentence may have this form too.
	if !hasExtension(e.name) || strings.ContainsAny(e.name, " `[") {
		return entry{}, 0
	}
	return e, 2
}

var certutilHeading = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:Hachage |Hash )?((?:SHA|MD)\d+)(?:[ -][hH]ash)? (?:of file|of|der Datei|von|du fichier|de archivo|de) (.+?)[ \x{a0}]?:\s*$`)
})

// parseProperties reads a record of Get-FileHash | Format-List, which wraps a long value onto indented lines.
func parseProperties(lines []string) (entry, int) {
	const column = len("Algorithm : ")
	if !strings.HasPrefix(lines[0], "Algorithm : ") {
		return entry{}, 0
	}
	var values [3]string
	e, taken := entry{byTool: true}, 0
	for i, label := range []string{"Algorithm : ", "Hash      : ", "Path      : "} {
		if i == 1 {
			e.below = taken
		}
		for prefix := label; taken < len(lines) && strings.HasPrefix(lines[taken], prefix); prefix = strings.Repeat(" ", column) {
			if values[i], taken = values[i]+lines[taken][column:], taken+1; len(values[i]) > claim.LongestName {
				return entry{}, 0
			}
		}
	}
	if e.label, e.hex, e.name = digest.Named(values[0]), strings.TrimSpace(values[1]), strings.TrimSpace(values[2]); !digest.Is(e.hex) || e.name == "" {
		return entry{}, 0
	}
	return e, taken
}
