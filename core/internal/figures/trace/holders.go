package trace

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// A holder is an object or a list, with what tells it from its fellows.
type holder struct {
	outer *holder
	// names holds its key, or for a root the names of its file and folders.
	names []*terms.Name
	// labels and numbers are the texts and the whole numbers directly in it.
	labels  []*terms.Name
	numbers []float64
	// first is the place of its first term among all those on the way from the root, and end the place after its last.
	first, end int
}

// holders describes the objects and lists of the data when they are first asked for. Several write-ups may use it at once.
type holders struct {
	index  *index.Index
	byFile []func() []atomic.Pointer[holder]
}

func newHolders(x *index.Index) *holders {
	n := &holders{index: x, byFile: make([]func() []atomic.Pointer[holder], len(x.Files))}
	for i := range x.Files {
		n.byFile[i] = sync.OnceValue(func() []atomic.Pointer[holder] { return make([]atomic.Pointer[holder], len(x.Files[i].Nodes)) })
	}
	return n
}

func (n *holders) of(at index.Ref) *holder {
	slot := &n.byFile[at.File]()[at.Node]
	if h := slot.Load(); h != nil {
		return h
	}
	h, file := new(holder), &n.index.Files[at.File]
	if parent, isInside := n.index.Parent(at); isInside {
		h.outer = n.of(parent)
		if h.first = h.outer.end; n.index.OwnKey(at) != nil {
			h.names = []*terms.Name{&n.index.OwnKey(at).Name}
		}
	} else {
		h.names = []*terms.Name{file.Name}
	}
	if h.end = h.first; h.names != nil {
		h.end += len(h.names[0].Terms)
	}
	if at.Node == 0 {
		for folder := file.Folder; folder.Parent != nil; folder = folder.Parent {
			h.names = append(h.names, &folder.Name)
		}
	}
	n.addLabels(h, file, at.Node, true)
	slot.CompareAndSwap(nil, h)
	return slot.Load()
}

// describing keys hold what a run was, beside what it gave.
var describing = words.SetOf(`config configuration metadata meta params parameters args arguments settings spec identity`)

func (n *holders) addLabels(h *holder, file *index.File, object int32, mayDescend bool) {
	const mostMembers = 48 // what tells a record stands among its first members
	seen := 0
	for child := range file.Children(object) {
		node := &file.Nodes[child]
		if seen++; seen > mostMembers || node.Key < 0 {
			return
		}
		switch {
		case node.Kind == data.Text:
			h.labels = append(h.labels, n.index.TermsOf(file.Text(child)))
		case node.Kind == data.Number && node.Value == math.Trunc(node.Value):
			h.numbers = append(h.numbers, node.Value)
		case node.Kind == data.Object && mayDescend && describing[file.Key(child)]:
			n.addLabels(h, file, child, false)
		}
	}
}
