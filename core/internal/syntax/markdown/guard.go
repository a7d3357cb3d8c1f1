package markdown

import (
	"context"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark takes quadratic time on some input, and has no limits of its own. The guard withholds such input from the
// parser that would be slow, so that it stays plain text. It decides by counting and never by the clock, so that every
// machine gets the same tree.

const (
	// deepestBlock limits the nesting of quotes and lists, since each line is checked against every level. A list level
	// counts twice.
	deepestBlock = 64
	// stepsPerByte is the work allowed for each byte of a block. It is enough for a paragraph with well over 1,000
	// links.
	stepsPerByte = 512
	// expansion bounds what references may repeat of their definitions, as a multiple of the source's size.
	expansion = 32
)

// A guardedParser is goldmark's parser, limited to a time that is linear in the size of the source.
type guardedParser struct{ parser parser.Parser }

// newGuardedParser has the default block parsers and link reference definitions, and adds what it is given.
// The transformers must take linear time themselves.
func newGuardedParser(inline, transformers []util.PrioritizedValue) guardedParser {
	return guardedParser{parser.NewParser(
		parser.WithBlockParsers(wrapEach(parser.DefaultBlockParsers(), func(p parser.BlockParser) any { return guardedBlocks{p} })...),
		parser.WithInlineParsers(wrapEach(inline, func(p parser.InlineParser) any { return guardedInline{p} })...),
		parser.WithParagraphTransformers(wrapEach(parser.DefaultParagraphTransformers(), func(t parser.ParagraphTransformer) any { return guardedDefinitions{t} })...),
		parser.WithParagraphTransformers(transformers...),
	)}
}

// parse also reports whether all markup was read. Once ctx is cancelled, the rest is left as plain text.
func (p guardedParser) parse(ctx context.Context, source []byte) (root ast.Node, complete bool) {
	g := &guard{Context: parser.NewContext(), cancelled: ctx.Err, repeatable: expansion * len(source)}
	root = p.parser.Parse(text.NewReader(source), parser.WithContext(g))
	return root, !g.withheld
}

func wrapEach[T any](values []util.PrioritizedValue, wrap func(T) any) []util.PrioritizedValue {
	wrapped := make([]util.PrioritizedValue, len(values))
	for i, v := range values {
		wrapped[i] = util.Prioritized(wrap(v.Value.(T)), v.Priority)
	}
	return wrapped
}

// A guard is the state of one parse. goldmark hands it to each of its parsers.
type guard struct {
	parser.Context
	cancelled func() error
	withheld  bool
	// repeatable is how many more bytes references may repeat.
	repeatable int
	// block is the block whose inline markup is being read, and affordable caches isAffordable for it.
	block      ast.Node
	affordable bool
}

func (g *guard) allows(withinBounds bool) bool {
	allowed := withinBounds && g.cancelled() == nil
	g.withheld = g.withheld || !allowed
	return allowed
}

// Reference implements parser.Context.
func (g *guard) Reference(label string) (parser.Reference, bool) {
	reference, ok := g.Context.Reference(label)
	if !ok {
		return nil, false
	}
	size := len(reference.Destination()) + len(reference.Title())
	if !g.allows(size <= g.repeatable) {
		return nil, false
	}
	g.repeatable -= size
	return reference, true
}

type guardedBlocks struct{ parser.BlockParser }

func (p guardedBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for outer := parent; outer != nil; outer = outer.Parent() {
		depth++
	}
	// A withheld block falls through to the paragraph parser, which has no trigger. An open list must still get its
	// items.
	if p.Trigger() != nil && parent.Kind() != ast.KindList && !pc.(*guard).allows(depth <= deepestBlock) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

type guardedDefinitions struct{ parser.ParagraphTransformer }

// Transform assumes the worst case, a pass over all of the paragraph's lines for each definition.
func (t guardedDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := paragraph.Lines()
	var definitions, size int64
	for i := range lines.Len() {
		line := lines.At(i)
		if start := util.TrimLeftSpace(line.Value(reader.Source())); len(start) > 0 && start[0] == '[' {
			definitions++
		} else if i == 0 {
			return // definitions stand only at the start of a paragraph
		}
		size += int64(line.Len())
	}
	if pc.(*guard).allows(definitions*int64(lines.Len()) <= stepsPerByte*size) {
		t.ParagraphTransformer.Transform(paragraph, reader, pc)
	}
}

type guardedInline struct{ parser.InlineParser }

func (p guardedInline) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	g := pc.(*guard)
	if g.block != block {
		g.block, g.affordable = block, isAffordable(block.Lines(), reader.Source())
	}
	if !g.allows(g.affordable) {
		return nil
	}
	return p.InlineParser.Parse(block, reader, pc)
}

func (p guardedInline) CloseBlock(block ast.Node, reader text.Reader, pc parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(block, reader, pc)
	}
}

// isAffordable reports whether a block's inline markup is cheap enough to parse. It assumes the worst case: each mark
// that needs a closing partner searches all of the block's marks, lines and bytes.
func isAffordable(lines *text.Segments, source []byte) bool {
	var searches, marks, size int64
	for i := range lines.Len() {
		segment := lines.At(i)
		line := source[segment.Start:segment.Stop]
		size += int64(len(line))
		for at, c := range line {
			switch c {
			case '[':
				marks++
			case '_':
				if marks++; at == 0 || at == len(line)-1 || !util.IsAlphaNumeric(line[at-1]) || !util.IsAlphaNumeric(line[at+1]) {
					searches++ // inside a word it is no emphasis
				}
			case ']', '`', '*', '~', '<':
				marks, searches = marks+1, searches+1
			}
		}
	}
	// A step is the visit of one node. A line may cost an allocation, and bytes are scanned quickly.
	const stepsPerLine, bytesPerStep = 8, 8
	return searches*(marks+stepsPerLine*int64(lines.Len())+size/bytesPerStep) <= stepsPerByte*size
}
