package summary

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
)

// A scope holds the columns of numbers that lie in an object or an array.
type scope struct {
	own []*column
	// byName indexes its own columns and those of the objects directly inside it.
	byName map[string][]*column
}

func (src *source) scopeAt(node int32) *scope {
	s := src.scopes[node]
	if s != nil {
		return s
	}
	s = &scope{own: src.columnsIn(node)}
	columns := slices.Clone(s.own)
	if src.Nodes[node].Kind == data.Object {
		for child := range src.Children(node) {
			if src.Nodes[child].Kind == data.Object {
				columns = append(columns, src.columnsIn(child)...)
			}
		}
	}
	s.byName, src.scopes[node] = byName(columns), s
	return s
}

func (src *source) columnsIn(node int32) (columns []*column) {
	if src.Nodes[node].Kind == data.Object {
		hasLists := false
		for child := range src.Children(node) {
			if hasLists = hasLists || src.isList(child); src.isRows(child) {
				columns = append(columns, src.tableAt(child).columns...)
			}
		}
		if hasLists {
			columns = slices.Concat(src.tableAt(node).columns, columns)
		}
	} else if node == 0 && src.isRows(node) {
		columns = append(columns, src.tableAt(node).columns...)
	}
	return slices.DeleteFunc(columns, func(c *column) bool { return !c.hasNumbers })
}

func byName(columns []*column) map[string][]*column {
	if len(columns) == 0 {
		return nil
	}
	named := map[string][]*column{}
	for _, c := range columns {
		named[c.text] = append(named[c.text], c)
	}
	return named
}

// A folder holds the top-level columns of its files. Its maps are filled in on first use.
type folder struct {
	sources []*source
	byName  map[string][]*column
	// byStem indexes the columns of each name by the words of their files' names.
	byStem map[string]map[string][]*column
}

// columns returns the columns with a name. If there are very many, it returns those whose file names share a word with
// the summary.
func (f *folder) columns(name string, s *summary) []*column {
	if f.byStem == nil {
		var columns []*column
		for _, src := range f.sources {
			columns = append(columns, src.columnsIn(0)...)
		}
		f.byName, f.byStem = byName(columns), map[string]map[string][]*column{}
	}
	if len(f.byName[name]) <= maxTried {
		return f.byName[name]
	}
	if f.byStem[name] == nil {
		f.byStem[name] = map[string][]*column{}
		for _, c := range f.byName[name] {
			for _, word := range c.table.source.stemWords() {
				f.byStem[name][word] = append(f.byStem[name][word], c)
			}
		}
	}
	var lists [][]*column
	for _, word := range s.contextWords() {
		if list := f.byStem[name][word]; len(list) <= maxTried {
			lists = append(lists, list)
		}
	}
	slices.SortStableFunc(lists, func(a, b []*column) int { return len(a) - len(b) })
	return slices.Concat(lists...)
}
