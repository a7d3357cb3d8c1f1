package summary

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/assay-verify/assay/core/internal/figures/data"
)

// A condition selects the rows that have a value in a column.
type condition struct {
	column *column
	value  value
}

// A partition sorts a table's rows into groups by some columns. It is made once for all the summaries that group so.
type partition struct {
	groupOf []int32
	// groups maps a group of the parent partition and a value to the group of this partition.
	groups  map[step]int32
	finer   map[*column]*partition
	samples map[*column]map[int32]*samples
}

type step struct {
	group int32
	value value
}

// A group is some of a table's rows.
type group struct {
	*partition
	id int32
	// condition describes the rows for a message, and is empty for all rows.
	condition string
}

func newPartition(rows int32) *partition {
	return &partition{make([]int32, rows), map[step]int32{}, map[*column]*partition{}, map[*column]map[int32]*samples{}}
}

func (t *table) allRows() group {
	if t.all == nil {
		t.readAll()
		t.all = newPartition(t.rows)
	}
	return group{partition: t.all}
}

// where returns the rows of a group that meet a condition, and reports whether there are any.
func (g group) where(c condition) (group, bool) {
	t := c.column.table
	finer := g.finer[c.column]
	if finer == nil {
		if t.partitions++; t.partitions > 2*maxTried {
			return group{}, false
		}
		finer = g.split(c.column)
		g.finer[c.column] = finer
	}
	id, ok := finer.groups[step{g.id, c.value}]
	if g.condition == "" {
		return group{finer, id, " where " + c.String()}, ok
	}
	return group{finer, id, g.condition + " and " + c.String()}, ok
}

func (p *partition) split(c *column) *partition {
	finer, values := newPartition(c.table.rows), make([]value, c.table.rows)
	for _, cell := range c.cells {
		values[cell.row] = c.table.source.valueOf(cell.node)
	}
	for row, v := range values {
		id, isKnown := finer.groups[step{p.groupOf[row], v}]
		if !isKnown {
			id = int32(len(finer.groups))
			finer.groups[step{p.groupOf[row], v}] = id
		}
		finer.groupOf[row] = id
	}
	return finer
}

// samplesOf returns the group's numbers in a column, or nil where it has none.
func (g group) samplesOf(c *column) *samples {
	byGroup := g.samples[c]
	if byGroup == nil {
		byGroup = map[int32]*samples{}
		for _, cell := range c.cells {
			if kind := c.table.source.Nodes[cell.node].Kind; kind == data.Number || kind == data.Flag {
				id := g.groupOf[cell.row]
				if byGroup[id] == nil {
					byGroup[id] = &samples{column: c}
				}
				byGroup[id].cells = append(byGroup[id].cells, cell)
			}
		}
		g.samples[c] = byGroup
	}
	s := byGroup[g.id]
	if s != nil && s.Len() == 0 {
		s.group = g
		s.measure()
	}
	return s
}

// conditionsFor returns the conditions that select the rows with a label, in its written or its normalised form.
func (t *table) conditionsFor(label string) []condition {
	if t.labels != nil {
		return t.labels[label]
	}
	t.readAll()
	t.labels = map[string][]condition{}
	for _, c := range t.columns {
		seen := map[value]bool{}
		for _, cell := range c.cells {
			v := t.source.valueOf(cell.node)
			if v.kind != data.Text || c.count(v) < 2 || seen[v] {
				continue
			}
			seen[v] = true
			text := t.source.Text(cell.node)
			for _, spelling := range slices.Compact([]string{text, t.source.keys.of(text).text}) {
				if spelling != "" && len(t.labels[spelling]) < maxTried {
					t.labels[spelling] = append(t.labels[spelling], condition{c, v})
				}
			}
		}
	}
	return t.labels[label]
}

// usualSubsets returns the ways in which a summary may have silently left out failed or excluded rows. They select the
// two commonest values of each column of flags, errors or labels.
func (t *table) usualSubsets() []condition {
	if t.subsets != nil {
		return t.subsets
	}
	t.subsets = []condition{}
	for _, c := range t.columns {
		counts := map[value]int{{}: int(t.rows) - len(c.cells)}
		for _, cell := range c.cells {
			v := t.source.valueOf(cell.node)
			if v.kind == data.Number && v.number != 0 && v.number != 1 {
				counts = nil // the column holds measurements
				break
			}
			counts[v]++
		}
		states := slices.SortedFunc(maps.Keys(counts), func(a, b value) int {
			return cmp.Or(counts[b]-counts[a], cmp.Compare(a.kind, b.kind), cmp.Compare(a.number, b.number))
		})
		for _, v := range states[:min(len(states), 2)] {
			if len(c.cells) > 0 && 1 < counts[v] && counts[v] < int(t.rows) && len(t.subsets) < maxTried/2 {
				t.subsets = append(t.subsets, condition{c, v})
			}
		}
	}
	return t.subsets
}

func (c condition) String() string {
	switch v := c.value; v.kind {
	case data.Text:
		return c.column.path + " is " + c.column.table.source.Texts[int(v.number)]
	case data.Flag:
		return c.column.path + " is " + strconv.FormatBool(v.number != 0)
	case data.Number:
		return c.column.path + " is " + strconv.FormatFloat(v.number, 'f', -1, 64)
	}
	return c.column.path + " is empty"
}
