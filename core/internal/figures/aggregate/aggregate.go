// Package aggregate views the lists in data as tables, and sums up their columns over all rows or over a group of them.
package aggregate

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// Datasets finds the tables of each file when they are first asked for. Several write-ups may use it at once.
type Datasets struct {
	index  *index.Index
	byFile []func() []*Dataset
}

// Dataset is a list of records, or of plain numbers.
type Dataset struct {
	// At is the list.
	At      index.Ref
	Rows    int
	Columns []*Column
	// Settings are the columns with a few different values, by which rows can be grouped.
	Settings []*Setting

	mu      sync.Mutex
	samples map[samplesKey]stats.Samples
}

// Column is one number or flag of each row.
type Column struct {
	// Path is that within a row, such as timing.p50. It is empty in a list of plain numbers.
	Path string
	Name terms.Name
	// IsFlag says that each value is 0 or 1, so that its sum is a count and its mean a share.
	IsFlag bool
	// cells holds the node of each row, or 0 where it has none.
	cells []int32
	// equal is set for a column that stands for "this setting has this value".
	equal *Choice
}

// IsChoice reports whether the column stands for one value of a setting.
func (c *Column) IsChoice() bool { return c.equal != nil }

// Setting is a column that tells groups of rows apart.
type Setting struct {
	Path    string
	Name    terms.Name
	Choices []*Choice
	// ofRow holds each row's choice, or nil.
	ofRow []*Choice
}

// Choice is one value of a setting.
type Choice struct {
	Setting *Setting
	Text    string
	Name    terms.Name
	// Flag is the column that is 1 in the rows which have this choice.
	Flag *Column
}

// The bounds on what is taken for a table.
const (
	fewestRows, mostColumns, mostChoices = 3, 128, 64
	// mostDatasets bounds the lists of one file, and deepestCell how far into a row its columns lie.
	mostDatasets, deepestCell = 64, 3
)

// NewDatasets does no work yet.
func NewDatasets(x *index.Index) *Datasets {
	d := &Datasets{index: x, byFile: make([]func() []*Dataset, len(x.Files))}
	for i := range x.Files {
		d.byFile[i] = sync.OnceValue(func() []*Dataset { return d.find(int32(i)) })
	}
	return d
}

// In gives the tables of a file.
func (d *Datasets) In(file int32) []*Dataset { return d.byFile[file]() }

func (d *Datasets) find(i int32) (found []*Dataset) {
	file := &d.index.Files[i]
	for node := int32(0); int(node) < len(file.Nodes) && len(found) < mostDatasets; node++ {
		if file.Nodes[node].Kind != data.Array {
			continue
		}
		rows := slices.Collect(file.Children(node))
		if len(rows) < fewestRows {
			continue
		}
		if set := newDataset(d.index, index.Ref{File: i, Node: node}, rows); len(set.Columns)+len(set.Settings) > 0 {
			found = append(found, set)
		}
		if len(rows) > mostDatasets { // the lists inside its rows are too many to be told apart
			node = file.Nodes[node].End - 1
		}
	}
	return found
}

// A cellKey is a place in a row: the keys that lead to it.
type cellKey [deepestCell]int32

func newDataset(x *index.Index, at index.Ref, rows []int32) *Dataset {
	file, set := x.Files[at.File].File, &Dataset{At: at, Rows: len(rows), samples: map[samplesKey]stats.Samples{}}
	var order []cellKey
	cells := map[cellKey][]int32{}
	var visit func(row int, node int32, key cellKey, depth int)
	visit = func(row int, node int32, key cellKey, depth int) {
		switch n := &file.Nodes[node]; {
		case n.Kind == data.Object && depth < deepestCell:
			for child := node + 1; child < n.End; child = file.Nodes[child].End {
				key[depth] = file.Nodes[child].Key + 1
				visit(row, child, key, depth+1)
			}
		case n.Kind > data.Array:
			column := cells[key]
			// The room for all columns is bounded by the size of the list, however its rows differ.
			if column == nil && len(order) < mostColumns && len(order)*len(rows) <= 4*int(file.Nodes[at.Node].End-at.Node) {
				column = make([]int32, len(rows))
				order, cells[key] = append(order, key), column
			}
			if column != nil {
				column[row] = node
			}
		}
	}
	for row, node := range rows {
		visit(row, node, cellKey{}, 0)
	}
	for _, key := range order {
		var keys []string
		for _, text := range key {
			if text > 0 {
				keys = append(keys, file.Texts[text-1])
			}
		}
		name := x.KeyOf(at).Name
		if keys != nil {
			name = terms.Of(strings.Join(keys, " "))
		} else if at.Node == 0 {
			name = *x.Files[at.File].Name
		}
		set.addColumn(file, strings.Join(keys, "."), name, cells[key])
	}
	return set
}

func (set *Dataset) addColumn(file *data.File, path string, name terms.Name, cells []int32) {
	column, setting := &Column{Path: path, Name: name, IsFlag: true, cells: cells}, &Setting{Path: path, Name: name, ofRow: make([]*Choice, len(cells))}
	choices, numbers := map[[2]float64]*Choice{}, 0
	for row, cell := range cells {
		n := &file.Nodes[cell]
		if cell == 0 || n.Kind == data.Gap {
			continue
		}
		if n.Kind != data.Text {
			numbers, column.IsFlag = numbers+1, column.IsFlag && (n.Value == 0 || n.Value == 1)
		}
		if setting == nil {
			continue
		}
		value := [2]float64{float64(n.Kind), n.Value}
		if choices[value] == nil {
			if len(choices) == mostChoices || 2*len(choices) >= len(cells) || n.Value != math.Trunc(n.Value) {
				setting = nil
				continue
			}
			choice := &Choice{Setting: setting, Text: file.Written(cell)}
			choice.Name = terms.Of(choice.Text)
			if n.Kind == data.Text {
				choice.Flag = &Column{Path: path + " = " + choice.Text, Name: choice.Name, IsFlag: true, equal: choice}
			}
			choices[value], setting.Choices = choice, append(setting.Choices, choice)
		}
		setting.ofRow[row] = choices[value]
	}
	if numbers >= fewestRows {
		set.Columns = append(set.Columns, column)
	}
	if setting != nil && len(setting.Choices) > 0 && path != "" {
		set.Settings = append(set.Settings, setting)
	}
}
