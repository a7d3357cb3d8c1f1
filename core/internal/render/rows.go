package render

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/phrase"
)

// A row is one line of a group: an item, several that say the same of one file, or the files of a folder.
type row struct {
	Item
	// members are the items that it stands for.
	members []Item
	// counted is how much the row contributes to the number in the group's title.
	counted int
}

// rowsOf folds a group's items into rows, unless all are wanted. The rows that history explains come first.
func rowsOf(g Group, all bool) []row {
	const mostUnfolded = 5
	if !all && listsFiles(g.ID) && len(g.Items) > mostUnfolded {
		// One row for the bundle's root would only repeat the title.
		if rows := folderRows(g.Items); len(rows) > 1 || rows[0].File != rootFolder {
			return rows
		}
	}
	var rows []row
	rowOf := map[string]int{}
	for _, item := range g.Items {
		if i, seen := rowOf[item.countedAs]; seen && item.countedAs != "" && !all {
			if rows[i].members = append(rows[i].members, item); rows[i].History == nil && item.History != nil {
				rows[i].Item = item
			}
			continue
		}
		rowOf[item.countedAs], rows = len(rows), append(rows, row{item, []Item{item}, 1})
	}
	for i, r := range rows {
		if n := len(r.members); n > 1 && r.Subject != "" {
			rows[i].Message += " (stated " + phrase.Number(n) + " times)"
		} else if n > 1 {
			rows[i].Message += " (and " + phrase.Number(n-1) + " more in this file)"
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return trueFirst(a.History != nil, b.History != nil) })
	return rows
}

// countOf gives how much some rows contribute to the number in their group's title.
func countOf(rows []row) (n int) {
	for _, r := range rows {
		n += r.counted
	}
	return n
}

func (r row) text() string {
	place := phrase.Place(r.File, r.Line)
	if place != "" && r.Message != "" {
		place += ": "
	}
	return place + r.Message
}
