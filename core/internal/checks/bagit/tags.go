package bagit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

var versions = []string{"0.93", "0.94", "0.95", "0.96", "0.97", "1.0"}

// readDeclaration reads bagit.txt. If that is missing, the finding is reported on another tag file.
func (b *bag) readDeclaration(other *evidence.File) {
	file := b.tags["bagit.txt"]
	if file == nil {
		b.fail(other, 0, "a manifest beside data/ makes this folder a bag, and it has no bagit.txt")
		return
	}
	if int64(len(textOf(file))) != file.Size {
		b.fail(file, 1, "bagit.txt must be UTF-8 without a byte order mark")
	}
	lines := text.Lines(strings.TrimRight(textOf(file), "\r\n"))
	if len(lines) != 2 {
		b.fail(file, 0, "bagit.txt must have exactly two lines, BagIt-Version and Tag-File-Character-Encoding")
	}
	for i, want := range []string{"BagIt-Version", "Tag-File-Character-Encoding"}[:min(len(lines), 2)] {
		label, spaced, _ := strings.Cut(lines[i], ":")
		value := strings.TrimSpace(spaced)
		b.isRFC = b.isRFC || i == 0 && value == "1.0"
		switch {
		case strings.TrimSpace(label) != want || value == "":
			b.fail(file, i+1, "this line of bagit.txt must state %s", want)
		case b.isRFC && (label != want || spaced[1:] != value):
			b.fail(file, i+1, "version 1.0 allows no space in this line but one after the colon")
		case i == 0 && !slices.Contains(versions, value):
			b.fail(file, 1, "%q is no version of BagIt", phrase.Clip(value, 20))
		}
	}
}

// readFetch checks that each line is "URL LENGTH PATH", with a payload path that the manifests list.
func (b *bag) readFetch() {
	file := b.tags["fetch.txt"]
	for i, line := range text.Lines(textOf(file)) {
		address, rest := cutField(line)
		length, written := cutField(rest)
		if _, err := strconv.ParseUint(length, 10, 64); address == "" {
			continue
		} else if written == "" || err != nil && length != "-" {
			b.fail(file, i+1, "a line of fetch.txt must be a URL, a length and a path")
			continue
		}
		switch name := b.decode(written); {
		case !isInside(name) || !strings.HasPrefix(path.Clean(name), "data/"):
			b.fail(file, i+1, "%s lies outside the bag's payload", name)
		case b.omitting(key(name)) != nil:
			b.fail(file, i+1, "%s is to be fetched, and %s does not list it", name, path.Base(b.omitting(key(name)).Path))
		}
	}
}

// checkInfo checks the syntax of the bag's metadata, and compares Payload-Oxum with the payload.
func (b *bag) checkInfo(payload []*evidence.File) {
	file := cmp.Or(b.tags["bag-info.txt"], b.tags["package-info.txt"])
	var size int64
	for _, f := range payload {
		size += f.Size
	}
	for i, line := range text.Lines(textOf(file)) {
		label, value, isElement := strings.Cut(line, ":")
		switch found := fmt.Sprintf("%d.%d", size, len(payload)); {
		case line == "" || line[0] == ' ' || line[0] == '\t':
		case !isElement || b.isRFC && label != strings.TrimSpace(label):
			b.fail(file, i+1, "this line must be a label, a colon and a value")
		case strings.EqualFold(strings.TrimSpace(label), "Payload-Oxum") && strings.TrimSpace(value) != found:
			b.fail(file, i+1, "Payload-Oxum is %s, and the payload has %s in %s", phrase.Clip(strings.TrimSpace(value), 40),
				phrase.Count(size, "byte", "bytes"), phrase.Count(len(payload), "file", "files"))
		}
	}
}

func cutField(line string) (field, rest string) {
	line = strings.TrimLeft(line, " \t")
	if end := strings.IndexAny(line, " \t"); end >= 0 {
		return line[:end], strings.TrimLeft(line[end:], " \t")
	}
	return line, ""
}
