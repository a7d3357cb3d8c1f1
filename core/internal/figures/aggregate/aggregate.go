// Package aggregate views the lists in data files as tables, and selects the samples of a column. In
//
//	[{"model": "small", "ms": 41}, {"model": "small", "ms": 44}, {"model": "large", "ms": 70}, …]
//
// the list is a [Dataset], ms is a [Column], model is a [Setting], and "small" is one [Choice] of that setting. A
// [Group] is the rows that have some choices.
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

// Datasets finds the datasets of each file when they are first asked for. It is safe for concurrent use.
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
	Name *terms.Name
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
	Name    *terms.Name
	Choices []*Choice
	// ofRow holds the number of each row's choice, or 0.
	ofRow []uint8
}

// Choice is one value of a setting.
type Choice struct {
	Setting *Setting
	Text    string
	Name    *terms.Name
	// Flag is the column that is 1 in the rows which have this choice.
	Flag *Column
	// number counts the setting's choices from 1.
	number uint8
}

func (c *Choice) has(row int) bool { return c.Setting.ofRow[row] == c.number }

// These limit the work and the memory for one file.
const (
	minRows, maxColumns, maxChoices = 3, 128, 64
	// maxDatasets limits the lists of one file, and deepestCell how deeply a column is nested in its row.
	maxDatasets, deepestCell = 64, 3
)

// NewDatasets returns the datasets of an index. It reads none of them yet.
func NewDatasets(x *index.Index) *Datasets {
	d := &Datasets{index: x, byFile: make([]func() []*Dataset, len(x.Files))}
	for i := range x.Files {
		d.byFile[i] = sync.OnceValue(func() []*Dataset { return d.find(int32(i)) })
	}
	return d
}

// In returns the datasets of a file.
func (d *Datasets) In(file int32) []*Dataset { return d.byFile[file]() }

func (d *Datasets) find(i int32) (found []*Dataset) {
	file := &d.index.Files[i]
	for node := int32(0); int(node) < len(file.Nodes) && len(found) < maxDatasets; node++ {
		if file.Nodes[node].Kind != data.Array {
			continue
		}
		rows := slices.Collect(file.Children(node))
		if len(rows) < minRows {
			continue
		}
		if set := newDataset(d.index, index.Ref{File: i, Node: node}, rows); len(set.Columns)+len(set.Settings) > 0 {
			found = append(found, set)
		}
		if len(rows) > maxDatasets { // the lists inside its rows are too many to be told apart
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
			// Limit the memory for all columns to a multiple of the list's size, even if every row has other keys.
			if column == nil && len(order) < maxColumns && len(order)*len(rows) <= 4*int(file.Nodes[at.Node].End-at.Node) {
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
		name := &x.KeyOf(at).Name
		if keys != nil {
			name = x.TermsOf(strings.Join(keys, " "))
		} else if at.Node == 0 {
			name = x.Files[at.File].Name
		}
		path := strings.Join(keys, ".")
		set.addColumn(file, path, name, cells[key])
		if path != "" {
			set.addSetting(x, path, name, cells[key])
		}
	}
	return set
}

// addColumn adds the cells as a column, if enough of them are numbers or flags.
func (set *Dataset) addColumn(file *data.File, path string, name *terms.Name, cells []int32) {
	numbers, isFlag := 0, true
	for _, cell := range cells {
		if n := &file.Nodes[cell]; n.Kind == data.Number || n.Kind == data.Flag {
			numbers, isFlag = numbers+1, isFlag && (n.Value == 0 || n.Value == 1)
		}
	}
	if numbers >= minRows {
		set.Columns = append(set.Columns, &Column{Path: path, Name: name, IsFlag: isFlag, cells: cells})
	}
}

// addSetting adds the cells as a setting, if they have few different values and no fractions.
func (set *Dataset) addSetting(x *index.Index, path string, name *terms.Name, cells []int32) {
	file, ofRow := x.Files[set.At.File].File, make([]uint8, len(cells))
	firstCells := make([]int32, 0, maxChoices)
	for row, cell := range cells {
		n := &file.Nodes[cell]
		if cell == 0 || n.Kind == data.Gap {
			continue
		}
		i := slices.IndexFunc(firstCells, func(first int32) bool { return file.Nodes[first].Value == n.Value && file.Nodes[first].Kind == n.Kind })
		if i < 0 {
			if i = len(firstCells); i == maxChoices || 2*i >= len(cells) || n.Value != math.Trunc(n.Value) {
				return
			}
			firstCells = append(firstCells, cell)
		}
		ofRow[row] = uint8(i + 1)
	}
	if len(firstCells) == 0 {
		return
	}
	setting := &Setting{Path: path, Name: name, ofRow: ofRow}
	for i, cell := range firstCells {
		choice := &Choice{Setting: setting, Text: file.Written(cell), number: uint8(i + 1)}
		if choice.Name = x.TermsOf(choice.Text); file.Nodes[cell].Kind == data.Text {
			choice.Flag = &Column{Path: path + " = " + choice.Text, Name: choice.Name, IsFlag: true, equal: choice}
		}
		setting.Choices = append(setting.Choices, choice)
	}
	set.Settings = append(set.Settings, setting)
}
