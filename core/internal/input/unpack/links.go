package unpack

import "strings"

// maxHops is the number of links that Linux follows for one path.
const maxHops = 40

// A resolver follows symbolic links as the system would. Each target is walked
// once, however many other links lead through it.
type resolver struct {
	*tree
	walks map[*Member]*walk
}

// A walk is the state of resolving one link's target.
type walk struct {
	at   place
	rest string
	hops int
	done bool
	// inGit says that the path enters a .git folder, where it is not followed further.
	inGit bool
}

func newResolver(members []Member, folders []string) *resolver {
	return &resolver{newTree(members, folders), map[*Member]*walk{}}
}

// fileOf returns the regular member whose bytes a link has, or nil.
func (r *resolver) fileOf(link *Member) (file *Member, inGit bool) {
	if file = link; link.kind == symbolicLink {
		w := r.follow(link)
		file, inGit = w.at.member(), w.inGit
	}
	if file != nil && file.kind == hardLink {
		file = r.find(file.target).member()
	}
	if file == nil || file.kind != regular {
		return nil, inGit
	}
	return file, false
}

// follow resolves a link. It keeps its own stack, since a chain of links may be as long as the bundle has files.
func (r *resolver) follow(link *Member) *walk {
	if r.walks[link] == nil {
		for stack := []*walk{r.start(r.find(link.Path))}; len(stack) > 0; {
			if first := r.advance(stack[len(stack)-1]); first != nil {
				stack = append(stack, first)
			} else {
				stack = stack[:len(stack)-1]
			}
		}
	}
	return r.walks[link]
}

func (r *resolver) start(link place) *walk {
	w := &walk{at: link.up(), rest: link.member().target, hops: 1}
	if strings.HasPrefix(w.rest, "/") {
		w.at = place{}
	}
	r.walks[link.member()] = w
	return w
}

// advance continues a walk to its end and returns nil, or stops at an unresolved link and returns that link's walk.
func (r *resolver) advance(w *walk) *walk {
	for more := true; more && w.at.node != nil; {
		var name, rest string
		name, rest, more = strings.Cut(w.rest, "/")
		next := w.at
		switch {
		case w.at.member() != nil: // only a folder has anything below it
			next = place{}
		case name == "..":
			next = w.at.up()
		case name != "" && name != ".":
			next = r.down(w.at, name)
		}
		if m := next.member(); m != nil && m.kind == symbolicLink {
			through := r.walks[m]
			if through == nil {
				return r.start(next)
			}
			next, w.inGit = through.at, through.inGit
			// A walk that is met before it is done is part of a loop.
			if w.hops += through.hops; !through.done || w.hops > maxHops {
				next = place{}
			}
		} else if name == ".git" && m == nil {
			next, w.inGit = place{}, true
		}
		w.at, w.rest = next, rest
	}
	w.done = true
	return nil
}
