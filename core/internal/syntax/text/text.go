// Package text tells text from other bytes, and decodes it as editors and
// shells save it.
package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/assay-verify/assay/core/internal/input/digest"
)

// HeadSize is how many of a file's first bytes decide what kind it is.
const HeadSize = 4096

// BOM is the byte order mark of UTF-8.
const BOM = "\xef\xbb\xbf"

// Is reports whether a file that starts with head is text.
func Is(head []byte) bool {
	head = head[:min(len(head), HeadSize)]
	if wide := wideEncodingOf(head); wide != nil {
		head, _ = wide.NewDecoder().Bytes(head) // the decoder replaces what it cannot read
	}
	if isZeroTerminated(head) {
		return true
	}
	control, zeros := 0, 0
	for i, c := range head {
		switch {
		case c >= ' ', '\b' <= c && c <= '\r', c == 0x1b: // logs hold backspaces and colour codes
		case c == 0:
			// One stray NUL should not make a checksum list binary. Binary formats have many, or one in their first
			// bytes.
			if zeros++; i < 16 || zeros > 2 {
				return false
			}
		default:
			control++
		}
	}
	return control <= 1+len(head)/50 || startsAsList(head)
}

// startsAsList reports whether a text starts with a digest. A short checksum list may have any control character in its
// file names.
func startsAsList(head []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimPrefix(head, []byte(`\`)), []byte(" "))
	return digest.Is(string(first))
}

// Wide reports whether text that starts with head is UTF-16 or UTF-32.
func Wide(head []byte) bool { return wideEncodingOf(head) != nil }

// Decode returns text as UTF-8 without a byte order mark, its lines ending in LF or CRLF.
// Bytes that are not UTF-8 are kept, since a file's name may consist of them.
func Decode(data []byte) string { return DecodeString(string(data)) }

// DecodeString is [Decode] without a copy of a text that is UTF-8 already.
func DecodeString(s string) string {
	if wide := wideEncodingOf([]byte(s[:min(len(s), sample)])); wide != nil {
		s, _ = wide.NewDecoder().String(s) // the decoder replaces what it cannot read
	}
	if head := s[:min(len(s), HeadSize)]; strings.Contains(head, "\x00") && isZeroTerminated([]byte(head)) {
		return `\` + zerosToLines.Replace(strings.TrimSuffix(s, "\x00"))
	}
	s = strings.TrimPrefix(s, BOM)
	// Beside LF, a lone CR redraws a progress bar and ends no line.
	if !strings.Contains(strings.TrimSuffix(s, "\n"), "\n") && !strings.HasSuffix(s, "\r\n") {
		return strings.ReplaceAll(s, "\r", "\n")
	}
	return s
}

// isZeroTerminated recognises the output of sha256sum -z. Decode turns it into the lines that the tool prints without
// -z.
func isZeroTerminated(data []byte) bool {
	first, _, ends := bytes.Cut(data[:min(len(data), HeadSize)], []byte{0})
	if !ends {
		return false
	}
	sum, name, _ := strings.Cut(string(first), " ")
	_, tagged, _ := strings.Cut(name, ") = ")
	return !bytes.Contains(first, []byte("\n")) && (digest.Is(tagged) || digest.Is(sum) && len(name) > 1 && (name[0] == ' ' || name[0] == '*'))
}

var zerosToLines = strings.NewReplacer("\x00", "\n\\", `\`, `\\`, "\n", `\n`, "\r", `\r`)

// FromWindows reads bytes that are not UTF-8 as Windows-1252.
func FromWindows(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	decoded, _ := charmap.Windows1252.NewDecoder().String(s) // every byte has a reading
	return decoded
}

// sample is how many of the first bytes decide the encoding.
const sample = 16

func wideEncodingOf(data []byte) encoding.Encoding {
	// Without a byte order mark, UTF-16 is recognised by ASCII characters that alternate with zero bytes.
	zeroAt := func(zero int) bool {
		for i := 0; i < sample; i += 2 {
			if len(data) < sample || data[i+zero] != 0 || data[i+1-zero] < '\t' || data[i+1-zero] > '~' {
				return false
			}
		}
		return true
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe, 0, 0}), bytes.HasPrefix(data, []byte{0, 0, 0xfe, 0xff}):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), zeroAt(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeroAt(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// Lines splits decoded text into lines, without their endings.
func Lines(s string) []string {
	lines := strings.Split(strings.TrimSuffix(s, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, "\r")
	}
	return lines
}
