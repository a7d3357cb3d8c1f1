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

// A container is an object or a list in the data, with the names and labels that identify it.
type container struct {
	outer *container
	// names holds its key or, for the root of a file, the names of the file and its folders.
	names []*terms.Name
	// labels and numbers are the texts and the whole numbers that it holds directly.
	labels  []*terms.Name
	numbers []float64
	// The terms on the path from the root are numbered in order. Those of this container run from first up to end.
	first, end int
}

// containers describes each container when it is first asked for. It is safe for concurrent use.
type containers struct {
	index  *index.Index
	byFile []func() []atomic.Pointer[container]
}

func newContainers(x *index.Index) *containers {
	n := &containers{index: x, byFile: make([]func() []atomic.Pointer[container], len(x.Files))}
	for i := range x.Files {
		n.byFile[i] = sync.OnceValue(func() []atomic.Pointer[container] { return make([]atomic.Pointer[container], len(x.Files[i].Nodes)) })
	}
	return n
}

func (n *containers) of(at index.Ref) *container {
	slot := &n.byFile[at.File]()[at.Node]
	if h := slot.Load(); h != nil {
		return h
	}
	h, file := new(container), &n.index.Files[at.File]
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

// settingsKeys name objects that hold a run's settings. Their labels count as labels of the enclosing record.
var settingsKeys = words.SetOf(`config configuration metadata meta params parameters args arguments settings spec identity`)

func (n *containers) addLabels(h *container, file *index.File, object int32, mayDescend bool) {
	const maxMembers = 48 // a record's labels are among its first members
	seen := 0
	for child := range file.Children(object) {
		node := &file.Nodes[child]
		if seen++; seen > maxMembers || node.Key < 0 {
			return
		}
		switch {
		case node.Kind == data.Text:
			h.labels = append(h.labels, n.index.TermsOf(file.Text(child)))
		case node.Kind == data.Number && node.Value == math.Trunc(node.Value):
			h.numbers = append(h.numbers, node.Value)
		case node.Kind == data.Object && mayDescend && settingsKeys[file.Key(child)]:
			n.addLabels(h, file, child, false)
		}
	}
}
