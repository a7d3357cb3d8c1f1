package writeup

import (
	"context"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax"
)

const spaces = " \t\r\n"

// A builder collects the spans and blocks of a document. Readers pass it offsets in the source instead of strings, so
// that every digit keeps its position.
type builder struct {
	document *Document
	source   string
	ctx      context.Context
	steps    int
	stopped  bool

	// style and link apply to the text that is added next.
	style Style
	link  string
	// open is the passage being built. Its spare capacity serves the passages that follow.
	open Passage
	// copiedTo is where the last open span ends in the source, or -1 if that span replaces markup.
	copiedTo int
	// spareCells is how many more cells may be added for spans and padding. It limits what a little markup can expand
	// to.
	spareCells int
}

func newBuilder(src *syntax.Source) *builder {
	const cellsForAnySource = 4096
	return &builder{
		document:   &Document{Source: src.Text},
		source:     src.Text,
		ctx:        src.Context(),
		spareCells: cellsForAnySource + len(src.Text)/2,
	}
}

// cancelled is cheap enough for an inner loop.
func (b *builder) cancelled() bool {
	if b.steps++; b.steps%1024 == 1 {
		b.stopped = b.ctx.Err() != nil
	}
	return b.stopped
}

// text adds a part of the source as it is.
func (b *builder) text(from, to int) {
	if from >= to {
		return
	}
	if n := len(b.open); n > 0 && b.copiedTo == from && b.open[n-1].Style == b.style && b.open[n-1].Link == b.link {
		b.open[n-1].Text = b.source[b.open[n-1].Offset:to]
	} else {
		b.symbol(b.source[from:to], from)
	}
	b.copiedTo = to
}

// styled adds a part of the source with a further style.
func (b *builder) styled(from, to int, style Style) {
	outer := b.style
	b.style |= style
	b.text(from, to)
	b.style = outer
}

// symbol adds text that replaces the markup at an offset. The text must not contain a digit.
func (b *builder) symbol(text string, offset int) {
	if len(b.open) == cap(b.open) {
		chunk := min(256, 4+len(b.source)/32)
		b.open = append(make(Passage, 0, 2*len(b.open)+chunk), b.open...)
	}
	b.open, b.copiedTo = append(b.open, Span{text, offset, b.style, b.link}), -1
}

// space separates words, unless they are apart already.
func (b *builder) space(offset int) {
	switch {
	case len(b.open) == 0 || strings.HasSuffix(b.open[len(b.open)-1].Text, " "):
	case b.copiedTo == offset && offset < len(b.source) && b.source[offset] == ' ':
		b.text(offset, offset+1)
	default:
		b.symbol(" ", offset)
	}
}

// url adds a bare URL, which links to itself.
func (b *builder) url(from, to int) {
	outer := b.link
	if outer == "" {
		b.link = b.source[from:to]
	}
	b.styled(from, to, Literal)
	b.link = outer
}

// take ends the open passage and gives it, without the spaces around it.
func (b *builder) take() Passage {
	p := b.open[:len(b.open):len(b.open)]
	b.open = b.open[len(b.open):]
	for ; len(p) > 0; p = p[1:] {
		if rest := strings.TrimLeft(p[0].Text, spaces); rest != "" {
			p[0].Text, p[0].Offset = rest, p[0].Offset+len(p[0].Text)-len(rest)
			break
		}
	}
	for ; len(p) > 0; p = p[:len(p)-1] {
		last := &p[len(p)-1]
		if last.Text = strings.TrimRight(last.Text, spaces); last.Text != "" {
			return p
		}
	}
	return nil
}

// end makes the open passage the text of a block, unless it is empty.
func (b *builder) end(block Block) {
	if block.Text = b.take(); block.Text != nil {
		b.add(block)
	}
}

func (b *builder) add(block Block) { b.document.Blocks = append(b.document.Blocks, block) }

// verbatim adds a part of the source as a block. It does not end the open passage, so a comment inside a block is listed
// before that block.
func (b *builder) verbatim(kind Kind, from, to int) {
	if from, to = trim(b.source, from, to); from < to {
		b.add(Block{Kind: kind, Text: Passage{{Text: b.source[from:to], Offset: from}}})
	}
}

// trim narrows a part of the source to what lies between its outer spaces.
func trim(source string, from, to int) (int, int) {
	for from < to && isSpace(source[from]) {
		from++
	}
	for from < to && isSpace(source[to-1]) {
		to--
	}
	return from, to
}

// find returns the offset of the first mark in source[from:to], or else to.
func find(source string, from, to int, mark string) int {
	if i := strings.Index(source[from:to], mark); i >= 0 {
		return from + i
	}
	return to
}

func isSpace(c byte) bool        { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
