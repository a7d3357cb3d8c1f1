package index

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
)

// Group is values that belong together, as the figures of a row or of a column do.
type Group struct {
	ID   uint64
	Size int32
	Kind GroupKind
	// Depth is that of the node which all members lie under, counted from the root of the file.
	Depth uint8
}

// GroupKind is what the members of a group have in common.
type GroupKind uint8

// The kinds of group.
const (
	// Record is all that lies under one node.
	Record GroupKind = iota
	// Line is the values whose paths differ in one step, such as the same field of each record in a list.
	Line
	// Across is the values with the same path in different files.
	Across
	// Field is the values with the same path but for positions in lists, in any file.
	Field
)

// Crosses reports whether two groups share only one value or a few, as a row and a column do.
func (g Group) Crosses(other Group) bool {
	if g.Kind > other.Kind {
		g, other = other, g
	}
	switch {
	case g.Kind == Record && other.Kind == Record, g.Kind == Across:
		return false
	case g.Kind == Record:
		return other.Kind != Line || other.Depth < g.Depth
	}
	return g.Kind == Line && other.Kind != Field && (other.Kind != Line || other.Depth != g.Depth)
}

// GroupsOf appends the groups that a value is in.
func (x *Index) GroupsOf(groups []Group, at Ref) []Group {
	file := &x.Files[at.File]
	var buffer [40]int32
	way := buffer[:0] // from the value up to the root
	for node := at.Node; node >= 0; node = file.Nodes[node].Parent {
		way = append(way, node)
	}
	below := uint64(0) // the hash of the steps under the one that may differ
	var fieldSteps [len(buffer)]uint64
	for i := 1; i < len(way); i++ {
		holder, depth := way[i], uint8(len(way)-1-i)
		place, members := mix(uint64(at.File)<<32|uint64(holder), 7), file.ChildCount(holder)
		size := file.Nodes[holder].End - holder - 1
		groups = append(groups, Group{place, size, Record, depth})
		if members > 1 && (i > 1 || 2*members < size) {
			groups = append(groups, Group{mix(place, below), members, Line, depth})
		}
		step := file.Nodes[way[i-1]].Key
		if step < 0 {
			below = mix(below, uint64(^step))
		} else {
			below, fieldSteps[i] = mix(below, file.keys[step].hash), file.keys[step].hashIn(members)
		}
	}
	fieldHash := uint64(0)
	for i := len(way) - 1; i > 0; i-- {
		fieldHash = mix(fieldHash, fieldSteps[i])
	}
	if f := x.fields[fieldHash]; f != nil {
		if len(f.files) > 1 {
			groups = append(groups, Group{ID: mix(below, 3), Size: int32(len(f.files)), Kind: Across})
		}
		if f.values > len(f.files) {
			groups = append(groups, Group{ID: fieldHash, Size: int32(f.values), Kind: Field})
		}
	}
	return groups
}

// Members appends the values of a group that one of them is in. It gives none for a field, which crosses other groups too often.
func (x *Index) Members(members []Ref, g Group, one Ref) []Ref {
	file := &x.Files[one.File]
	way := make([]int32, 0, 40) // from the root down to the value
	for node := one.Node; node >= 0; node = file.Nodes[node].Parent {
		way = append(way, node)
	}
	slices.Reverse(way)
	switch holder := way[g.Depth]; g.Kind {
	case Record:
		for node := holder + 1; node < file.Nodes[holder].End; node++ {
			if file.Nodes[node].Kind >= data.Gap {
				members = append(members, Ref{one.File, node})
			}
		}
	case Line:
		for child := range file.Children(holder) {
			members = x.appendAt(members, Ref{one.File, child}, file, way[g.Depth+2:])
		}
	case Across:
		fieldHash := uint64(0)
		for i, node := range way[1:] {
			step := uint64(0)
			if key := file.Nodes[node].Key; key >= 0 {
				step = file.keys[key].hashIn(file.ChildCount(way[i]))
			}
			fieldHash = mix(fieldHash, step)
		}
		for _, other := range x.fields[fieldHash].files {
			members = x.appendAt(members, Ref{File: other}, file, way[1:])
		}
	}
	return members
}

// appendAt follows, from one node, the steps that lead to some nodes of another file.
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
