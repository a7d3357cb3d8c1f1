package bagit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

type manifest struct {
	file   *evidence.File
	ofTags bool
	// lines holds where each path is listed, by its key.
	lines map[string]int
}

// key is the same for the spellings of one path.
func key(name string) string { return path.Clean(norm.NFC.String(text.FromWindows(name))) }

var (
	// Before 1.0 nothing is encoded, but the tools of that time do encode line breaks.
	decodeBreaks = strings.NewReplacer("%0A", "\n", "%0a", "\n", "%0D", "\r", "%0d", "\r")
	decodeRFC    = strings.NewReplacer("%0A", "\n", "%0a", "\n", "%0D", "\r", "%0d", "\r", "%25", "%")
)

func (b *bag) decode(name string) string {
	if b.isRFC {
		return decodeRFC.Replace(name)
	}
	if decoded := decodeBreaks.Replace(name); decoded != name && len(within(b.files, b.prefix+name)) == 0 {
		return decoded
	}
	return name
}

// isInside reports whether a path stays in the bag, on every system.
func isInside(name string) bool {
	parts := strings.Split(strings.ReplaceAll(name, `\`, "/"), "/")
	return parts[0] != "" && !strings.HasPrefix(name, "~") && !strings.Contains(parts[0], ":") && !slices.Contains(parts, "..")
}

func (b *bag) readManifest(file *evidence.File, algorithm digest.Algorithm, ofTags bool) *manifest {
	m := &manifest{file, ofTags, map[string]int{}}
	for i, line := range text.Lines(textOf(file)) {
		sum, written := cutField(line)
		if sum == "" {
			continue
		}
		if written == "" || digest.HexPrefix(sum) < len(sum) || algorithm.Computed() && len(sum) != algorithm.HexLength() {
			b.fail(file, i+1, "this line must be a %s digest and a path", algorithm)
			continue
		}
		if name := b.decode(strings.TrimPrefix(written, "*")); b.admit(m, i+1, name) {
			file.Add(claim.Claim{Line: i + 1, Algorithm: algorithm, Digest: sum, Name: name, Size: claim.NoSize, Tie: claim.Listed})
		}
		if written[0] == '*' || strings.HasPrefix(written, "./") {
			b.warn(file, i+1, "the path %s starts with a mark that BagIt does not have", written)
		}
	}
	if !algorithm.Computed() {
		file.MarkUnread(0, "it lists "+string(algorithm)+" checksums, which assay does not compute")
	}
	return m
}

// admit reports whether a manifest may list a path.
func (b *bag) admit(m *manifest, line int, name string) bool {
	listed := key(name)
	algorithm, isTagManifest := manifestKind(listed)
	switch earlier, inPayload := m.lines[listed], strings.HasPrefix(listed, "data/"); {
	case !isInside(name):
		b.fail(m.file, line, "%s lies outside the bag", name)
		return false
	case !m.ofTags && !inPayload:
		b.fail(m.file, line, "%s lies outside the bag's payload", name)
		return false
	case m.ofTags && inPayload, b.isRFC && isTagManifest && algorithm != "":
		b.fail(m.file, line, "a tag manifest must not list %s", name)
	case earlier > 0 && b.isRFC:
		b.fail(m.file, line, "%s is listed on line %d already", name, earlier)
	case earlier > 0:
		b.warn(m.file, line, "%s is listed on line %d already", name, earlier)
	default:
		m.lines[listed] = line
	}
	return true
}

// omitting gives a payload manifest that should list a path and does not. Before 1.0, any one may list it for all.
func (b *bag) omitting(listed string) *evidence.File {
	var omits *evidence.File
	for _, m := range b.manifests {
		if !m.ofTags && m.lines[listed] == 0 {
			omits = cmp.Or(omits, m.file)
		} else if !m.ofTags && !b.isRFC {
			return nil
		}
	}
	return omits
}
