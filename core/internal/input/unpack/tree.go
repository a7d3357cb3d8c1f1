package unpack

import "strings"

// A tree holds a bundle's paths, so that a step up or down costs no more than one name.
// A run of folders that does not fork is one node, so memory does not grow with depth.
type tree struct {
	root     *node
	children map[edge]*node
}

type edge struct {
	parent *node
	name   string
}

type node struct {
	parent *node
	// path ends with a slash, but for the root's, which is empty.
	path string
	// member is nil for a folder.
	member *Member
}

// A place is a file or folder in a tree, given as a prefix of a node's path. The zero value is no place.
type place struct {
	node   *node
	length int
}

func newTree(members []Member, folders []string) *tree {
	t := &tree{root: new(node), children: make(map[edge]*node, len(members))}
	for _, folder := range folders {
		t.add(folder)
	}
	for i := range members {
		t.add(members[i].Path).member = &members[i]
	}
	return t
}

func (t *tree) add(path string) *node {
	path += "/"
	at := place{node: t.root}
	for at.length < len(path) {
		name := firstName(path[at.length:])
		next := t.down(at, name)
		if next.node == nil {
			return t.attach(t.split(at), &node{path: path})
		}
		at = next
	}
	return t.split(at)
}

// split returns a place a node of its own.
func (t *tree) split(at place) *node {
	if at.length == len(at.node.path) {
		return at.node
	}
	fork := t.attach(at.node.parent, &node{path: at.node.path[:at.length]})
	t.attach(fork, at.node)
	return fork
}

func (t *tree) attach(parent, child *node) *node {
	child.parent, t.children[edge{parent, firstName(child.path[len(parent.path):])}] = parent, child
	return child
}

func (t *tree) down(at place, name string) place {
	next, length := at.node, at.length+len(name)+1
	if at.length == len(next.path) {
		next = t.children[edge{next, name}]
	} else if length > len(next.path) || next.path[at.length:length-1] != name || next.path[length-1] != '/' {
		next = nil
	}
	if next == nil {
		return place{}
	}
	return place{next, length}
}

func (p place) up() place {
	if p.length == 0 {
		return place{}
	}
	p.length = strings.LastIndexByte(p.node.path[:p.length-1], '/') + 1
	if p.length == len(p.node.parent.path) {
		p.node = p.node.parent
	}
	return p
}

// member returns what stands at a place, or nil for a folder or nowhere.
func (p place) member() *Member {
	if p.node == nil || p.length < len(p.node.path) {
		return nil
	}
	return p.node.member
}

// find returns the place of a path that was added.
func (t *tree) find(path string) place {
	at := place{node: t.root}
	for name := range strings.SplitSeq(path, "/") {
		if at = t.down(at, name); at.node == nil {
			break
		}
	}
	return at
}

func firstName(path string) string {
	name, _, _ := strings.Cut(path, "/")
	return name
}
