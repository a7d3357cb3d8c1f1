package render

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/phrase"
)

// A section is a group as the text shows it: the first rows of it.
type section struct {
	Group
	rows  []row
	shown int
}

// A row is one item, or several that say the same of one file.
type row struct {
	text  string
	items int
}

func newSection(g Group, all bool) section {
	s := section{Group: g}
	rowOf := map[string]int{}
	for _, item := range g.Items {
		if i, seen := rowOf[item.Subject]; seen && item.Subject != "" && !all {
			s.rows[i].items++
			continue
		}
		text := phrase.Place(item.File, item.Line)
		if text != "" && item.Message != "" {
			text += ": "
		}
		rowOf[item.Subject], s.rows = len(s.rows), append(s.rows, row{text + item.Message, 1})
	}
	for i, r := range s.rows {
		if r.items > 1 {
			s.rows[i].text += " (" + phrase.Number(r.items) + " claims)"
		}
	}
	if all {
		s.shown = len(s.rows)
	}
	return s
}

func (s section) isFolded() bool { return s.shown < len(s.Items) }

// fit shares what is left of a screen among the sections: failures first, then a row for each in turn.
func fit(sections []section, used int) {
	const frame, firstFailures = 6, 5
	left := screenLines - frame - used - len(sections)
	grow := func(s *section) {
		if s.shown == len(s.rows) {
			return
		}
		cost := height(s.rows[s.shown].text)
		if s.shown == 0 {
			cost += 2 // the remedy and a blank line
		}
		if cost > left && (s.Level != LevelFailure || s.shown > 0) {
			return
		}
		left, s.shown = left-cost, s.shown+1
	}
	for i := range sections {
		for range firstFailures {
			if sections[i].Level == LevelFailure {
				grow(&sections[i])
			}
		}
	}
	// What is allowed or merely noted gets only the room that is left.
	for _, levels := range [][]Level{{LevelFailure, LevelReservation, LevelWarning}, {LevelNote, LevelAllowed}} {
		const mostRows = 12
		for range mostRows {
			for i := range sections {
				if slices.Contains(levels, sections[i].Level) {
					grow(&sections[i])
				}
			}
		}
	}
}
