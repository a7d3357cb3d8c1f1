package index

import (
	"context"
	"hash/fnv"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

const (
	// longList is the length from which a list is taken to hold raw samples. A write-up rarely quotes a single one.
	longList = 512
	// wideObject is the number of members from which an object's keys are taken to be IDs, and treated like positions in
	// a list.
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

// addNode indexes a node and all under it, and returns the number of values there. fieldHash and key are the node's own.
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

// hashIn returns the key's part of a field's hash, in an object with so many members.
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

// maxKeys limits the memory for data that is keyed by IDs. Further keys get no terms.
const maxKeys = 100_000

func (x *Index) keyOf(file *File, text int32) *Key {
	if file.keys[text] == nil {
		spelling := file.Texts[text]
		if x.keys[spelling] == nil && len(x.keys) < maxKeys {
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

// mix adds a value to a hash. The factor is that of Fibonacci hashing.
func mix(hash, with uint64) uint64 {
	hash = (hash ^ with) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29 + 1
}
