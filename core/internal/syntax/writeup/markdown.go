package writeup

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/assay-verify/assay/core/internal/syntax/markdown"
)

const bullet = "•"

type markdownReader struct {
	*builder
	html htmlReader
}

// A nesting is what lies around a block of Markdown.
type nesting struct {
	lists   int
	inQuote bool
}

func readMarkdown(b *builder) {
	source := []byte(b.source)
	if from, to, end := frontMatter(b.source); end > 0 {
		b.verbatim(Code, from, to)
		blank(source[:end])
	}
	b.markdown(source)
}

// markdown parses markup, which is a copy of the source in which parts may have been blanked out.
func (b *builder) markdown(markup []byte) {
	root, complete := markdown.Parse(b.ctx, markup)
	b.document.IsPartial = b.document.IsPartial || !complete
	b.document.Blocks = slices.Grow(b.document.Blocks, root.ChildCount())
	r := markdownReader{b, htmlReader{builder: b}}
	r.blocks(root, nesting{}, "")
	r.html.endTable()
}

// blank hides text from the parser, and keeps the offsets of what follows.
func blank(markup []byte) {
	for i := range markup {
		markup[i] = ' '
	}
	if len(markup) > 0 {
		markup[len(markup)-1] = '\n'
	}
}

// frontMatter finds the settings at the start of a file, and the end of their closing line.
func frontMatter(source string) (from, to, end int) {
	first, rest, _ := strings.Cut(source, "\n")
	fence := strings.TrimRight(first, spaces)
	second, _, _ := strings.Cut(rest, "\n")
	if fence != "---" && fence != "+++" || !strings.ContainsAny(second, ":=") {
		return 0, 0, 0
	}
	from = len(first) + 1
	to = from
	for line := range strings.Lines(rest) {
		if mark := strings.TrimRight(line, spaces); mark == fence || mark == "..." {
			return from, to, to + len(line)
		}
		to += len(line)
	}
	return 0, 0, 0
}

// blocks reads the children of a node. A marker makes the first paragraph an item.
func (r *markdownReader) blocks(parent ast.Node, around nesting, marker string) {
	for node := parent.FirstChild(); node != nil && !r.cancelled(); node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Paragraph, *ast.TextBlock:
			switch {
			case marker != "":
				r.paragraph(node, Block{Kind: Item, Level: around.lists, Marker: marker})
				marker = ""
			case around.inQuote:
				r.paragraph(node, Block{Kind: Quote})
			default:
				r.paragraph(node, Block{})
			}
		case *ast.Heading:
			r.html.endTable()
			r.paragraph(node, Block{Kind: Heading, Level: node.Level})
		case *ast.Blockquote:
			r.blocks(node, nesting{around.lists, true}, "")
		case *ast.List:
			r.list(node, nesting{around.lists + 1, around.inQuote})
		case *ast.CodeBlock:
			if r.html.table != nil {
				r.html.read(segments(node.Lines())) // Its rows are often indented.
			} else {
				r.code(node)
			}
		case *ast.FencedCodeBlock:
			r.code(node)
		case *ast.HTMLBlock:
			lines := segments(node.Lines())
			if node.HasClosure() {
				lines = append(lines, node.ClosureLine)
			}
			r.html.block = Block{}
			r.html.read(lines)
			r.html.endBlock()
		case *gfm.Table:
			r.html.endTable()
			r.table(node)
		}
	}
}

func segments(lines *text.Segments) []text.Segment { return lines.Sliced(0, lines.Len()) }

func (r *markdownReader) list(list *ast.List, around nesting) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := bullet
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + string(list.Marker)
			number++
		}
		r.blocks(item, around, marker)
	}
}

func (r *markdownReader) paragraph(node ast.Node, block Block) {
	if lines := segments(node.Lines()); len(lines) > 0 {
		whole := strings.TrimRight(r.source[lines[0].Start:lines[len(lines)-1].Stop], spaces)
		if len(whole) > 4 && strings.HasPrefix(whole, "$$") && strings.Index(whole[2:], "$$") == len(whole)-4 {
			r.code(node)
			return
		}
	}
	r.html.block = block
	r.inlines(node, 0, 0)
	r.html.endBlock()
}

func (r *markdownReader) code(node ast.Node) {
	var lines Passage
	for _, line := range segments(node.Lines()) {
		if n := len(lines); n > 0 && lines[n-1].Offset+len(lines[n-1].Text) == line.Start {
			lines[n-1].Text = r.source[lines[n-1].Offset:line.Stop]
		} else if line.Start < line.Stop {
			lines = append(lines, Span{Text: r.source[line.Start:line.Stop], Offset: line.Start})
		}
	}
	if n := len(lines); n > 0 {
		lines[n-1].Text = strings.TrimRight(lines[n-1].Text, "\r\n")
		r.add(Block{Kind: Code, Text: lines})
	}
}

func (r *markdownReader) table(table *gfm.Table) {
	rows := make([][]Cell, 0, table.ChildCount())
	r.html.isInline = true
	for row := table.FirstChild(); row != nil && !r.cancelled(); row = row.NextSibling() {
		cells := make([]Cell, 0, row.ChildCount())
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			r.inlines(cell, 0, 0)
			cells = append(cells, Cell{Text: r.take()})
			r.html.closeStyles()
		}
		rows = append(rows, cells)
	}
	r.html.isInline = false
	r.addTable(nil, rows, 1)
}

// inlines adds the text within a node. The style is that of the Markdown around it, to which open HTML tags add theirs.
func (r *markdownReader) inlines(parent ast.Node, style Style, depth int) {
	if depth > deepest {
		r.flatten(parent)
		return
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		r.style = style | r.html.tagStyle
		switch inline := node.(type) {
		case *ast.Text:
			node = r.textRun(inline)
		case *ast.Emphasis:
			if inline.Level > 1 {
				r.inlines(node, style|Strong, depth+1)
			} else {
				r.inlines(node, style|Emphasis, depth+1)
			}
		case *gfm.Strikethrough:
			r.inlines(node, style|Struck, depth+1)
		case *ast.CodeSpan:
			r.codeSpan(inline)
		case *ast.Link:
			r.linked(node, inline.Destination, style, depth)
		case *ast.Image:
			r.linked(node, inline.Destination, style|Image, depth)
		case *ast.AutoLink:
			from := find(r.source, inline.Pos(), len(r.source), "<") + 1
			r.url(min(from, len(r.source)), find(r.source, from-1, len(r.source), ">"))
		case *ast.RawHTML:
			r.html.read(segments(inline.Segments))
		case *markdown.FootnoteMark:
			r.styled(inline.Label.Start, inline.Label.Stop, Script)
		case *markdown.Formula:
			r.formula(inline.Content.Start, inline.Content.Stop)
		}
	}
}

// flatten adds the text within a node without recursion.
func (r *markdownReader) flatten(parent ast.Node) {
	r.document.IsPartial = true
	for node := parent.FirstChild(); node != nil; {
		if plain, ok := node.(*ast.Text); ok {
			node = r.textRun(plain)
		} else if node.HasChildren() {
			node = node.FirstChild()
			continue
		}
		for node.NextSibling() == nil && node.Parent() != parent {
			node = node.Parent()
		}
		node = node.NextSibling()
	}
}

// textRun adds a text with those that directly follow it, and gives the last of them.
// The parser splits text at each character that might have been markup, even within an address.
func (r *markdownReader) textRun(first *ast.Text) *ast.Text {
	last := first
	for !last.SoftLineBreak() && !last.HardLineBreak() {
		next, ok := last.NextSibling().(*ast.Text)
		if !ok || next.Segment.Start != last.Segment.Stop {
			break
		}
		last = next
	}
	r.prose(first.Segment.Start, last.Segment.Stop, entities|escapes)
	if last.SoftLineBreak() || last.HardLineBreak() {
		r.space(last.Segment.Stop)
	}
	return last
}

func (r *markdownReader) codeSpan(span *ast.CodeSpan) {
	r.style |= Literal
	for node := span.FirstChild(); node != nil; node = node.NextSibling() {
		line := node.(*ast.Text).Segment
		end := line.Start + len(strings.TrimRight(r.source[line.Start:line.Stop], "\r\n"))
		if r.text(line.Start, end); end < line.Stop {
			r.space(end)
		}
	}
}

func (r *markdownReader) linked(node ast.Node, destination []byte, style Style, depth int) {
	outer := r.link
	r.link = string(destination)
	r.inlines(node, style, depth+1)
	r.link = outer
}
