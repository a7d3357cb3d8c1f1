package writeup

import (
	"strings"
	"unicode/utf8"
)

// A latexReader goes through LaTeX once, from left to right. It expands no macros.
type latexReader struct {
	*builder
	// input is the source up to the end of what is read, and at is the place in it.
	input string
	at    int
	// isFormula says that the input is a formula within Markdown, which starts no blocks.
	isFormula bool
	// mayHaveBareRows says that the file may hold only the rows of a table that another file opens.
	mayHaveBareRows bool

	inMath bool
	// textStyle is the style to return to after the open formula.
	textStyle Style
	groups    []latexGroup
	// tooDeep counts the open braces beyond the nesting limit.
	tooDeep int
	// opened says that the last step opened a group.
	opened bool

	// block is what the open passage will become.
	block        Block
	environments []environment
	float        *float
	table        *latexTable
	// columns and rows are what the open cell spans.
	columns, rows int
}

// A latexGroup is an open pair of braces, with the state to return to.
type latexGroup struct {
	style  Style
	link   string
	inMath bool
	// isToken marks an argument without braces, which is one character or command.
	isToken bool
	after   func()
}

func readLaTeX(b *builder) {
	r := latexReader{builder: b, input: b.source, at: bodyStart(b.source)}
	r.mayHaveBareRows = r.at == 0 && strings.Contains(b.source, `\\`)
	r.read()
	r.closeEnvironments(0)
	r.endTable()
	r.endParagraph()
}

// formula adds a part of the source that is in LaTeX's math mode.
func (b *builder) formula(from, to int) {
	style, link := b.style, b.link
	r := latexReader{builder: b, input: b.source[:to], at: from, isFormula: true, inMath: true}
	r.read()
	b.style, b.link = style, link
}

// bodyStart returns the offset after the preamble, or 0 if there is none.
func bodyStart(source string) int {
	const mark = `\begin{document}`
	offset := 0
	for line := range strings.Lines(source) {
		if i := strings.Index(line, mark); i >= 0 && !strings.Contains(line[:i], "%") {
			return offset + i + len(mark)
		}
		offset += len(line)
	}
	if strings.HasPrefix(strings.TrimLeft(source, spaces), `\documentclass`) {
		return len(source)
	}
	return 0
}

func (r *latexReader) read() {
	for r.at < len(r.input) && !r.cancelled() {
		r.opened = false
		r.step()
		for !r.opened && r.inToken() {
			r.closeGroup()
		}
	}
	r.closeGroups(0)
}

func (r *latexReader) step() {
	start := r.at
	r.at++
	switch c := r.input[start]; {
	case c == '\\':
		r.command(start)
	case c == '{':
		r.openGroup(false, nil)
	case c == '}' && r.tooDeep > 0:
		r.tooDeep--
	case c == '}':
		r.closeGroup()
	case c == '$':
		r.dollar()
	case c == '%' && !r.isFormula:
		r.comment()
	case c == '&':
		r.nextCell(start)
	case c == '\n':
		r.space(start)
		r.startLine()
	case isSpace(c) || c == '~':
		r.space(start)
	case (c == '^' || c == '_') && r.inMath:
		r.argument(Script, nil)
	case r.inToken():
		_, size := utf8.DecodeRuneInString(r.input[start:])
		r.at = start + size
		r.text(start, r.at)
	default:
		r.characters(start)
	}
}

var ligatures = [][2]string{{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"+-", "±"}}

// characters adds a ligature, or else the text up to the next character that may be markup.
func (r *latexReader) characters(start int) {
	for _, ligature := range ligatures {
		// siunitx writes +- in a number, which is read in math mode. The others hold only in text.
		if strings.HasPrefix(r.input[start:], ligature[0]) && r.inMath == (ligature[0] == "+-") && r.style&Literal == 0 {
			r.symbol(ligature[1], start)
			r.at = start + len(ligature[0])
			return
		}
	}
	for ; r.at < len(r.input); r.at++ {
		switch r.input[r.at] {
		case '\\', '{', '}', '$', '%', '&', '~', '^', '_', '-', '+', '`', '\'', ' ', '\t', '\r', '\n':
			r.text(start, r.at)
			return
		}
	}
	r.text(start, r.at)
}

// startLine skips a line's indentation, and ends the paragraph if the line is blank.
func (r *latexReader) startLine() {
	if r.skipAny(" \t\r"); r.peek() == '\n' {
		r.inMath = false
		r.endParagraph()
	}
}

func (r *latexReader) comment() {
	r.skipAny("%")
	end := find(r.input, r.at, len(r.input), "\n")
	r.verbatim(Comment, r.at, end)
	r.at = min(end+1, len(r.input))
	r.startLine()
}

func (r *latexReader) dollar() {
	if !r.inMath && r.accept("$") {
		r.quoteUntil(Code, "$$")
		return
	}
	r.setMath(!r.inMath)
}

func (r *latexReader) setMath(on bool) {
	if on {
		r.textStyle = r.style
	} else if r.inMath {
		r.style = r.textStyle
	}
	r.inMath = on
}

// quoteUntil adds the text up to a mark as a verbatim block.
func (r *latexReader) quoteUntil(kind Kind, mark string) {
	if r.isFormula {
		return
	}
	end := find(r.input, r.at, len(r.input), mark)
	if kind != Comment {
		r.endParagraph()
	}
	r.verbatim(kind, r.at, end)
	r.at = min(end+len(mark), len(r.input))
}

// endParagraph ends the open paragraph. Inside a formula or a cell it only adds a space.
func (r *latexReader) endParagraph() {
	if t := r.table; t != nil && t.isBare && len(t.row) == 0 && len(r.open) > 0 {
		r.addLaTeXTable() // Text that is in no row follows the table.
	}
	if r.isFormula || r.table != nil {
		r.space(r.at - 1)
		return
	}
	if len(r.open) > 0 {
		r.end(r.block)
		r.block = Block{}
	}
	if r.block.Kind == Paragraph && r.within("quote", "quotation") > 0 {
		r.block.Kind = Quote
	}
}

func (r *latexReader) inToken() bool { return len(r.groups) > 0 && r.groups[len(r.groups)-1].isToken }

func (r *latexReader) openGroup(isToken bool, after func()) bool {
	if len(r.groups) == deepest {
		if r.document.IsPartial = true; !isToken {
			r.tooDeep++
		}
		return false
	}
	r.groups, r.opened = append(r.groups, latexGroup{r.style, r.link, r.inMath, isToken, after}), true
	return true
}

func (r *latexReader) closeGroup() {
	if len(r.groups) == 0 {
		return
	}
	group := r.groups[len(r.groups)-1]
	r.groups = r.groups[:len(r.groups)-1]
	r.style, r.link, r.inMath = group.style, group.link, group.inMath
	if group.after != nil {
		group.after()
	}
}

// closeGroups abandons the groups that an author left open, down to a depth.
func (r *latexReader) closeGroups(depth int) {
	if r.tooDeep = 0; depth < len(r.groups) {
		group := r.groups[depth]
		r.groups, r.style, r.link, r.inMath = r.groups[:depth], group.style, group.link, group.inMath
	}
}

// argument opens a group for the next argument, with an added style. after, unless it is nil, is called when the group
// closes.
func (r *latexReader) argument(style Style, after func()) bool {
	r.skipAny(spaces)
	if r.peek() == '}' || !r.openGroup(!r.accept("{"), after) {
		return false
	}
	r.style |= style
	return true
}
