package writeup

import "strings"

// peek returns 0 at the end of the input.
func (r *latexReader) peek() byte {
	if r.at < len(r.input) {
		return r.input[r.at]
	}
	return 0
}

func (r *latexReader) accept(mark string) bool {
	found := strings.HasPrefix(r.input[r.at:], mark)
	if found {
		r.at += len(mark)
	}
	return found
}

func (r *latexReader) skipAny(characters string) {
	for r.at < len(r.input) && strings.IndexByte(characters, r.input[r.at]) >= 0 {
		r.at++
	}
}

// name reads what follows a backslash: letters, or one other character of ASCII.
func (r *latexReader) name() string {
	start := r.at
	for isLetter(r.peek()) {
		r.at++
	}
	if r.at == start && r.at < len(r.input) && r.peek() < 0x80 {
		r.at++
	}
	return r.input[start:r.at]
}

// rawArgument passes over an argument in braces or a command, and gives the place of its content.
func (r *latexReader) rawArgument() (from, to int) {
	r.skipAny(spaces)
	if from = r.at; r.accept(`\`) {
		r.name()
		return from, r.at
	}
	if !r.accept("{") {
		return from, from
	}
	for depth := 1; r.at < len(r.input); r.at++ {
		switch r.input[r.at] {
		case '\\':
			r.at++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				r.at++
				return from + 1, r.at - 1
			}
		}
	}
	r.at = len(r.input)
	return from + 1, r.at
}

func (r *latexReader) rawText() string {
	from, to := r.rawArgument()
	return strings.Trim(r.input[from:to], spaces)
}

// skipOption passes over an optional argument that starts right here, between a pair of marks.
// It gives up at the next opening mark, so that no part of the input is searched twice.
func (r *latexReader) skipOption(marks string) {
	if r.peek() != marks[0] {
		return
	}
	rest := r.input[r.at+1:]
	if size := strings.IndexAny(rest, marks); size >= 0 && rest[size] == marks[1] {
		r.at += size + 2
	}
}

// skip passes over arguments that give no text. Each letter of the pattern is one of them:
// m is in braces, o in square brackets, p in parentheses, and d is a bare dimension.
func (r *latexReader) skip(pattern string) {
	for _, kind := range pattern {
		switch kind {
		case 'm':
			r.rawArgument()
		case 'o':
			r.skipOption("[]")
		case 'p':
			r.skipOption("()")
		case 'd':
			r.skipDimension()
		}
	}
}

func (r *latexReader) skipDimension() {
	r.skipAny("= ")
	start := r.at
	if r.skipAny("+-.0123456789"); r.at == start {
		return
	}
	for _, unit := range []string{"pt", "em", "ex", "mm", "cm", "in", "mu"} {
		if r.accept(unit) {
			return
		}
	}
}
