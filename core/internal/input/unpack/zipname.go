package unpack

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// zipNames returns an entry's name, and the others that some tools read from its header instead.
func zipNames(c centralRecord, unicodeName string) (name string, aliases []string, err error) {
	name = c.rawName
	if !isASCII(name) && (c.flags&zipIsUTF8 == 0 || !utf8.ValidString(name)) {
		legacy, _ := charmap.CodePage437.NewDecoder().String(name) // every byte has a reading
		if utf8.ValidString(name) {
			aliases = append(aliases, legacy)
		} else {
			name = legacy
		}
	}
	if unicodeName != "" && unicodeName != name {
		if !canStandFor(c.rawName, unicodeName) {
			return "", nil, fmt.Errorf("has the other name %s in its Unicode field", unicodeName)
		}
		name, aliases = unicodeName, append(aliases, name)
	}
	switch hasSlash, isUnix := strings.Contains(name, "/"), c.creator == creatorUnix; {
	case !strings.Contains(name, `\`):
	case hasSlash && isUnix: // it is part of a name, and stays so
	case hasSlash || isUnix:
		return "", nil, errors.New("has a backslash that only some tools take for a slash")
	default:
		name = strings.ReplaceAll(name, `\`, "/")
	}
	return name, aliases, nil
}

// name reads Info-ZIP's Unicode field, which counts only while it has the checksum of the header's name.
func (f zipFields) name(rawName string) (string, error) {
	const version, nameAt = 1, 5
	if len(f.unicodeName) < nameAt {
		return "", nil
	}
	isChecked := func(name string) bool { return le32(f.unicodeName[1:]) == crc32.ChecksumIEEE([]byte(name)) }
	name := string(f.unicodeName[nameAt:])
	if isChecked(rawName) && f.unicodeName[0] == version && name != "" && utf8.ValidString(name) {
		return name, nil
	}
	// bsdtar accepts a field of any version, and computes the checksum after it has converted the name.
	if slices.ContainsFunc([]string{rawName, norm.NFC.String(rawName), norm.NFD.String(rawName), strings.ReplaceAll(rawName, `\`, "/")}, isChecked) {
		return "", errors.New("has a Unicode name that only some tools use")
	}
	return "", nil
}

// canStandFor reports whether a header's name can be a Unicode name in an older character set.
// The folders must be the same, and so must the ASCII at both ends of each part.
func canStandFor(rawName, unicodeName string) bool {
	if !isASCII(rawName) && utf8.ValidString(rawName) {
		return norm.NFC.String(rawName) == norm.NFC.String(unicodeName)
	}
	rawParts, parts := strings.Split(rawName, "/"), strings.Split(unicodeName, "/")
	return slices.EqualFunc(rawParts, parts, func(raw, part string) bool {
		first := strings.IndexFunc(part, isNotASCII)
		if first < 0 {
			return raw == part
		}
		start, end := part[:first], part[len(strings.TrimRightFunc(part, func(r rune) bool { return !isNotASCII(r) })):]
		return len(raw) >= len(start)+len(end) && strings.HasPrefix(raw, start) && strings.HasSuffix(raw, end) && raw != "" && raw != "." && raw != ".git"
	})
}
