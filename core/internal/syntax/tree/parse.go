package tree

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// SyntaxError says where and why a document stopped being JSON.
type SyntaxError struct {
	Line   int
	Reason string
	// CutShort says that the text is valid so far, but ends too early.
	CutShort bool
	// TooDeep says that the nesting is past the limit.
	TooDeep bool
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// Parse reads the JSON value that source starts with, and returns what follows
// it. It accepts Python's NaN and Infinity. After an error, the tree holds all
// that came before it. firstLine is the line on which source starts. The work
// does not depend on what follows the value.
func Parse(source string, firstLine, maxDepth int) (root Node, rest string, err *SyntaxError) {
	return ParseContext(context.Background(), source, firstLine, maxDepth)
}

// ParseContext is [Parse] with cancellation. Once ctx is cancelled, it reports the source as cut short.
func ParseContext(ctx context.Context, source string, firstLine, maxDepth int) (root Node, rest string, err *SyntaxError) {
	decoder := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(decoder)
	var t *tree
	for _, input := range []io.Reader{&chunkReader{ctx, source}, &finiteReader{chunkReader: chunkReader{ctx, source}}} {
		t = &tree{source: source, firstLine: firstLine}
		decoder.Reset(input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		if err = t.scan(decoder, maxDepth); err == nil || err.CutShort || err.TooDeep {
			break
		}
	}
	if len(t.values) > 0 {
		root = Node{t, 0}
	}
	t.source = source[:decoder.InputOffset()]
	return root, source[len(t.source):], err
}

func (t *tree) scan(decoder *jsontext.Decoder, maxDepth int) *SyntaxError {
	open := int32(-1)
	var keyStart, keyEnd uint32
	closeOne := func() {
		v := &t.values[open]
		v.end, v.next, open = uint32(decoder.InputOffset()), int32(len(t.values)), v.parent
	}
	defer func() {
		for open >= 0 {
			closeOne()
		}
	}()
	for end := uint32(0); ; {
		token, err := decoder.ReadToken()
		if err != nil {
			return t.syntaxError(err, end)
		}
		start := t.skipSeparators(end)
		end = uint32(decoder.InputOffset())
		switch kind := kindOf[token.Kind()]; {
		case kind == Missing:
			closeOne()
		case keyStart == keyEnd && open >= 0 && t.values[open].kind == Object:
			keyStart, keyEnd = start, end
		default:
			t.makeRoom(end)
			t.values = append(t.values, value{keyStart, keyEnd, start, end, open, int32(len(t.values) + 1), kind})
			keyStart, keyEnd = 0, 0
			if kind >= Array {
				open = int32(len(t.values) - 1)
				if decoder.StackDepth() > maxDepth {
					return &SyntaxError{Line: t.countLines(start), Reason: fmt.Sprintf("it nests deeper than %d levels", maxDepth), TooDeep: true}
				}
			}
		}
		if open < 0 {
			return nil
		}
	}
}

// makeRoom grows a large tree to the size that its density so far predicts, since growing in small steps would take
// twice the memory. One step is still limited, because the value may end long before the source does.
func (t *tree) makeRoom(offset uint32) {
	const large, maxGrowth = 1 << 18, 16
	if n := len(t.values); n >= large && n == cap(t.values) {
		more := int(int64(n) * int64(len(t.source)-int(offset)) / int64(offset))
		for more > maxGrowth*n {
			more /= maxGrowth
		}
		t.values = slices.Grow(t.values, more+n/16)
	}
}

// kindOf maps a token's kind to a node's. Closing brackets map to Missing.
var kindOf = [256]Kind{'n': Null, 't': Bool, 'f': Bool, '0': Number, '"': String, '[': Array, '{': Object}

func (t *tree) skipSeparators(offset uint32) uint32 {
	for int(offset) < len(t.source) && (t.source[offset] <= ' ' || t.source[offset] == ',' || t.source[offset] == ':') {
		offset++
	}
	return offset
}

// syntaxError uses its own wording, because the library's may change and reports must not.
func (t *tree) syntaxError(err error, offset uint32) *SyntaxError {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return &SyntaxError{Line: t.countLines(offset), Reason: "it is cut short", CutShort: true}
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = uint32(syntax.ByteOffset)
	}
	return &SyntaxError{Line: t.countLines(offset), Reason: "it stops being JSON here"}
}

func (t *tree) countLines(offset uint32) int {
	return t.firstLine + strings.Count(t.source[:offset], "\n")
}
