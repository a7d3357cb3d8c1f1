// Package tree holds a JSON value with the line of each part.
//
// encoding/json keeps no positions and builds a map for every object, which is
// too slow for whole archives of evidence. Here jsontext does the scanning, and
// the tree is one flat list of offsets into the source. YAML, CSV and key=value
// text become the same tree through a [Builder].
package tree

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Kind is the type of a value.
type Kind uint8

// The kinds. Missing is that of the zero Node.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

type tree struct {
	source    string
	firstLine int
	values    []value // in document order

	// These are filled in on first use, so a tree is for one goroutine at a time.
	newlines []uint32
	objects  map[int32]*objectIndex
	arrays   map[int32][]int32
}

type value struct {
	keyStart, keyEnd uint32 // with the quotes; equal where the value has no key
	start, end       uint32
	parent, next     int32 // next is the first value that is not inside this one
	kind             Kind
}

// Node is one value of a tree. The zero Node stands for a missing value, and
// every method accepts it, so that lookups can be chained. Strings that a node
// returns keep the whole source alive: clone those that outlive the document.
type Node struct {
	tree  *tree
	index int32
}

// Kind is the type of the value.
func (n Node) Kind() Kind {
	if n.tree == nil {
		return Missing
	}
	return n.tree.values[n.index].kind
}

// Exists reports whether there is a value. A JSON null exists.
func (n Node) Exists() bool { return n.tree != nil }

// Raw is the value as the source spells it.
func (n Node) Raw() string {
	if n.tree == nil {
		return ""
	}
	v := &n.tree.values[n.index]
	return n.tree.source[v.start:v.end]
}

// Offset is where the value starts in the text that was parsed.
func (n Node) Offset() int { return int(n.tree.values[n.index].start) }

// Text is the value of a string, or "" for any other kind.
func (n Node) Text() string {
	if n.Kind() != String {
		return ""
	}
	return unquote(n.Raw())
}

// Float is the value of a number.
func (n Node) Float() (float64, bool) {
	if n.Kind() != Number {
		return 0, false
	}
	f, _ := strconv.ParseFloat(n.Raw(), 64) // out of range gives infinity, as in Python
	return f, true
}

// Key is the value's name in its object, or "".
func (n Node) Key() string {
	if quoted := n.RawKey(); quoted != "" {
		return unquote(quoted)
	}
	return ""
}

// RawKey is the value's name as the source spells it, quotes included.
func (n Node) RawKey() string {
	if n.tree == nil {
		return ""
	}
	v := &n.tree.values[n.index]
	return n.tree.source[v.keyStart:v.keyEnd]
}

// Parent is the array or object that holds the value.
func (n Node) Parent() Node {
	if n.tree == nil || n.index == 0 {
		return Node{}
	}
	return Node{n.tree, n.tree.values[n.index].parent}
}

// Children yields the elements of an array, or the members of an object.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.tree == nil {
			return
		}
		values := n.tree.values
		for i := n.index + 1; i < values[n.index].next; i = values[i].next {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// All yields the value and all that is inside it, in document order.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.tree == nil {
			return
		}
		for i := n.index; i < n.tree.values[n.index].next; i++ {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// RepeatedKey returns the first member, at any depth, that repeats a key of its object.
func (n Node) RepeatedKey() Node {
	type member struct {
		object Node
		key    string
	}
	seen := map[member]bool{}
	for node := range n.All() {
		if node.RawKey() != "" {
			m := member{node.Parent(), node.Key()}
			if seen[m] {
				return node
			}
			seen[m] = true
		}
	}
	return Node{}
}

// Line is where the value starts, counted from 1, or 0 for a missing value.
func (n Node) Line() int {
	if n.tree == nil {
		return 0
	}
	return n.tree.lineAt(n.tree.values[n.index].start)
}

func (t *tree) lineAt(offset uint32) int {
	if t.newlines == nil {
		t.newlines = make([]uint32, 0, strings.Count(t.source, "\n"))
		end := 0
		for line := range strings.Lines(t.source) {
			if end += len(line); strings.HasSuffix(line, "\n") {
				t.newlines = append(t.newlines, uint32(end-1))
			}
		}
	}
	before, _ := slices.BinarySearch(t.newlines, offset)
	return t.firstLine + before
}

func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, []byte(quoted)) // what is not Unicode is replaced
	return string(text)
}
