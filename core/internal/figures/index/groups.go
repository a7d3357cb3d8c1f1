package index

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
)

// Group is a set of values that belong together, and so may be the source of a row or a column of figures.
type Group struct {
	ID   uint64
	Size int32
	Kind GroupKind
	// Depth is the depth of the node that holds all members, counted from the root of the file.
	Depth uint8
}

// GroupKind is what the members of a group have in common.
type GroupKind uint8

// The kinds of group.
const (
	// Record is all the values under one node.
	Record GroupKind = iota
	// Series is the values whose paths differ in one step, such as the same field of each record in a list.
	Series
	// AcrossFiles is the values with the same path in different files.
	AcrossFiles
	// Field is the values in any file whose paths are the same apart from positions in lists.
	Field
)

// Crosses reports whether two groups share only one value or a few, as a row and a column do.
func (g Group) Crosses(other Group) bool {
	if g.Kind > other.Kind {
		g, other = other, g
	}
	switch {
	case g.Kind == Record && other.Kind == Record, g.Kind == AcrossFiles:
		return false
	case g.Kind == Record:
		return other.Kind != Series || other.Depth < g.Depth
	}
	return g.Kind == Series && other.Kind != Field && (other.Kind != Series || other.Depth != g.Depth)
}

// GroupsOf appends the groups that a value is in.
func (x *Index) GroupsOf(groups []Group, at Ref) []Group {
	file := &x.Files[at.File]
	var buffer [40]int32
	chain := buffer[:0] // from the value up to the root
	for node := at.Node; node >= 0; node = file.Nodes[node].Parent {
		chain = append(chain, node)
	}
	below := uint64(0) // the hash of the path below the step that may differ
	var fieldSteps [len(buffer)]uint64
	for i := 1; i < len(chain); i++ {
		container, depth := chain[i], uint8(len(chain)-1-i)
		place, members := mix(uint64(at.File)<<32|uint64(container), 7), file.ChildCount(container)
		size := file.Nodes[container].End - container - 1
		groups = append(groups, Group{place, size, Record, depth})
		if members > 1 && (i > 1 || 2*members < size) {
			groups = append(groups, Group{mix(place, below), members, Series, depth})
		}
		step := file.Nodes[chain[i-1]].Key
		if step < 0 {
			below = mix(below, uint64(^step))
		} else {
			below, fieldSteps[i] = mix(below, file.keys[step].hash), file.keys[step].hashIn(members)
		}
	}
	fieldHash := uint64(0)
	for i := len(chain) - 1; i > 0; i-- {
		fieldHash = mix(fieldHash, fieldSteps[i])
	}
	if f := x.fields[fieldHash]; f != nil {
		if len(f.files) > 1 {
			groups = append(groups, Group{ID: mix(below, 3), Size: int32(len(f.files)), Kind: AcrossFiles})
		}
		if f.values > len(f.files) {
			groups = append(groups, Group{ID: fieldHash, Size: int32(f.values), Kind: Field})
		}
	}
	return groups
}

// Members appends the values of a group, given one of them. It appends none for a Field, which overlaps too many other
// groups.
func (x *Index) Members(members []Ref, g Group, one Ref) []Ref {
	file := &x.Files[one.File]
	chain := make([]int32, 0, 40) // from the root down to the value
	for node := one.Node; node >= 0; node = file.Nodes[node].Parent {
		chain = append(chain, node)
	}
	slices.Reverse(chain)
	switch container := chain[g.Depth]; g.Kind {
	case Record:
		for node := container + 1; node < file.Nodes[container].End; node++ {
			if file.Nodes[node].Kind >= data.Gap {
				members = append(members, Ref{one.File, node})
			}
		}
	case Series:
		for child := range file.Children(container) {
			members = x.appendAt(members, Ref{one.File, child}, file, chain[g.Depth+2:])
		}
	case AcrossFiles:
		fieldHash := uint64(0)
		for i, node := range chain[1:] {
			step := uint64(0)
			if key := file.Nodes[node].Key; key >= 0 {
				step = file.keys[key].hashIn(file.ChildCount(chain[i]))
			}
			fieldHash = mix(fieldHash, step)
		}
		for _, other := range x.fields[fieldHash].files {
			members = x.appendAt(members, Ref{File: other}, file, chain[1:])
		}
	}
	return members
}

// appendAt appends the value that is reached from a node by the same keys and positions as steps, which are nodes of the
// file other. It appends nothing if there is no such value.
func (x *Index) appendAt(members []Ref, from Ref, other *File, steps []int32) []Ref {
	file := &x.Files[from.File]
	for _, step := range steps {
		wanted, found, seen := other.Nodes[step].Key, int32(-1), 0
		for child := range file.Children(from.Node) {
			if key := file.Nodes[child].Key; key < 0 && key == wanted || key >= 0 && wanted >= 0 && file.keys[key] == other.keys[wanted] {
				found = child
			}
			if seen++; found >= 0 || seen == longList {
				break
			}
		}
		if from.Node = found; found < 0 {
			return members
		}
	}
	if x.Node(from).Kind < data.Gap {
		return members
	}
	return append(members, from)
}
