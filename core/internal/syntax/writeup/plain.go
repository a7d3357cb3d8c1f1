package writeup

import "strings"

// A line is a part of the source up to a line break, without the spaces at its end.
type line struct {
	text   string
	offset int
	// next is the offset of the following line.
	next int
}

func lineAt(source string, offset int) line {
	next := min(find(source, offset, len(source), "\n")+1, len(source))
	return line{strings.TrimRight(source[offset:next], spaces), offset, next}
}

func (l line) indentation() int { return len(l.text) - len(strings.TrimLeft(l.text, " \t")) }

// A plainReader reads the parts of plain text that Markdown has no syntax for, such as aligned tables. The rest is
// parsed as Markdown, whose paragraphs, lists and code follow the conventions of plain text.
type plainReader struct {
	*builder
	// markup is the copy of the source that is read as Markdown.
	markup             []byte
	isReStructuredText bool
}

func readPlain(b *builder)            { (&plainReader{builder: b}).read() }
func readReStructuredText(b *builder) { (&plainReader{builder: b, isReStructuredText: true}).read() }

func (r *plainReader) read() {
	r.markup = []byte(r.source)
	var above line
	for at := 0; at < len(r.source) && !r.cancelled(); {
		l := lineAt(r.source, at)
		at, above = r.block(l, above), l
	}
	taken := r.document.Blocks
	r.document.Blocks = nil
	r.markdown(r.markup)
	r.document.Blocks = inSourceOrder(taken, r.document.Blocks)
}

// block reads the block that starts on a line, and returns the offset after it.
func (r *plainReader) block(l, above line) int {
	content := l.text[l.indentation():]
	switch {
	case content == "":
		return l.next
	case l.underlines(above):
		if l.text[0] != '=' {
			copy(r.markup[l.offset:], strings.Repeat("-", len(l.text)))
		}
		return l.next
	case strings.HasPrefix(content, "```") && !strings.Contains(strings.TrimLeft(content, "`"), "`"),
		strings.HasPrefix(content, "~~~") && !r.isReStructuredText:
		return lineAt(r.source, find(r.source, l.next, len(r.source), content[:3])).next
	case strings.HasPrefix(content, "<!--"):
		return lineAt(r.source, find(r.source, l.offset, len(r.source), "-->")).next
	case strings.HasPrefix(content, bullet+" "):
		copy(r.markup[l.offset+l.indentation():], "-  ")
		return l.next
	case r.isReStructuredText && (strings.HasPrefix(content, ".. ") || strings.HasSuffix(content, "::")):
		return r.directive(l, content)
	}
	if end := r.table(l); end > l.offset {
		return end
	}
	if isBorder(content) && len(content) > 3 && !strings.Contains(content, "|") {
		blank(r.markup[l.offset:l.next])
	}
	return l.next
}

// underlines reports whether the line makes a heading of the one above it.
func (l line) underlines(above line) bool {
	// Three tildes under a longer line open a block of code.
	if above.next != l.offset || above.text == "" || len(l.text) < 3 || len(l.text) == 3 && len(above.text) > 3 {
		return false
	}
	return strings.ContainsAny(l.text[:1], `=-~^*#"+`) && strings.Trim(l.text, l.text[:1]) == ""
}

// directive reads a comment, a directive or the start of a literal block in reStructuredText.
func (r *plainReader) directive(l line, content string) int {
	name, _, isDirective := strings.Cut(content, "::")
	kind, from := Code, l.next
	switch name {
	case ".. code", ".. code-block", ".. sourcecode", ".. math", ".. raw", ".. image", ".. toctree":
	default:
		if !isDirective {
			kind, from = Comment, l.offset+l.indentation()+len(".. ")
		} else if strings.HasPrefix(name, ".. ") {
			return l.next // A note or a table holds text like any other.
		}
	}
	end := l.next
	for end < len(r.source) {
		inner := lineAt(r.source, end)
		if inner.text != "" && inner.indentation() <= l.indentation() {
			break
		}
		end = inner.next
	}
	r.verbatim(kind, from, end)
	if strings.HasPrefix(content, ".. ") {
		from = l.offset
	}
	blank(r.markup[from:end])
	return end
}

// inSourceOrder merges the blocks that plainReader read with those that were parsed as Markdown.
func inSourceOrder(taken, rest []Block) []Block {
	starts := make([]int, len(taken))
	for i, block := range taken {
		starts[i] = startOf(block)
	}
	blocks, next := make([]Block, 0, len(taken)+len(rest)), 0
	for _, block := range rest {
		for start := startOf(block); next < len(taken) && starts[next] < start; next++ {
			blocks = append(blocks, taken[next])
		}
		blocks = append(blocks, block)
	}
	return append(blocks, taken[next:]...)
}

func startOf(block Block) int {
	if len(block.Text) > 0 {
		return block.Text[0].Offset
	}
	return block.RowsOffset()
}
