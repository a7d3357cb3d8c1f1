package writeup

import (
	"slices"
	"strconv"
	"strings"
)

// An environment is an open \begin.
type environment struct {
	name string
	// style is the one to return to.
	style Style
	items int
	// table and float are those that end with it, if any.
	table *latexTable
	float *float
}

// A float pairs captions with tables, whichever comes first.
type float struct {
	caption Passage
	// isUsed says that a table has the caption.
	isUsed bool
	// waiting holds the indexes of the tables that have no caption yet.
	waiting []int
}

// blockCommand handles a command that starts or ends a block, and reports whether name is one.
func (r *latexReader) blockCommand(name string) bool {
	if r.isFormula {
		return false
	}
	switch name {
	case "begin":
		r.begin(r.rawText())
	case "end":
		r.endEnvironment(r.rawText())
	case "par":
		r.endParagraph()
	case "item":
		r.item()
	case "iffalse":
		r.quoteUntil(Comment, `\fi`)
	case "captionof":
		r.skip("m")
		r.caption()
	case "caption", "subcaption", "tbl":
		r.caption()
	default:
		level, ok := headingLevels()[name]
		if ok {
			r.heading(level)
		}
		return ok
	}
	return true
}

func (r *latexReader) heading(level int) {
	if r.table != nil && r.table.isBare {
		r.endTable()
	}
	r.endParagraph()
	r.skip("o")
	after := func() {
		r.endParagraph()
		r.block = Block{}
	}
	if r.argument(0, after) {
		r.block = Block{Kind: Heading, Level: level}
	}
}

func (r *latexReader) item() {
	r.endParagraph()
	r.block = Block{Kind: Item, Level: max(r.within("itemize", "enumerate", "description"), 1), Marker: bullet}
	if n := len(r.environments); n > 0 && r.environments[n-1].name == "enumerate" {
		r.environments[n-1].items++
		r.block.Marker = strconv.Itoa(r.environments[n-1].items) + "."
	}
	r.skipAny(" ") // A label in brackets stays in the text, since it often names the figure that follows.
}

// within counts the open environments that have one of the names.
func (r *latexReader) within(names ...string) int {
	n := 0
	for _, open := range r.environments {
		if slices.Contains(names, open.name) {
			n++
		}
	}
	return n
}

func (r *latexReader) begin(name string) {
	kind := environmentKinds()[strings.TrimSuffix(name, "*")]
	switch {
	case name == "comment":
		r.quoteUntil(Comment, `\end{comment}`)
		return
	case kind == codeEnvironment:
		r.quoteUntil(Code, `\end{`+name+`}`)
		return
	case len(r.environments) == deepest:
		r.document.IsPartial = true
		return
	}
	if pattern, ok := environmentLayout()[name]; ok {
		r.skip(pattern)
	} else {
		r.skip("o")
	}
	open := environment{name: name, style: r.style}
	if kind == tableEnvironment {
		open.table = r.beginTable(r.rawText())
	}
	// A longtable holds its own caption.
	if r.float == nil && (kind == floatEnvironment || open.table != nil) {
		r.float = new(float)
		open.float = r.float
	}
	r.environments = append(r.environments, open)
	if !r.inMath {
		r.endParagraph()
	}
}

func (r *latexReader) endEnvironment(name string) {
	if name == "document" {
		r.at = len(r.input)
	}
	for i, open := range slices.Backward(r.environments) {
		if open.name == name {
			r.closeEnvironments(i)
			return
		}
	}
}

func (r *latexReader) closeEnvironments(depth int) {
	for len(r.environments) > depth {
		open := r.environments[len(r.environments)-1]
		r.environments = r.environments[:len(r.environments)-1]
		if open.table != nil && open.table == r.table {
			r.endTable()
		}
		if !r.inMath {
			r.endParagraph()
			r.block = Block{}
		}
		if open.float != nil {
			r.dropCaption()
			r.float = nil
		}
		r.style = open.style
	}
}

func (r *latexReader) caption() {
	r.endParagraph()
	r.skip("o")
	r.argument(0, func() {
		if r.float == nil {
			r.endParagraph()
			return
		}
		f := r.float
		r.dropCaption()
		f.caption, f.isUsed = r.take(), false
		for _, index := range f.waiting {
			r.document.Blocks[index].Text = r.useCaption()
		}
		if len(f.waiting) > 0 {
			*f = float{} // this float has captions below its tables, so the next table gets its own
		}
	})
}

func (r *latexReader) useCaption() Passage {
	f := r.float
	if f.isUsed && (r.spareCells == 0 || !r.affordRepeat(f.caption)) {
		return nil
	}
	f.isUsed = true
	return f.caption
}

// dropCaption adds a caption that no table used, such as a picture's, as a paragraph.
func (r *latexReader) dropCaption() {
	if f := r.float; f.caption != nil && !f.isUsed {
		r.add(Block{Text: f.caption})
	}
}
