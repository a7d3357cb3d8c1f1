// Package data reads a data file of any syntax into one compact tree. It keeps numbers, flags and short labels with
// their lines and columns, but not the file's text. These three files give the same keys and values:
//
//	a.json  [{"model": "small", "p50": 41}, {"model": "large", "p50": 70}]
//
//	a.csv   model,p50
//	        small,41
//	        large,70
//
//	a.log   model=small p50=41
//	        model=large p50=70
package data

import (
	"iter"
	"slices"
	"strconv"
)

// Kind is the type of a node.
type Kind uint8

// The kinds. A Gap stands where a number could: it is null, NaN, infinite or an empty cell.
const (
	Object Kind = iota
	Array
	Text
	Flag
	Gap
	Number
)

// File is the tree of one file. Its first node is the root, and the others follow in the file's order.
// The rows of a table, and the records of JSON Lines, are the elements of an array.
type File struct {
	Nodes []Node
	// Texts holds each key and label once.
	Texts []string
	// IsCut says that the file has more values than were kept.
	IsCut bool
	// IsBroken says that a syntax error hides some of the file's values.
	IsBroken bool
	// spellings lists, in order, the numbers and gaps whose written form cannot be rebuilt from their value and
	// decimals.
	spellings []spelling
	spelt     []byte
}

// A spelling locates a node's written form in File.spelt. It starts where the previous one ends.
type spelling struct{ node, end int32 }

// Node is one value. It takes 32 bytes.
type Node struct {
	// Value is the number itself, 0 or 1 for a flag, an index into Texts for a text, or the number of children of an
	// array or an object.
	Value float64
	// Key is an index into Texts or, for an element of an array, the complement of its position.
	Key int32
	// Parent is -1 for the root. End is the first node that is not inside this one.
	Parent, End int32
	// Column counts code points from 1, and is 0 where the syntax keeps none.
	Line, Column int32
	Kind         Kind
	// Decimals is the place of a number's last written digit: 2 for 1.25, and -2 for 1.5e3.
	Decimals int8
}

// Children yields the nodes directly inside one.
func (f *File) Children(parent int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := parent + 1; i < f.Nodes[parent].End; i = f.Nodes[i].End {
			if !yield(i) {
				return
			}
		}
	}
}

// ChildCount returns the number of nodes directly inside an array or an object.
func (f *File) ChildCount(parent int32) int32 { return int32(f.Nodes[parent].Value) }

// Key is a node's name in its object, or "".
func (f *File) Key(node int32) string {
	if key := f.Nodes[node].Key; key >= 0 {
		return f.Texts[key]
	}
	return ""
}

// Text is the value of a text, or "" for any other kind.
func (f *File) Text(node int32) string {
	if n := &f.Nodes[node]; n.Kind == Text {
		return f.Texts[int(n.Value)]
	}
	return ""
}

// Written is a number, a flag or a gap as the file spells it.
func (f *File) Written(node int32) string {
	i, isSpelt := slices.BinarySearchFunc(f.spellings, node, func(s spelling, node int32) int { return int(s.node - node) })
	switch n := &f.Nodes[node]; {
	case isSpelt && i == 0:
		return string(f.spelt[:f.spellings[i].end])
	case isSpelt:
		return string(f.spelt[f.spellings[i-1].end:f.spellings[i].end])
	case n.Kind == Flag:
		return strconv.FormatBool(n.Value != 0)
	case n.Kind == Number:
		return strconv.FormatFloat(n.Value, 'f', int(n.Decimals), 64)
	case n.Kind == Gap:
		return "null"
	}
	return f.Text(node)
}

// Path is the keys and positions that lead to a node, such as runs[2].p95_ms.
func (f *File) Path(node int32) string {
	switch n := &f.Nodes[node]; {
	case n.Parent < 0:
		return ""
	case n.Key < 0:
		return f.Path(n.Parent) + "[" + strconv.Itoa(int(^n.Key)) + "]"
	case n.Parent == 0:
		return f.Texts[n.Key]
	default:
		return f.Path(n.Parent) + "." + f.Texts[n.Key]
	}
}

// Named is a file under its path in the bundle.
type Named struct {
	Path string
	*File
}
