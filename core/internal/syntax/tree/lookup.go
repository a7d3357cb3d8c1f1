package tree

import (
	"slices"
	"strconv"
	"strings"
)

// Get follows keys through objects. If a key is repeated, the last one counts, as in Python.
func (n Node) Get(keys ...string) Node {
	for _, key := range keys {
		if n.Kind() != Object {
			return Node{}
		}
		n = n.member(key)
	}
	return n
}

// An objectIndex keeps a lookup for each member of a large object from taking quadratic time.
type objectIndex struct {
	searches int
	// members is nil until the object has been searched often.
	members map[string]int32
}

func (n Node) member(key string) (found Node) {
	if index := n.tree.objects[n.index]; index != nil && index.members != nil {
		if i, ok := index.members[key]; ok {
			return Node{n.tree, i}
		}
		return Node{}
	}
	keyBytes := 0
	for child := range n.Children() {
		if keyBytes += len(child.RawKey()); child.Key() == key {
			found = child
		}
	}
	const large = 1024
	if keyBytes > large {
		n.noteLongSearch()
	}
	return found
}

func (n Node) noteLongSearch() {
	const often = 64
	if n.tree.objects == nil {
		n.tree.objects = map[int32]*objectIndex{}
	}
	index := n.tree.objects[n.index]
	if index == nil {
		index = new(objectIndex)
		n.tree.objects[n.index] = index
	}
	if index.searches++; index.searches == often {
		index.members = map[string]int32{}
		for child := range n.Children() {
			index.members[child.Key()] = child.index
		}
	}
}

// Path is the keys and indices that lead to the value, such as runs[2].name.
func (n Node) Path() string {
	var steps []string
	for ; n.Parent().Exists(); n = n.Parent() {
		if n.Parent().Kind() == Object {
			steps = append(steps, "."+n.Key())
		} else {
			steps = append(steps, "["+strconv.Itoa(n.position())+"]")
		}
	}
	slices.Reverse(steps)
	return strings.TrimPrefix(strings.Join(steps, ""), ".")
}

// position is the value's index in its array. The array is listed only once, however many paths lead through it.
func (n Node) position() int {
	array := n.Parent()
	if n.tree.arrays == nil {
		n.tree.arrays = map[int32][]int32{}
	}
	elements := n.tree.arrays[array.index]
	if elements == nil {
		for element := range array.Children() {
			elements = append(elements, element.index)
		}
		n.tree.arrays[array.index] = elements
	}
	i, _ := slices.BinarySearch(elements, n.index)
	return i
}
