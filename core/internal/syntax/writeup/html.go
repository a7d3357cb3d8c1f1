package writeup

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/text"
)

// An htmlReader reads the HTML within Markdown. It keeps its state across Markdown blocks, since a table may contain
// blank lines.
type htmlReader struct {
	*builder
	// block is what the open passage will become.
	block Block
	// tagStyle is that of the open tags.
	tagStyle Style
	// isInline says that no tag may start a block, as in the cell of a pipe table.
	isInline bool
	lists    int
	table    *htmlTable
}

type htmlTable struct {
	grid
	caption    Passage
	headerRows int
	// cell is the tag of the open cell or caption. Its name is empty between cells.
	cell htmlTag
	// inHead says that a thead is open, and hasData that the open row has a td with text.
	inHead, hasData bool
}

var tagStyles = map[string]Style{
	"b": Strong, "strong": Strong, "i": Emphasis, "em": Emphasis,
	"code": Literal, "kbd": Literal, "samp": Literal, "tt": Literal,
	"s": Struck, "del": Struck, "strike": Struck, "sup": Script, "sub": Script,
}

// read reads some lines. Inside a quote or a list they are not contiguous in the source.
func (r *htmlReader) read(lines []text.Segment) {
	if len(lines) == 0 {
		return
	}
	end := lines[len(lines)-1].Stop
	addText := func(from, to int) {
		for ; len(lines) > 0 && lines[0].Start < to; lines = lines[1:] {
			r.style = r.tagStyle
			if r.prose(min(max(from, lines[0].Start), lines[0].Stop), min(to, lines[0].Stop), entities); lines[0].Stop > to {
				return
			}
		}
	}
	for at := lines[0].Start; at < end && !r.cancelled(); {
		open := find(r.source, at, end, "<")
		addText(at, open)
		if strings.HasPrefix(r.source[open:end], "<!--") {
			closing := find(r.source, open+2, end, "-->")
			r.verbatim(Comment, open+4, closing)
			at = closing + 3
			continue
		}
		tag, ok := scanTag(r.source[:end], open)
		if !ok {
			at = min(open+1, end)
			addText(open, at)
			continue
		}
		at = r.tag(tag, end)
	}
}

// tag applies a tag, and returns the offset at which to continue.
func (r *htmlReader) tag(tag htmlTag, end int) int {
	if style, ok := tagStyles[tag.name]; ok {
		if r.tagStyle |= style; tag.isClosing {
			r.tagStyle &^= style
		}
		return tag.end
	}
	switch tag.name {
	case "a":
		from, to := tag.attribute(r.source, "href")
		r.link = r.source[from:to]
	case "img":
		outer := r.link
		from, to := tag.attribute(r.source, "src")
		r.link, r.style = r.source[from:to], r.tagStyle|Image
		from, to = tag.attribute(r.source, "alt")
		r.prose(from, to, entities)
		r.link = outer
	case "br":
		r.space(tag.start)
	case "pre", "script", "style", "svg", "textarea":
		if tag.isClosing {
			break
		}
		closing := findClosingTag(r.source[:end], tag.end, tag.name)
		if tag.name == "pre" {
			r.startBlock(tag, Block{})
			r.verbatim(Code, tag.end, closing)
		}
		return closing
	case "h1", "h2", "h3", "h4", "h5", "h6":
		r.startBlock(tag, Block{Kind: Heading, Level: int(tag.name[1] - '0')})
	case "ul", "ol":
		if r.lists++; tag.isClosing {
			r.lists = max(r.lists-2, 0)
		}
		r.startBlock(tag, Block{})
	case "li":
		r.startBlock(tag, Block{Kind: Item, Level: max(r.lists, 1), Marker: bullet})
	case "blockquote":
		r.startBlock(tag, Block{Kind: Quote})
	case "p", "div", "center", "details", "summary", "section", "figure", "figcaption", "dt", "dd", "hr":
		if len(r.open) > 0 || tag.isClosing {
			r.startBlock(tag, Block{})
		}
	case "table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td":
		r.tableTag(tag)
	}
	return tag.end
}

func (r *htmlReader) startBlock(tag htmlTag, block Block) {
	if r.isInline {
		r.space(tag.start)
		return
	}
	if r.endBlock(); !tag.isClosing {
		r.block = block
	}
}

// endBlock ends the open passage, unless it is a cell's, which goes on after a space.
func (r *htmlReader) endBlock() {
	if r.table == nil || r.table.cell.name == "" {
		r.end(r.block)
	} else if len(r.open) > 0 {
		r.space(r.open[len(r.open)-1].Offset)
	}
	r.block = Block{}
	r.closeStyles()
}

// closeStyles keeps a tag that is never closed from styling the rest of the document.
func (r *htmlReader) closeStyles() { r.tagStyle, r.style, r.link = 0, 0, "" }

func (r *htmlReader) tableTag(tag htmlTag) {
	if r.isInline || r.table == nil && tag.name != "table" {
		r.startBlock(tag, Block{})
		return
	}
	if tag.name == "table" {
		// A table that contains another is only layout, so the inner table ends the outer one.
		r.endTable()
		if r.endBlock(); !tag.isClosing {
			r.table = new(htmlTable)
		}
		return
	}
	r.endCell()
	switch tag.name {
	case "caption", "th", "td":
		if !tag.isClosing {
			r.table.cell = tag
		}
	case "tr":
		r.endRow()
	default:
		r.endRow()
		r.table.inHead = tag.name == "thead" && !tag.isClosing
	}
}

func (r *htmlReader) endCell() {
	t := r.table
	switch t.cell.name {
	case "":
	case "caption":
		t.caption = r.take()
	default:
		content := r.take()
		t.hasData = t.hasData || t.cell.name == "td" && content != nil
		t.addCell(r.builder, content, r.extent(t.cell, "colspan"), r.extent(t.cell, "rowspan"))
	}
	t.cell = htmlTag{}
	r.endBlock()
}

// extent returns the number of columns or rows that a cell spans.
func (r *htmlReader) extent(cell htmlTag, attribute string) int {
	from, to := cell.attribute(r.source, attribute)
	if from == to {
		return 1
	}
	n, _ := strconv.ParseInt(r.source[from:to], 10, 16) // anything but a number counts as 1
	return max(int(n), 1)
}

func (r *htmlReader) endRow() {
	t := r.table
	if len(t.row) > 0 && t.headerRows == len(t.rows) && (t.inHead || !t.hasData) {
		t.headerRows++
	}
	t.endRow(r.builder)
	t.hasData = false
}

func (r *htmlReader) endTable() {
	if r.table == nil {
		return
	}
	r.endCell()
	r.endRow()
	r.addTable(r.table.caption, r.table.rows, r.table.headerRows)
	r.table = nil
}
