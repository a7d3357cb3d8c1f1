// Package index finds the values of a bundle's data by their size, by their names and by their neighbours.
package index

import (
	"context"
	"hash/fnv"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// Ref is one node of one data file.
type Ref struct{ File, Node int32 }

// Index holds all data files. Several write-ups may use it at once.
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
	// weights counts, for a term, the values whose path has it. A large file counts as a small one does.
	weights map[string]int
	// sorted holds, by scope, a function that gives its numbers in order.
	sorted sync.Map
	// texts holds the terms of each label.
	texts sync.Map
}

// File is one data file.
type File struct {
	data.Named
	// Name has the terms of its base name, and Folder is where it lies.
	Name   *terms.Name
	Folder *Folder
	Scope  Scope
	// keys holds, for each text that is a key, what is known of it.
	keys []*Key
}

// Key is one spelling of a key, in all files.
type Key struct {
	terms.Name
	hash uint64
	// isStatistic says that it names one, and neither a subject nor a unit.
	isStatistic bool
	// Values are those that it names, in the order of the files. The samples in long lists are left out.
	Values []Ref
	// weight is its part of the index's weights, and inFile counts its values in the file that is being added.
	weight, inFile int
}

// A field is the values that have one path but for the positions in lists, in all files.
type field struct {
	values int
	files  []int32
}

const (
	// longList is the length from which a list holds samples, of which a write-up rarely quotes one by name.
	longList = 512
	// wideObject is the number of members from which an object's keys are identifiers, and like positions in a list.
	wideObject = 128
)

// New indexes files that are sorted by path.
func New(ctx context.Context, files []data.Named) *Index {
	x := &Index{Files: make([]File, len(files)), root: &Folder{folders: map[string]*Folder{}}, byName: map[string][]int32{}, filesByTerm: map[string][]int32{},
		fields: map[uint64]*field{}, keys: map[string]*Key{}, byTerm: map[string][]*Key{}, weights: map[string]int{}, nameless: &Key{hash: 1}}
	for i, named := range files {
		base := path.Base(named.Path)
		name := terms.Of(strings.TrimSuffix(base, path.Ext(base)))
		x.Files[i] = File{Named: named, Name: &name, keys: make([]*Key, len(named.Texts))}
		if ctx.Err() != nil {
			continue
		}
		values := x.addNode(Ref{File: int32(i)}, 0, nil, false)
		x.Files[i].Scope = Scope{First: int32(i), End: int32(i + 1), Values: values}
		x.Files[i].Folder, x.Values = x.root.add(path.Dir(named.Path), int32(i), values), x.Values+values
		x.byName[base] = append(x.byName[base], int32(i))
		for _, term := range name.Terms {
			x.filesByTerm[term.Text] = append(x.filesByTerm[term.Text], int32(i))
		}
		weight := min(values, longList)
		x.weigh(name, weight)
		for _, key := range x.Files[i].keys {
			if key != nil {
				key.weight, key.inFile = key.weight+(key.inFile*weight+values-1)/max(values, 1), 0
			}
		}
		for folder := x.Files[i].Folder; folder != nil; folder = folder.Parent {
			folder.weight += weight
		}
	}
	x.names = slices.Sorted(maps.Keys(x.byName))
	x.root.each(func(f *Folder) { x.weigh(f.Name, f.weight) })
	for _, text := range slices.Sorted(maps.Keys(x.keys)) {
		key := x.keys[text]
		if x.weigh(key.Name, key.weight); len(key.Values) == 0 {
			continue
		}
		for _, term := range key.Terms {
			x.byTerm[term.Text] = append(x.byTerm[term.Text], key)
		}
		if len(key.Terms) > 1 {
			x.byTerm[key.Initials()] = append(x.byTerm[key.Initials()], key)
		}
	}
	return x
}

func (x *Index) weigh(name terms.Name, values int) {
	for _, term := range name.Terms {
		x.weights[term.Text] += values
	}
}

// addNode gives the number of values in and under a node. The field's hash and the key are those of the node.
func (x *Index) addNode(at Ref, fieldHash uint64, key *Key, isSample bool) (values int) {
	file := &x.Files[at.File]
	node := &file.Nodes[at.Node]
	if node.Kind >= data.Gap {
		x.addValue(at, fieldHash, key, isSample)
		return 1
	}
	if node.Kind > data.Array {
		return 0
	}
	count := file.ChildCount(at.Node)
	isSample = isSample || count >= longList
	for child := at.Node + 1; child < node.End; child = file.Nodes[child].End {
		if kind := file.Nodes[child].Kind; file.Nodes[child].Key < 0 {
			values += x.addNode(Ref{at.File, child}, mix(fieldHash, 0), key, isSample)
		} else if own := x.keyOf(file, file.Nodes[child].Key); kind != data.Text && kind != data.Flag {
			inner := x.addNode(Ref{at.File, child}, mix(fieldHash, own.hashIn(count)), own, isSample)
			own.inFile, values = own.inFile+inner, values+inner
		}
	}
	return values
}

func (k *Key) hashIn(members int32) uint64 {
	if members >= wideObject {
		return 0
	}
	return k.hash
}

func (x *Index) addValue(at Ref, fieldHash uint64, key *Key, isSample bool) {
	f := x.fields[fieldHash]
	if f == nil {
		f = new(field)
		x.fields[fieldHash] = f
	}
	if f.values++; len(f.files) == 0 || f.files[len(f.files)-1] != at.File {
		f.files = append(f.files, at.File)
	}
	if key != nil && !isSample {
		key.Values = append(key.Values, at)
	}
}

// mostKeys bounds the memory for data that is keyed by identifiers. Further keys have no terms.
const mostKeys = 100_000

func (x *Index) keyOf(file *File, text int32) *Key {
	if file.keys[text] == nil {
		spelling := file.Texts[text]
		if x.keys[spelling] == nil && len(x.keys) < mostKeys {
			hash := fnv.New64a()
			_, _ = io.WriteString(hash, spelling) // a hash takes all
			key := &Key{Name: terms.Of(spelling), hash: hash.Sum64()}
			key.isStatistic = key.Unit.Dimension == terms.None && len(key.Terms) == 1 && stats.Named(key.Terms[0].Text).Kind > stats.Count
			x.keys[spelling] = key
		}
		if file.keys[text] = x.keys[spelling]; file.keys[text] == nil {
			file.keys[text] = x.nameless
		}
	}
	return file.keys[text]
}

func mix(hash, with uint64) uint64 {
	hash = (hash ^ with) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29 + 1
}

// Node gives the node of a reference.
func (x *Index) Node(at Ref) *data.Node { return &x.Files[at.File].Nodes[at.Node] }

// Parent gives what holds a node, and false for the root of a file.
func (x *Index) Parent(at Ref) (Ref, bool) { return Ref{at.File, x.Node(at).Parent}, at.Node > 0 }

// OwnKey gives a node's key, or nil for an element of a list.
func (x *Index) OwnKey(at Ref) *Key {
	if key := x.Node(at).Key; key >= 0 {
		return x.Files[at.File].keys[key]
	}
	return nil
}

// KeyOf gives what a value is called: its own key, or that of the list that it stands in.
func (x *Index) KeyOf(at Ref) *Key {
	for isInside := true; isInside; at, isInside = x.Parent(at) {
		if key := x.OwnKey(at); key != nil {
			return key
		}
	}
	return x.nameless
}

// UnitOf gives the unit that a value's key states, or else the key above it, as in "ttft_ms": {"p50": 41}.
func (x *Index) UnitOf(at Ref) terms.Unit {
	key := x.KeyOf(at)
	if parent, isInside := x.Parent(at); isInside && key.isStatistic {
		return x.KeyOf(parent).Unit
	}
	return key.Unit
}

// Rarity is the evidence of a term's agreeing with a value's path: the fewer values have it, the more.
func (x *Index) Rarity(term string) Bits {
	return Log2(float64(x.root.weight+1) / float64(min(x.weights[term], x.root.weight)+1))
}

// KeysWith gives the keys that have a term, or have it as their initials.
func (x *Index) KeysWith(term string) []*Key { return x.byTerm[term] }

// FilesWith gives the files whose names have a term.
func (x *Index) FilesWith(term string) []int32 { return x.filesByTerm[term] }

// TermsOf splits a text of the data, once for all the files that have it.
func (x *Index) TermsOf(text string) *terms.Name {
	known, isKnown := x.texts.Load(text)
	if !isKnown {
		known, _ = x.texts.LoadOrStore(text, new(terms.Of(text)))
	}
	return known.(*terms.Name)
}
