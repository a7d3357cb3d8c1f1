package aggregate

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stats"
)

// Group is the rows that have some choices. The zero value is all rows.
type Group [3]*Choice

// With returns the group narrowed by one more choice, as far as there is room.
func (g Group) With(choice *Choice) Group {
	if i := slices.Index(g[:], nil); i >= 0 {
		g[i] = choice
	}
	return g
}

func (g Group) has(row int) bool {
	return !slices.ContainsFunc(g[:], func(c *Choice) bool { return c != nil && !c.has(row) })
}

// String words the group as a condition, or is empty for all rows.
func (g Group) String() string {
	var conditions []string
	for _, c := range g {
		if c != nil {
			conditions = append(conditions, c.Setting.Path+" is "+c.Text)
		}
	}
	return strings.Join(conditions, " and ")
}

type samplesKey struct {
	group  Group
	column *Column
}

// Samples returns a column's values in a group. Without a column, each row counts as a 1.
func (d *Datasets) Samples(set *Dataset, group Group, column *Column) stats.Samples {
	// The cache is limited, since a write-up can name any number of groups.
	const maxKept = 4096
	set.mu.Lock()
	defer set.mu.Unlock()
	if samples, isKnown := set.samples[samplesKey{group, column}]; isKnown {
		return samples
	}
	var values []float64
	nodes := d.index.Files[set.At.File].Nodes
	for row := range set.Rows {
		switch {
		case !group.has(row):
		case column == nil, column.equal != nil && column.equal.has(row):
			values = append(values, 1)
		case column.equal != nil:
			values = append(values, 0)
		case column.cells[row] != 0 && (nodes[column.cells[row]].Kind == data.Number || nodes[column.cells[row]].Kind == data.Flag):
			values = append(values, nodes[column.cells[row]].Value)
		}
	}
	samples := stats.Of(values)
	if len(set.samples) < maxKept && (group != Group{} || len(set.samples)*set.Rows < 4*len(nodes)) {
		set.samples[samplesKey{group, column}] = samples
	}
	return samples
}
