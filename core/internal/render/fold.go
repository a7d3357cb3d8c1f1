package render

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/verdict"
)

// A section is a group as the text shows it: the first rows of it.
type section struct {
	Group
	rows  []row
	shown int
}

func newSection(g Group, all bool) section {
	s := section{Group: g, rows: rowsOf(g, all)}
	if all {
		s.shown = len(s.rows)
	}
	return s
}

// lines gives the i-th row, and what history says of it.
func (s section) lines(i int, all bool) []string {
	lines := []string{s.rows[i].text()}
	for _, line := range s.rows[i].History.indented(changesFor(i, all)) {
		lines = append(lines, "  "+line)
	}
	return lines
}

func (s section) hidesItems() bool { return s.shown < len(s.Items) }

// isCrowded reports whether there are too many sections for each to have a remedy and a blank line.
func isCrowded(sections []section) bool { return len(sections) > 8 }

// fitToScreen shares what is left of a screen among the sections: failures first, then a row for each in turn.
func fitToScreen(sections []section, used int) {
	const frame, firstFailures, mostRows = 6, 5, 12
	left := screenLines - frame - used - len(sections)
	grow := func(s *section) {
		if s.shown == len(s.rows) || s.IsFolded {
			return
		}
		cost := 0
		for _, line := range s.lines(s.shown, false) {
			cost += screenHeight(line)
		}
		if s.shown == 0 && !isCrowded(sections) {
			cost += 1 + screenHeight("  … and 99 more. "+s.Remedy) // a blank line and the remedy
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
