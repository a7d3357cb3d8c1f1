package history

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/verdict/diff"
	"github.com/assay-verify/assay/core/policy"
)

const (
	// LargestCompared is the size of the largest file whose changes are told.
	LargestCompared = 4 << 20
	mostChanges     = 6
)

func parse(file string, content []byte) *syntax.Source {
	return syntax.Parse(path.Base(file), text.Decode(content), policy.Limits{}.WithDefaults().Nesting)
}

// changesBetween tells in a few lines what differs: the figures that moved in JSON, or else the lines of a text.
func changesBetween(file string, old, now []byte) []string {
	if now == nil || len(old) > LargestCompared || !isText(old) || !isText(now) {
		return nil
	}
	before, after := parse(file, old), parse(file, now)
	var moved []string
	for _, c := range diff.Figures(file, before, after) {
		moved = append(moved, movement(c.Subject, c.Old, c.New))
	}
	if len(moved) > 0 {
		return firstFew(moved, mostChanges, "figure", "figures")
	}
	oldLines, newLines := text.Lines(before.Text), text.Lines(after.Text)
	removed, added := linesOnlyIn(oldLines, newLines, "-"), linesOnlyIn(newLines, oldLines, "+")
	if len(removed)+len(added) == 0 && !slices.Equal(oldLines, newLines) {
		return []string{"the same lines are in another order"}
	}
	return append(firstFew(removed, mostChanges/2, "removed line", "removed lines"), firstFew(added, mostChanges/2, "added line", "added lines")...)
}

func movement(field, old, now string) string {
	return cmp.Or(field, "the value") + ": " + cmp.Or(old, "none") + " → " + cmp.Or(now, "none")
}

// linesOnlyIn gives the lines that the others lack, each after a mark.
func linesOnlyIn(lines, others []string, mark string) (only []string) {
	unpaired := map[string]int{}
	for _, line := range others {
		unpaired[strings.TrimSuffix(line, "\r")]++
	}
	for _, line := range lines {
		line = strings.TrimSuffix(line, "\r")
		if unpaired[line]--; unpaired[line] < 0 {
			only = append(only, mark+line)
		}
	}
	return only
}

func firstFew(lines []string, most int, one, many string) (few []string) {
	for _, line := range lines[:min(len(lines), most)] {
		few = append(few, quoted(line))
	}
	if len(lines) > most {
		few = append(few, "and "+phrase.Count(len(lines)-most, "more "+one, "more "+many))
	}
	return few
}
