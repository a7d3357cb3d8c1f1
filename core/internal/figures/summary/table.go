package summary

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/data"
)

// A table is an array of objects, or the arrays of one object taken side by side.
type table struct {
	source  *source
	node    int32
	columns []*column
	byKey   map[columnKey]*column
	byPath  map[string]*column
	rows    int32
	// unread is the node of the first row that has not been read. Most tables are never needed beyond their first rows.
	unread int32

	// The rest is filled in on first use.
	labels     map[string][]condition
	subsets    []condition
	all        *partition
	partitions int
}

// A columnKey is a key in a row, or in the object that another column holds.
type columnKey struct {
	parent *column
	key    int32
}

type column struct {
	table *table
	name
	// path leads from a row to the column's value.
	path string
	// isBare says that the column's own key has no subject, as with values or data.
	isBare     bool
	hasNumbers bool
	cells      []cell
	// counts says how many cells have each value. It is filled in on first use.
	counts map[value]int
}

type cell struct{ row, node int32 }

// A value is what a cell holds, within one file. The zero value is that of a row without the cell.
type value struct {
	kind   data.Kind
	number float64
}

func (src *source) valueOf(node int32) value {
	return value{src.Nodes[node].Kind, src.Nodes[node].Value}
}

// tableAt returns the table of an array's objects, or of an object's arrays, with the columns of its first rows.
func (src *source) tableAt(node int32) *table {
	if t := src.tables[node]; t != nil {
		return t
	}
	t := &table{source: src, node: node, byKey: map[columnKey]*column{}, byPath: map[string]*column{}, unread: node + 1}
	src.tables[node] = t
	if src.Nodes[node].Kind == data.Array {
		// Read several rows, because the first may be a failed run that lacks some columns.
		const firstRows = 4
		t.readRows(firstRows)
		return t
	}
	outer := &column{name: src.keys.of(src.Key(node)).name}
	for array := range src.Children(node) {
		if !src.isList(array) {
			continue
		}
		c := t.columnFor(outer, array)
		c.cells = slices.Grow(c.cells, int(src.Nodes[array].End-array))
		for element := range src.Children(array) {
			row := ^src.Nodes[element].Key
			t.rows = max(t.rows, row+1)
			// The samples of one row may be a list of their own.
			for i := element; i < src.Nodes[element].End; i++ {
				if src.Nodes[i].Key < 0 {
					c.add(row, i)
				}
			}
		}
	}
	t.unread = src.Nodes[node].End
	return t
}

// isList is true of an array that has elements, the first of which is not an object.
func (src *source) isList(node int32) bool {
	return src.Nodes[node].Kind == data.Array && src.Nodes[node].End > node+1 && src.Nodes[node+1].Kind != data.Object
}

// isRows is true of an array that has several elements, the first of which is an object.
func (src *source) isRows(node int32) bool {
	n := src.Nodes[node]
	return n.Kind == data.Array && n.End > node+1 && src.Nodes[node+1].Kind == data.Object && src.Nodes[node+1].End < n.End
}

// readRows reads until the table has this many rows. It skips aggregate rows, which are not samples.
func (t *table) readRows(rows int32) {
	src := t.source
	for ; t.unread < src.Nodes[t.node].End && t.rows < rows; t.unread = src.Nodes[t.unread].End {
		if _, isAggregate := src.aggregateLabel(t.unread); src.Nodes[t.unread].Kind == data.Object && !isAggregate {
			t.readCells(nil, t.unread)
			t.rows++
		}
	}
}

func (t *table) readAll() { t.readRows(data.MostValues) }

func (t *table) readCells(parent *column, object int32) {
	for node := range t.source.Children(object) {
		switch t.source.Nodes[node].Kind {
		case data.Array:
		case data.Object:
			t.readCells(t.columnFor(parent, node), node)
		default:
			t.columnFor(parent, node).add(t.rows, node)
		}
	}
}

func (t *table) columnFor(parent *column, node int32) *column {
	src := t.source
	at := columnKey{parent, src.Nodes[node].Key}
	if c := t.byKey[at]; c != nil {
		return c
	}
	c := &column{table: t, name: src.keys.of(src.Key(node)).name, path: src.Key(node)}
	if c.isBare = c.text == ""; parent != nil {
		c.name = c.inside(parent.name)
		if parent.path != "" {
			c.path = parent.path + "." + c.path
		}
	}
	if c.text == "" && c.unit != 0 {
		c.text = timeName
	}
	t.byKey[at], t.byPath[c.path], t.columns = c, c, append(t.columns, c)
	return c
}

func (c *column) add(row, node int32) {
	if kind := c.table.source.Nodes[node].Kind; kind != data.Array && kind != data.Object {
		c.cells, c.hasNumbers = append(c.cells, cell{row, node}), c.hasNumbers || kind == data.Number || kind == data.Flag
	}
}

// count says how many cells have a value.
func (c *column) count(v value) int {
	if c.counts == nil {
		c.counts = map[value]int{}
		for _, cell := range c.cells {
			c.counts[c.table.source.valueOf(cell.node)]++
		}
	}
	return c.counts[v]
}

// field is the column's path in its file, such as results[0].times or runs[].seconds.
func (c *column) field() string {
	src := c.table.source
	outer := src.File.Path(c.table.node)
	if src.Nodes[c.table.node].Kind == data.Array && outer != "" {
		outer += "[]"
	}
	return strings.TrimPrefix(outer+"."+c.path, ".")
}
