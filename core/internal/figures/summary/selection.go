package summary

import (
	"slices"
	"strconv"

	"github.com/assay-verify/assay/core/internal/figures/data"
)

// A selection narrows down a table's rows, using each column at most once.
type selection struct {
	group
	table   *table
	used    []*column
	isEmpty bool
}

func (s *selection) by(c condition) {
	s.used = append(s.used, c.column)
	if !s.isEmpty && c.column.count(c.value) < int(s.table.rows) {
		narrower, ok := s.where(c)
		s.group, s.isEmpty = narrower, !ok
	}
}

// byName selects the rows with a label in the column at path or, if path is empty, in the first column that has the
// label. It reports whether there was such a column.
func (s *selection) byName(label, path string) bool {
	for _, c := range s.table.conditionsFor(label) {
		if (path == "" || c.column.path == path) && !slices.Contains(s.used, c.column) {
			s.by(c)
			return true
		}
	}
	return false
}

// byNumber selects by a key that is a number, in the first column that repeats it. It reports whether it could.
func (s *selection) byNumber(key string) bool {
	if key == "" || key[0] > '9' { // NaN and Infinity are in no column
		return false
	}
	number, err := strconv.ParseFloat(key, 64)
	if err != nil {
		return false
	}
	for _, c := range s.table.columns[:min(len(s.table.columns), maxTried)] {
		if v := (value{data.Number, number}); !slices.Contains(s.used, c) && c.count(v) > 1 {
			s.by(condition{c, v})
			return true
		}
	}
	return false
}

// byLabel selects the rows that match a label beside a summary. isMissing says that the table has a column with the
// label's key, but no such rows.
func (s *selection) byLabel(src *source, label int32) (isSelected, isMissing bool) {
	c, v := s.table.byPath[src.Key(label)], src.valueOf(label)
	switch {
	case slices.Contains(s.used, c):
		return false, false
	case c == nil:
		return v.kind == data.Text && s.byName(src.Text(label), ""), false
	case v.kind == data.Text:
		isSelected = s.byName(src.Text(label), c.path)
	case c.count(v) > 1:
		s.by(condition{c, v})
		isSelected = true
	}
	return isSelected, !isSelected
}
