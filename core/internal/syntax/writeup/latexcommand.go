package writeup

import "strings"

// narrowSpace stands for a thin space that groups the digits of a number.
const narrowSpace = "\u202f"

// command reads what follows the backslash at start.
func (r *latexReader) command(start int) {
	name := r.name()
	if name == "" || !isLetter(name[0]) {
		r.controlSymbol(name, start)
		return
	}
	if symbol, ok := latexSymbols()[name]; ok {
		r.symbol(symbol, start)
		if !r.inMath {
			r.skipAny(" \t")
		}
		return
	}
	r.accept("*")
	if pattern, ok := latexLayout()[name]; ok {
		r.skip(pattern)
	} else if style, ok := latexStyles()[name]; ok {
		r.argument(style, nil)
	} else if style, ok := latexSwitches()[name]; ok {
		r.style |= style
		r.skipAny(" \t")
	} else if !r.inlineCommand(name, start) && !r.blockCommand(name) && !r.tableCommand(name) {
		r.unknownCommand(start)
	}
}

func (r *latexReader) controlSymbol(name string, start int) {
	switch name {
	case "%", "$", "&", "#", "_", "{", "}":
		r.text(start+1, r.at)
	case `\`:
		r.nextRow(start)
	case "(", ")":
		r.setMath(name == "(")
	case "[":
		r.quoteUntil(Code, `\]`)
	case ",":
		if rest := r.input[r.at:]; start > 0 && isDigit(r.input[start-1]) && startsWithThreeDigits(rest) {
			r.symbol(narrowSpace, start)
		} else {
			r.space(start)
		}
	case " ", "\t", "\r", "\n", ";", ":":
		r.space(start)
	case "~":
		if r.accept("{}") {
			r.symbol("~", start)
		}
	}
}

func startsWithThreeDigits(text string) bool {
	text = text[:min(len(text), 4)]
	return len(text)-len(strings.TrimLeft(text, "0123456789")) == 3
}

// inlineCommand handles a command within a paragraph, and reports whether name is one.
func (r *latexReader) inlineCommand(name string, start int) bool {
	switch name {
	case "text", "textrm", "textsf", "textsc", "textnormal", "mbox", "ensuremath":
		if r.argument(0, nil) {
			r.inMath = name == "ensuremath"
		}
	case "num", "numprint", "si", "unit":
		r.quantity(start)
	case "SI", "qty":
		r.quantity(start, " ")
	case "numrange":
		r.quantity(start, "–")
	case "SIrange", "qtyrange":
		r.quantity(start, "–", " ")
	case "frac", "tfrac", "dfrac", "nicefrac", "sfrac":
		r.quantity(start, "/")
	case "footnote":
		r.skip("o")
		r.space(start)
		r.symbol("(", start)
		r.argument(0, func() { r.symbol(")", r.at-1) })
	case "url", "path", "nolinkurl":
		r.url(r.rawArgument())
	case "href":
		if link := r.rawText(); r.argument(0, nil) {
			r.link = link
		}
	case "verb", "lstinline":
		r.inlineCode()
	case "ref", "eqref", "pageref", "autoref", "cref", "Cref", "nameref", "doi":
		r.key()
	case "def", "gdef", "edef":
		r.at = find(r.input, r.at, len(r.input), "{")
		r.skip("m")
	default:
		if !strings.HasPrefix(name, "cite") && !strings.HasSuffix(name, "cite") {
			return false
		}
		r.key()
	}
	return true
}

// quantity reads one argument in math mode, and another after each separator.
func (r *latexReader) quantity(start int, separators ...string) {
	r.skip("o")
	var after func()
	if len(separators) > 0 {
		after = func() {
			r.symbol(separators[0], start)
			r.quantity(start, separators[1:]...)
		}
	}
	if r.argument(0, after) {
		r.inMath = true
	}
}

// key adds the key of a reference or a citation.
func (r *latexReader) key() {
	r.skip("oo")
	from, to := r.rawArgument()
	r.styled(from, to, Literal)
}

func (r *latexReader) inlineCode() {
	r.skip("o")
	if c := r.peek(); c == '{' || c == 0 || c >= 0x80 {
		r.key()
		return
	}
	marks, from := r.input[r.at:r.at+1]+"\n", r.at+1
	size := strings.IndexAny(r.input[from:], marks)
	if size < 0 {
		size = len(r.input) - from
	}
	r.styled(from, from+size, Literal)
	r.at = min(from+size+1, len(r.input))
}

// unknownCommand keeps the text of the arguments. Spaces keep their numbers from running together.
func (r *latexReader) unknownCommand(start int) {
	afterName := r.at
	if r.skip("o"); r.peek() != '{' {
		r.at = afterName
		r.space(start)
		return
	}
	if start > 0 && isDigit(r.input[start-1]) {
		r.space(start)
	}
	var next func()
	next = func() {
		if r.peek() == '{' {
			r.space(r.at)
			r.argument(0, next)
		}
	}
	r.argument(0, next)
}
