// Package hygiene checks for what should not have been published.
package hygiene

import (
	"strings"
	"unicode"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase/secret"
	"github.com/assay-verify/assay/core/report"
)

// Checks lists this package's checks.
var Checks = []*check.Check{exposedSecret, homeFolder, gpuSerial}

var exposedSecret = &check.Check{
	ID:       "exposed-secret",
	Severity: report.Warning,
	Title:    "Private keys and access tokens",
	Remedy:   "Tell the author at once. Each must be revoked: deleting the file does not undo its publication.",
	Doc: `A file contains a private key, a bearer token, or a token of a well-known service such as GitHub, Hugging Face, OpenAI
or AWS. Placeholders are ignored, and no report repeats a secret. Other kinds of secret are not recognised, so a bundle without
this finding may still contain one.`,
	Scan: func(s *check.Scan) {
		const mostReported = 10
		s.Examined()
		matches := secret.Find(s.Text)
		for _, m := range matches[:min(len(matches), mostReported)] {
			s.Reportf(check.Line(s.LineAt(m.Start), m.Kind), "this line holds %s, which anyone who has the bundle can use", m.Kind)
		}
	},
}

type serialSeen struct{}

var gpuSerial = &check.Check{
	ID:       "gpu-serial",
	Severity: report.Note,
	Title:    "Files that identify a GPU",
	Remedy:   "This does not affect the results, but it reveals which machine ran them.",
	Doc: `A file contains a GPU's serial number or UUID, which identifies one physical card. Values of all zeros are ignored.
Reported once for each file, without the number.`,
	Scan: func(s *check.Scan) {
		s.Examined()
		if evidence.Kept[serialSeen](*s.Facts) != nil { // in an earlier piece of a long file
			return
		}
		at := firstFitting(s.Text, []string{"GPU-", `serial"`, "Serial Number"}, func(_, marker, after string) bool {
			const uuidLength, serialLength = 36, 13
			if marker == "GPU-" {
				id := leading(after, func(r rune) bool { return r == '-' || unicode.Is(unicode.ASCII_Hex_Digit, r) })
				return len(id) == uuidLength && strings.Count(id, "0") < uuidLength/2
			}
			serial := leading(strings.TrimLeft(after, ` :"`), unicode.IsDigit)
			return len(serial) == serialLength && strings.Trim(serial, "0") != ""
		})
		if at >= 0 {
			evidence.Update(s.Facts, func(*serialSeen) {})
			s.Reportf(check.Line(s.LineAt(at)), "a serial number or UUID here identifies one physical GPU")
		}
	},
}

// firstFitting gives the offset of the first marker in a text that fits, or -1.
func firstFitting(text string, markers []string, fits func(before, marker, after string) bool) int {
	first := len(text)
	for _, marker := range markers {
		for from := 0; from < first; {
			i := strings.Index(text[from:first], marker)
			if i < 0 {
				break
			}
			if from += i + len(marker); fits(text[:from-len(marker)], marker, text[from:]) {
				first = from - len(marker)
			}
		}
	}
	if first == len(text) {
		return -1
	}
	return first
}

func leading(s string, belongs func(rune) bool) string {
	return s[:len(s)-len(strings.TrimLeftFunc(s, belongs))]
}
