// Package markdown parses Markdown within bounds on time and memory, whatever the text.
package markdown

import (
	"bytes"
	"context"
	"sync"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var writeUpParser = sync.OnceValue(func() guardedParser {
	return newGuardedParser(
		append(parser.DefaultInlineParsers(),
			util.Prioritized(footnoteMarks{}, 150), // before links, which start alike
			util.Prioritized(formulas{}, 500),
			util.Prioritized(strikes{}, 500),
		),
		[]util.PrioritizedValue{util.Prioritized(pipeTables{}, 200)},
	)
})

// Parse reads CommonMark with pipe tables, strike-through, footnote marks and formulas, in linear
// time. It also reports whether all markup was read. What was too costly stays plain text.
func Parse(ctx context.Context, source []byte) (root ast.Node, complete bool) {
	return writeUpParser().parse(ctx, source)
}

var (
	kindFootnoteMark = ast.NewNodeKind("FootnoteMark")
	kindFormula      = ast.NewNodeKind("Formula")
)

// FootnoteMark is [^label].
type FootnoteMark struct {
	ast.BaseInline
	Label text.Segment
}

// Kind implements ast.Node.
func (*FootnoteMark) Kind() ast.NodeKind { return kindFootnoteMark }

// Dump implements ast.Node.
func (n *FootnoteMark) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type footnoteMarks struct{}

func (footnoteMarks) Trigger() []byte { return []byte{'['} }

func (footnoteMarks) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	if !bytes.HasPrefix(line, []byte("[^")) {
		return nil
	}
	end := 2 + bytes.IndexAny(line[2:], "[] \t")
	if end <= 2 || line[end] != ']' || bytes.HasPrefix(line[end:], []byte("](")) {
		return nil
	}
	block.Advance(end + 1)
	return &FootnoteMark{Label: text.NewSegment(segment.Start+2, segment.Start+end)}
}

// Formula is LaTeX between dollar signs, on one line.
type Formula struct {
	ast.BaseInline
	Content text.Segment
}

// Kind implements ast.Node.
func (*Formula) Kind() ast.NodeKind { return kindFormula }

// Dump implements ast.Node.
func (n *Formula) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type formulas struct{}

func (formulas) Trigger() []byte { return []byte{'$'} }

// Parse looks no further than the next dollar sign, so a line is searched only once.
func (formulas) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	mark := line[:1]
	if bytes.HasPrefix(line, []byte("$$")) {
		mark = line[:2]
	}
	end := len(mark)
	for ; end < len(line) && line[end] != '$'; end++ {
		if line[end] == '\\' {
			end++
		}
	}
	if end >= len(line) || end == len(mark) || !bytes.HasPrefix(line[end:], mark) {
		return nil
	}
	if len(mark) == 1 && !isFormula(line[1:end], line[end+1:]) {
		return nil
	}
	block.Advance(end + len(mark))
	return &Formula{Content: text.NewSegment(segment.Start+len(mark), segment.Start+end)}
}

// isFormula distinguishes a formula from the text between two prices or two shell variables.
func isFormula(content, after []byte) bool {
	if util.IsSpace(content[0]) || util.IsSpace(content[len(content)-1]) ||
		bytes.IndexByte(content, '`') >= 0 || bytes.Contains(content, []byte("**")) {
		return false
	}
	// A sign may touch the number that follows it, as in $\pm$0.3 and $<$0.01.
	isSign := len(content) == 1 && !util.IsAlphaNumeric(content[0]) || bytes.IndexByte(content, '\\') >= 0
	return isSign || len(after) == 0 || !util.IsAlphaNumeric(after[0]) && after[0] != '{'
}

// strikes parses strike-through. It accepts only doubled tildes, since in a write-up a single one means "about".
type strikes struct{}

func (strikes) Trigger() []byte { return []byte{'~'} }

func (s strikes) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	if before == '~' {
		return nil
	}
	line, segment := block.PeekLine()
	delimiter := parser.ScanDelimiter(line, before, 2, s)
	if delimiter == nil || delimiter.OriginalLength != 2 {
		return nil
	}
	delimiter.Segment = segment.WithStop(segment.Start + 2)
	block.Advance(2)
	pc.PushDelimiter(delimiter)
	return delimiter
}

func (strikes) IsDelimiter(c byte) bool { return c == '~' }

func (strikes) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (strikes) OnMatch(int) ast.Node { return gfm.NewStrikethrough() }
