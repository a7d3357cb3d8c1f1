// Package hygiene checks for what should not have been published.
package hygiene

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase/secret"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/report"
)

// Checks lists this package's checks.
var Checks = []*check.Check{exposedSecret, homeFolder, gpuSerial}

var exposedSecret = &check.Check{
	ID:       "exposed-secret",
	Severity: report.Warning,
	Title:    "Private keys and access tokens",
	Remedy:   "Tell the author at once: each must be revoked, since taking the file down does not undo its publication.",
	Doc: `A text holds a private key, a bearer token, or a token in the shape of a well-known service, such as GitHub, Hugging
Face, OpenAI or AWS. Placeholders are passed over. No report repeats a secret. Other secrets are not recognised, so silence
here does not show that there are none.`,
	Scan: func(s *check.Scan) {
		const mostReported = 10
		s.Examined()
		matches := secret.Find(s.Text)
		for _, m := range matches[:min(len(matches), mostReported)] {
			s.Reportf(check.Line(s.LineAt(m.Start), m.Kind), "this line holds %s, which anyone who has the bundle can use", m.Kind)
		}
	},
}

var impersonalNames = words.SetOf(`user username you me runner ubuntu root admin example redacted public shared default jovyan
	vscode app appuser node ec2-user linuxbrew docker name`)

type homeSeen struct{}

var homeFolder = &check.Check{
	ID:       "home-folder",
	Severity: report.Note,
	Title:    "Files that name a home folder",
	Remedy:   "Harmless to the evidence, but the author may not have meant to publish an account's name.",
	Doc: `A text holds a path under /home, /Users or C:\Users, which gives away the name of an account. Stock names such as
ubuntu or runner are passed over. Reported once for each file, without the name.`,
	Scan: func(s *check.Scan) {
		s.Examined()
		reportFirst[homeSeen](s, []string{"/home/", "Users"}, "a path here lies in somebody's home folder, and so names their account", func(before, marker, after string) bool {
			if marker == "Users" && (!strings.HasSuffix(before, "/") && !strings.HasSuffix(before, `\`) || strings.IndexAny(after, `/\`) != 0) {
				return false
			}
			// The path starts here, or after a drive; example.org/home/news is none.
			before = strings.TrimRight(before, `/\`)
			if last, _ := utf8.DecodeLastRuneInString(before); unicode.IsLetter(last) && !strings.HasSuffix(before, "/mnt/c") {
				return false
			}
			name := leading(strings.TrimLeft(after, `/\`), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' })
			return name != "" && !impersonalNames[strings.ToLower(name)]
		})
	},
}

type serialSeen struct{}

var gpuSerial = &check.Check{
	ID:       "gpu-serial",
	Severity: report.Note,
	Title:    "Files that identify a GPU",
	Remedy:   "Harmless to the evidence, but it ties the runs to one machine.",
	Doc: `A text holds a GPU's serial number or UUID, which identifies one physical card. Zeroed ones are passed over.
Reported once for each file, without the number.`,
	Scan: func(s *check.Scan) {
		s.Examined()
		reportFirst[serialSeen](s, []string{"GPU-", `serial"`, "Serial Number"}, "a serial number or UUID here identifies one physical GPU", func(_, marker, after string) bool {
			const uuidLength, serialLength = 36, 13
			if marker == "GPU-" {
				id := leading(after, func(r rune) bool { return r == '-' || unicode.Is(unicode.ASCII_Hex_Digit, r) })
				return len(id) == uuidLength && strings.Count(id, "0") < uuidLength/2
			}
			serial := leading(strings.TrimLeft(after, ` :"`), unicode.IsDigit)
			return len(serial) == serialLength && strings.Trim(serial, "0") != ""
		})
	},
}

// reportFirst reports the first marker in a file that fits. Seen remembers that from one piece of a long file to the next.
func reportFirst[Seen any](s *check.Scan, markers []string, message string, fits func(before, marker, after string) bool) {
	if evidence.Kept[Seen](*s.Facts) != nil {
		return
	}
	first := len(s.Text)
	for _, marker := range markers {
		for from := 0; from < first; {
			i := strings.Index(s.Text[from:first], marker)
			if i < 0 {
				break
			}
			if from += i + len(marker); fits(s.Text[:from-len(marker)], marker, s.Text[from:]) {
				first = from - len(marker)
			}
		}
	}
	if first < len(s.Text) {
		evidence.Update(s.Facts, func(*Seen) {})
		s.Reportf(check.Line(s.LineAt(first)), "%s", message)
	}
}

func leading(s string, belongs func(rune) bool) string {
	return s[:len(s)-len(strings.TrimLeftFunc(s, belongs))]
}
