package data

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const (
	// MostValues is the most nodes that are kept of one file.
	MostValues = 4_000_000
	// longestLabel is the most bytes of a key or a text. What is longer is prose, and names nothing.
	longestLabel = 120
	// deepest limits the work of following a value's path. Real results are never nested this deeply.
	deepest = 32
)

// A builder builds a File, node by node in the order of the text. It ignores the key of a node that is not in an object.
type builder struct {
	file   File
	byText map[string]int32
	open   []openNode
	// lastKey is the latest key. keyAfter holds, for each key, the key that followed it last time.
	lastKey  int32
	keyAfter []int32
	// skipped counts the open containers that were not kept.
	skipped int
}

type openNode struct{ node, children int32 }

// A place is a line and a column.
type place struct{ line, column int }

func newBuilder() *builder { return &builder{byText: map[string]int32{}} }

// reserve allocates all nodes at once, since growing the slice step by step would need several times the memory.
func (b *builder) reserve(nodes int) {
	const usualTexts = 200 // a file with more nodes mostly repeats its keys
	texts := min(nodes, usualTexts)
	b.file.Nodes, b.byText, b.keyAfter = make([]Node, 0, min(nodes, MostValues)), make(map[string]int32, texts), make([]int32, 0, texts)
}

func (b *builder) intern(text string) int32 {
	if len(text) > longestLabel {
		text = strings.ToValidUTF8(text[:longestLabel], "")
	}
	index, isKnown := b.byText[text]
	if !isKnown {
		index = int32(len(b.file.Texts))
		b.file.Texts, b.keyAfter = append(b.file.Texts, strings.Clone(text)), append(b.keyAfter, 0)
		b.byText[b.file.Texts[index]] = index
	}
	return index
}

// internKey is intern without the map look-up in the usual case, where records repeat their keys in the same order.
func (b *builder) internKey(key string) int32 {
	if len(b.keyAfter) == 0 || b.file.Texts[b.keyAfter[b.lastKey]] != key {
		index := b.intern(key)
		b.keyAfter[b.lastKey] = index
	}
	b.lastKey = b.keyAfter[b.lastKey]
	return b.lastKey
}

// add reports whether there was room for the node.
func (b *builder) add(key string, at place, n Node) bool {
	if len(b.file.Nodes) >= MostValues {
		b.file.IsCut = true
	}
	if b.file.IsCut || b.skipped > 0 {
		return false
	}
	n.Key, n.Parent, n.End, n.Line, n.Column = -1, -1, int32(len(b.file.Nodes)+1), int32(at.line), int32(at.column)
	if len(b.open) > 0 {
		parent := &b.open[len(b.open)-1]
		if n.Parent, n.Key = parent.node, ^parent.children; b.file.Nodes[parent.node].Kind == Object {
			n.Key = b.internKey(key)
		}
		parent.children++
		b.file.Nodes[parent.node].Value++
	}
	b.file.Nodes = append(b.file.Nodes, n)
	return true
}

func (b *builder) start(kind Kind, key string, at place) {
	if len(b.open) < deepest && b.add(key, at, Node{Kind: kind}) {
		b.open = append(b.open, openNode{node: int32(len(b.file.Nodes) - 1)})
	} else {
		b.skipped++
	}
}

func (b *builder) end() {
	if b.skipped > 0 {
		b.skipped--
		return
	}
	last := len(b.open) - 1
	b.file.Nodes[b.open[last].node].End, b.open = int32(len(b.file.Nodes)), b.open[:last]
}

// scalar adds whatever a text stands for: a number, with a unit or without, a flag, a gap or a label.
func (b *builder) scalar(key, text string, at place) {
	b.scalarWrittenAs(key, text, text, at)
}

// scalarWrittenAs is like scalar, for a text that the file writes differently, such as with a decimal comma.
func (b *builder) scalarWrittenAs(key, text, written string, at place) {
	if len(text) > longestLabel {
		if len(b.open) > 0 && b.skipped == 0 {
			b.open[len(b.open)-1].children++ // the later elements keep their positions
		}
		return
	}
	n, number, unit := parseScalar(text)
	if unit != "" && !strings.HasSuffix(key, "("+unit+")") && !strings.HasSuffix(key, "_"+unit) {
		key += " (" + unit + ")"
	}
	if !b.add(key, at, n) {
		return
	}
	switch n.Kind {
	case Text:
		b.file.Nodes[len(b.file.Nodes)-1].Value = float64(b.intern(text))
	case Gap:
		if written != "null" {
			b.keepSpelling(cmp.Or(written, "empty"))
		}
	case Number:
		if written != text {
			b.keepSpelling(strings.TrimSpace(strings.TrimSuffix(written, unit)))
		} else if !canBeReformatted(n, number) {
			b.keepSpelling(number)
		}
	}
}

// keepSpelling records how the last node was written.
func (b *builder) keepSpelling(written string) {
	b.file.spelt = append(b.file.spelt, written...)
	b.file.spellings = append(b.file.spellings, spelling{int32(len(b.file.Nodes) - 1), int32(len(b.file.spelt))})
}

// canBeReformatted reports whether formatting a number's value with its decimals gives back the written text.
func canBeReformatted(n Node, number string) bool {
	// A float64 keeps any number with this many digits.
	const exactDigits = 15
	if strings.TrimPrefix(number, "-")[0] < '0' || strings.IndexByte(number, 'e') >= 0 || strings.IndexByte(number, 'E') >= 0 {
		return false
	}
	var buffer [32]byte
	return len(number) <= exactDigits || string(strconv.AppendFloat(buffer[:0], n.Value, 'f', int(n.Decimals), 64)) == number
}

// unwrapSingle ends the array of records at the root. A single record becomes the root itself.
func (b *builder) unwrapSingle() {
	for len(b.open) > 0 {
		b.end()
	}
	nodes := b.file.Nodes
	if len(nodes) < 2 || int(nodes[1].End) != len(nodes) {
		return
	}
	b.file.Nodes = nodes[1:]
	for i := range b.file.Nodes {
		b.file.Nodes[i].Parent--
		b.file.Nodes[i].End--
	}
	b.file.Nodes[0].Key = -1
	for i := range b.file.spellings {
		b.file.spellings[i].node--
	}
}

// finish returns nil for a file with nothing to compare or to count.
func (b *builder) finish() *File {
	for len(b.open) > 0 {
		b.end()
	}
	// Labels alone can still be counted, where there are enough for a few rows.
	const minLabels = 8
	if len(b.file.Nodes) < minLabels && !slices.ContainsFunc(b.file.Nodes, func(n Node) bool { return n.Kind == Number || n.Kind == Flag || n.Kind == Gap }) {
		return nil
	}
	if cap(b.file.Nodes) > len(b.file.Nodes)+len(b.file.Nodes)/8 {
		b.file.Nodes = slices.Clone(b.file.Nodes)
	}
	file := b.file
	return &file
}
