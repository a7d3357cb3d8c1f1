// Package index makes the values of a bundle's data searchable in three ways:
//
//   - By size. [Index.Sorted] lists the numbers of a [Scope], which is one file or all files under a folder.
//   - By name. [Index.KeysWith] and [Index.FilesWith] find a word, and [Index.Rarity] says how rare it is.
//   - By neighbours. [Index.GroupsOf] lists the groups that a value belongs to.
//
// For example, the value 41 in
//
//	a.json: {"runs": [{"p50": 41, "p95": 70}, {"p50": 44, "p95": 75}]}
//	b.json: {"runs": [{"p50": 38, "p95": 66}]}
//
// is in a [Record] with 70, in a [Series] with 44, in an [AcrossFiles] group with 38, and in a [Field] with 44 and 38. A
// row or a column of a write-up's table is usually copied from one such group.
package index

import (
	"sync"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// Ref is one node of one data file.
type Ref struct{ File, Node int32 }

// Index holds all data files. It is safe for concurrent use.
type Index struct {
	Files []File
	// Values counts the numbers and gaps of all files.
	Values int
	root   *Folder
	// byName holds the files by their base name.
	byName map[string][]int32
	// filesByTerm holds the files by each term of their names.
	filesByTerm map[string][]int32
	// names holds the base names in order.
	names    []string
	fields   map[uint64]*field
	keys     map[string]*Key
	nameless *Key
	// byTerm holds the keys of values by each of their terms, and by their initials.
	byTerm map[string][]*Key
	// weights counts, for each term, the values whose path has it. A file counts for at most longList values, so that
	// one large file does not make its words look common.
	weights map[string]int
	// sorted holds, by scope, a function that returns the scope's numbers in order.
	sorted sync.Map
	// texts caches TermsOf.
	texts sync.Map
}

// File is one data file.
type File struct {
	data.Named
	// Name has the terms of its base name, and Folder is where it lies.
	Name   *terms.Name
	Folder *Folder
	Scope  Scope
	// keys is parallel to Texts. It is nil for a text that is not a key.
	keys []*Key
}

// Key is one spelling of a key, in all files.
type Key struct {
	terms.Name
	hash uint64
	// isStatistic says that the key is only the name of a statistic, such as p50.
	isStatistic bool
	// Values are the values under this key, in the order of the files. Those in long lists are left out.
	Values []Ref
	// weight is its contribution to Index.weights. inFile counts its values in the file that is being added.
	weight, inFile int
}

// A field counts the members of a [Field] group, and lists their files.
type field struct {
	values int
	files  []int32
}

// Node returns the node of a reference.
func (x *Index) Node(at Ref) *data.Node { return &x.Files[at.File].Nodes[at.Node] }

// Parent returns what holds a node, and false for the root of a file.
func (x *Index) Parent(at Ref) (Ref, bool) { return Ref{at.File, x.Node(at).Parent}, at.Node > 0 }

// OwnKey returns a node's key, or nil for an element of a list.
func (x *Index) OwnKey(at Ref) *Key {
	if key := x.Node(at).Key; key >= 0 {
		return x.Files[at.File].keys[key]
	}
	return nil
}

// KeyOf returns what a value is called: its own key, or that of the list that it stands in.
func (x *Index) KeyOf(at Ref) *Key {
	for isInside := true; isInside; at, isInside = x.Parent(at) {
		if key := x.OwnKey(at); key != nil {
			return key
		}
	}
	return x.nameless
}

// UnitOf returns the unit that a value's key states, or else the key above it, as in "ttft_ms": {"p50": 41}.
func (x *Index) UnitOf(at Ref) terms.Unit {
	key := x.KeyOf(at)
	if parent, isInside := x.Parent(at); isInside && key.isStatistic {
		return x.KeyOf(parent).Unit
	}
	return key.Unit
}

// Rarity returns the evidence of a term that matches a value's path. The fewer values have the term, the more it is
// worth.
func (x *Index) Rarity(term string) Bits {
	return Log2(float64(x.root.weight+1) / float64(min(x.weights[term], x.root.weight)+1))
}

// KeysWith returns the keys that have a term, or have it as their initials.
func (x *Index) KeysWith(term string) []*Key { return x.byTerm[term] }

// FilesWith returns the files whose names have a term.
func (x *Index) FilesWith(term string) []int32 { return x.filesByTerm[term] }

// TermsOf is a cached [terms.Of], for the texts of the data.
func (x *Index) TermsOf(text string) *terms.Name {
	known, isKnown := x.texts.Load(text)
	if !isKnown {
		known, _ = x.texts.LoadOrStore(text, new(terms.Of(text)))
	}
	return known.(*terms.Name)
}
