package writeup

import (
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax"
)

// largest is the size of the largest file that is read as a write-up. It limits time and memory.
const largest = 4 << 20

// deepest bounds the nesting of markup. What lies deeper keeps its text and loses its style.
const deepest = 64

// MayBe reports whether a file with this base name can be a write-up.
func MayBe(name string) bool { return readerFor(name) != nil }

// Read returns nil for a file that is no write-up, for a piece of a long file, and once src is cancelled.
func Read(src *syntax.Source) *Document {
	read := readerFor(src.Name)
	if read == nil || src.IsPiece || len(src.Text) > largest || isPlainName(src.Name) && !isWrittenByPerson(src.Text) {
		return nil
	}
	b := newBuilder(src)
	if read(b); src.Cancelled() {
		return nil
	}
	return b.document
}

func readerFor(name string) func(*builder) {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdx":
		return readMarkdown
	case ".tex":
		return readLaTeX
	case ".rst":
		return readReStructuredText
	}
	if isPlainName(name) {
		return readPlain
	}
	return nil
}
