package data

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// MayHold reports whether a text that starts with head is of a kind that holds data.
func MayHold(head *syntax.Source) bool {
	return isTable(head) || slices.Contains([]string{".yaml", ".yml", ".toml"}, head.Extension()) || head.ResemblesJSON() || mayBePrinted(head)
}

// Read returns the values of a data file, or nil where it has none.
func Read(src *syntax.Source) *File {
	switch extension := src.Extension(); {
	case isTable(src):
		return readTable(src)
	case (extension == ".yaml" || extension == ".yml") && src.FitsYAML():
		return readYAMLOrTOML(src.YAML(), true)
	case extension == ".toml":
		return readYAMLOrTOML(src.TOML(), false)
	case src.Head().ResemblesJSON():
		if file := readJSON(src); file != nil || src.IsNamedJSON() {
			return file
		}
	}
	return readPrinted(src)
}

func readJSON(src *syntax.Source) *File {
	cursor := cursor{text: src.Text, place: place{1, 1}}
	rest := withoutPreamble(src.Text)
	skipped := len(src.Text) - len(rest)
	if skipped > 0 {
		src = syntax.ParseContext(src.Context(), src.Name, rest, src.Nesting)
	}
	// assay's own reports repeat the figures, and would seem to confirm them.
	if strings.HasPrefix(src.Root.Get("schema").Text(), "assay.") {
		return nil
	}
	b := newBuilder()
	b.reserve(strings.Count(src.Text, ",") + strings.Count(src.Text, "{") + strings.Count(src.Text, "[") + 2)
	b.start(Array, "", place{1, 1})
	for record := range src.Records() {
		if record.Err != nil && !src.IsNamedJSON() && !record.Err.CutShort {
			return nil // a log that starts with JSON
		}
		// A line that is no JSON at all, such as a comment, hides nothing.
		b.file.IsBroken = b.file.IsBroken || record.Err != nil && record.Root.Exists()
		if record.Root.Exists() {
			b.tree(record.Root, func(n tree.Node) place { return cursor.at(skipped + record.Offset + n.Offset()) })
		}
		if b.file.IsCut {
			break
		}
	}
	b.unwrapSingle()
	return b.finish()
}

// withoutPreamble drops the comments above a JSON text, and the code fence that it was copied with.
func withoutPreamble(text string) string {
	for {
		start := strings.TrimLeft(text, " \t\r\n")
		if !strings.HasPrefix(start, "//") && !strings.HasPrefix(start, "#") && !strings.HasPrefix(start, "```") {
			return text
		}
		_, text, _ = strings.Cut(start, "\n")
	}
}

// readYAMLOrTOML converts a parsed tree. That of YAML is an array of its documents.
func readYAMLOrTOML(record *syntax.Record, isArrayOfDocuments bool) *File {
	if record == nil || !record.Root.Exists() {
		return nil
	}
	root, b := record.Root, newBuilder()
	if documents := slices.Collect(root.Children()); isArrayOfDocuments && len(documents) == 1 {
		root = documents[0]
	}
	b.tree(root, func(n tree.Node) place { return place{line: n.Line()} })
	return b.finish()
}

func (b *builder) tree(n tree.Node, placeOf func(tree.Node) place) {
	switch n.Kind() {
	case tree.String:
		at := placeOf(n)
		if at.column > 0 {
			at.column++ // past the quote
		}
		if len(n.Raw()) > 2*longestLabel { // too long to be kept, so not worth decoding
			b.scalar(n.Key(), n.Raw(), at)
		} else {
			b.scalar(n.Key(), strings.TrimSpace(n.Text()), at)
		}
	case tree.Array, tree.Object:
		kind := Object
		if n.Kind() == tree.Array {
			kind = Array
		}
		b.start(kind, n.Key(), placeOf(n))
		for child := range n.Children() {
			b.tree(child, placeOf)
		}
		b.end()
	default:
		b.scalar(n.Key(), n.Raw(), placeOf(n))
	}
}

// A cursor converts byte offsets to lines and columns. Offsets must not decrease from call to call.
type cursor struct {
	text   string
	offset int
	place
}

func (c *cursor) at(offset int) place {
	passed := c.text[c.offset:offset]
	for end := strings.IndexByte(passed, '\n'); end >= 0; end = strings.IndexByte(passed, '\n') {
		c.line, c.column, passed = c.line+1, 1, passed[end+1:]
	}
	c.offset, c.column = offset, c.column+utf8.RuneCountInString(passed)
	return c.place
}
