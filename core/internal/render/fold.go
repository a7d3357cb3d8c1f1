package render

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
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

func (s section) hidesItems() bool { return s.shown < len(s.Items) }

// isCrowded reports whether there are too many sections for each to have a remedy and a blank line.
func isCrowded(sections []section) bool { return len(sections) > 8 }

// fit shares what is left of a screen among the sections: failures first, then a row for each in turn.
func fit(sections []section, used int) {
	const frame, firstFailures, mostRows = 6, 5, 12
	left := screenLines - frame - used - len(sections)
	grow := func(s *section) {
		if s.shown == len(s.rows) || s.IsFolded {
			return
		}
		cost := height(s.rows[s.shown].text)
		if s.shown == 0 && !isCrowded(sections) {
			cost += 2
		}
		// Whatever bears on the verdict or warns shows at least one example.
		if cost <= left || s.shown == 0 && s.Level != verdict.LevelNote && s.Level != verdict.LevelAllowed {
			left, s.shown = left-cost, s.shown+1
		}
	}
	rounds := func(n int, levels ...verdict.Level) {
		for range n {
			for i := range sections {
				if slices.Contains(levels, sections[i].Level) {
					grow(&sections[i])
				}
			}
		}
	}
	rounds(firstFailures, verdict.LevelFailure)
	rounds(mostRows, verdict.LevelFailure, verdict.LevelReservation, verdict.LevelWarning)
	rounds(mostRows, verdict.LevelNote, verdict.LevelAllowed)
}
