//go:build linux

package guarantee_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

type kind string

const (
	regular kind = "file"
	symlink kind = "link"
	fifo    kind = "FIFO"
	folder  kind = "folder"
)

type node struct {
	kind kind
	// data is a file's bytes or a link's target.
	data       string
	executable bool
	// hardLink is the path of a file to share the bytes with.
	hardLink string
}

func file(data string) node   { return node{kind: regular, data: data} }
func link(target string) node { return node{kind: symlink, data: target} }

// linkTo makes the link that leads from one path of a tree to another.
func linkTo(from, to string) node {
	return link(strings.Repeat("../", strings.Count(from, "/")) + to)
}

func (n node) permissions() uint32 {
	if n.executable || n.kind == folder {
		return 0o755
	}
	return 0o644
}

// A tree holds nodes by their paths. Only an empty folder has a node of its own.
type tree map[string]node

func isAtOrBelow(name, top string) bool { return name == top || strings.HasPrefix(name, top+"/") }

// put removes whatever is in the way, so that writing a tree never follows a link.
func (t tree) put(name string, n node) {
	maps.DeleteFunc(t, func(other string, _ node) bool { return isAtOrBelow(other, name) || isAtOrBelow(name, other) })
	t[name] = n
}

// take removes a file or a folder, and returns its nodes by the rest of their paths.
func (t tree) take(top string) tree {
	taken := tree{}
	for name, n := range t {
		if isAtOrBelow(name, top) {
			taken[path.Join(".", name[len(top):])] = n
			delete(t, name)
		}
	}
	return taken
}

// graft puts the nodes of another tree below top.
func (t tree) graft(top string, other tree) {
	for _, name := range other.paths() {
		t.put(path.Join(top, name), other[name])
	}
}

func (t tree) below(top string) tree {
	moved := tree{}
	for name, n := range t {
		if n.hardLink != "" {
			n.hardLink = path.Join(top, n.hardLink)
		}
		moved[path.Join(top, name)] = n
	}
	return moved
}

func (t tree) paths() []string { return slices.Sorted(maps.Keys(t)) }

// evidence lists the nodes of a kind that are not left out of a bundle.
func (t tree) evidence(k kind) []string {
	return slices.DeleteFunc(t.paths(), func(name string) bool { return t[name].kind != k || isLeftOut(name, t[name]) })
}

// folders lists the folders that hold evidence, without the root.
func (t tree) folders() []string {
	found := map[string]bool{}
	for _, name := range t.evidence(regular) {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			found[dir] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// members puts hard links after their targets. One whose target has changed becomes a plain file.
func (t tree) members() []member {
	var plain, hardLinks []member
	for _, name := range t.paths() {
		m := member{name: name, node: t[name]}
		if m.hardLink != "" && t[m.hardLink] == file(m.data) {
			hardLinks = append(hardLinks, m)
		} else {
			m.hardLink = ""
			plain = append(plain, m)
		}
	}
	return append(plain, hardLinks...)
}

func (t tree) String() string {
	var text strings.Builder
	for _, name := range t.paths() {
		fmt.Fprintf(&text, "  %s %q: %.400q\n", t[name].kind, name, t[name].data)
	}
	return text.String()
}
