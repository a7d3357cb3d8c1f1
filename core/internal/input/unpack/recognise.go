package unpack

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/input/compression"
)

var archiveEndings = []string{".zip", ".tar", ".tgz", ".tzst", ".txz", ".tbz2", ".tar.gz", ".tar.zst", ".tar.xz", ".tar.bz2"}

// otherMagics start the formats that bsdtar or 7z would try before tar, besides those that assay reads.
var otherMagics = []string{"\x1f\x9d", "\x02\x21\x4c\x18", "\x04\x22\x4d\x18", "\x89LZO", "LZIP\x00", "LZIP\x01", "LRZI\x00", "GRZipII\x00",
	"\xed\xab\xee\xdb", "7z\xbc\xaf", "Rar!\x1a", "MSCF\x00\x00\x00\x00", "xar!\x00\x1c"}

// recognise detects the archive's format. The container is nil if the file is not an archive.
func (a *archive) recognise() (container, error) {
	head, err := a.read(0, min(a.file.Size, tarBlock))
	if err != nil {
		return nil, err
	}
	if startsAsZip(head) {
		if err := a.checkOnlyZip(head); err != nil {
			return nil, err
		}
		return openZip(a)
	}
	candidate := &tarArchive{archive: a, method: compression.Of(head)}
	if isTarHeader(head) {
		candidate.method = nil // as GNU tar decides; the first header is then checked for another format's magic
	}
	if err = candidate.probe(); err == nil {
		if candidate.zipEnd, err = a.findZipEnd(); err != nil {
			return nil, err
		}
		if candidate.zipEnd >= 0 && strings.HasSuffix(strings.ToLower(a.file.Path), ".zip") {
			return nil, a.bothFormats("tar", "a zip")
		}
		return candidate, nil
	}
	if a.fault.Load() != nil || isNamedAsArchive(a.file.Path) {
		return nil, a.damaged(err)
	}
	return nil, nil
}

func startsAsZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte(zipLocalMagic)) || bytes.HasPrefix(head, []byte(zipEndMagic))
}

// checkOnlyZip looks for the formats that bsdtar prefers to a zip, and whose magic is not at the start.
func (a *archive) checkOnlyZip(head []byte) error {
	const isoOffset, isoMagic = 32769, "CD001\x01"
	if isTarHeader(head) {
		return a.bothFormats("tar", "a zip")
	}
	if a.file.Size < isoOffset+int64(len(isoMagic)) {
		return nil
	}
	magic, err := a.read(isoOffset, int64(len(isoMagic)))
	if string(magic) == isoMagic {
		return a.bothFormats("zip", "a disc image")
	}
	return err
}

// startsAsAnotherFormat reports whether a tar's first header has the magic of another format. It can, because it starts
// with an arbitrary file name.
func startsAsAnotherFormat(header []byte) bool {
	if method := compression.Of(header); method != nil {
		// A name may well start with "BZh", so bzip2 needs a longer match.
		return method.Name != "bzip2" || compression.IsBzip2(header)
	}
	name := cString(header)
	isUuencoded := strings.Contains(name, "\n") && strings.Contains(name, "begin")
	isSkippableFrame := header[0]&0xf0 == 0x50 && bytes.HasPrefix(header[1:], []byte("\x2a\x4d\x18"))
	return startsAsZip(header) || isUuencoded || isSkippableFrame ||
		slices.ContainsFunc(otherMagics, func(magic string) bool { return bytes.HasPrefix(header, []byte(magic)) })
}

func (a *archive) bothFormats(first, second string) error {
	return a.ambiguous("the file is both a %s and %s", first, second)
}

// read returns a part of the archive.
func (a *archive) read(offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	if _, err := io.ReadFull(io.NewSectionReader(a, offset, size), data); err != nil {
		return nil, a.damaged(err)
	}
	return data, nil
}

// KindOf returns the kind of archive that starts with head, or "". A compressed tar is recognised by its name, since its
// first bytes show only the compression.
func KindOf(name string, head []byte) string {
	const tarMagicAt = 257
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return "zip"
	case bytes.HasPrefix(head, []byte("7z\xbc\xaf\x27\x1c")):
		return "7z"
	case bytes.HasPrefix(head, []byte("Rar!\x1a\x07")):
		return "RAR"
	case len(head) > tarMagicAt && head[tarMagicAt-1] == 0 && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")),
		compression.Of(head) != nil && isNamedAsArchive(name):
		return "tar"
	}
	return ""
}

func isNamedAsArchive(name string) bool {
	return slices.ContainsFunc(archiveEndings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}
