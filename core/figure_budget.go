package core

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures"
	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// A budget bounds the files of one kind in which figures are traced.
type budget struct {
	files          int
	largest, bytes int64
}

var (
	writeUpBudget = budget{files: 50_000, largest: 4 << 20, bytes: 64 << 20}
	dataBudget    = budget{files: 50_000, largest: 64 << 20, bytes: 128 << 20}
)

const (
	// mostValues bounds all data together, since a value may take two bytes in a file and takes 32 in memory.
	mostValues = 2 * data.MostValues
	// longestLog keeps a long log from being held whole. A benchmark prints far less.
	longestLog = 4 << 20
	// batchBytes is how much text is read again before its values are counted.
	batchBytes = 16 << 20
)

func (b budget) within(limits Limits) budget {
	b.largest = min(b.largest, limits.DocumentBytes)
	return b
}

// take spends the budget on a file, and reports whether that fits.
func (b *budget) take(size int64) bool {
	if b.files == 0 || size > min(b.largest, b.bytes) {
		return false
	}
	b.files, b.bytes = b.files-1, b.bytes-size
	return true
}

// A choice is a file that fits a budget, as a write-up, as data or as both.
type choice struct {
	*input.File
	candidate
}

// leftOut holds the paths that did not fit.
type leftOut struct{ writeUps, data []string }

// collect gives the write-ups and the data that fit the budgets, with a note on what does not.
func (s *figureSources) collect(ctx context.Context, reader *input.Reader, files []*input.File) (found figures.Evidence, err error) {
	chosen, left := s.choose(files)
	s.byContent = nil // what was kept and not chosen can be freed
	values := 0
	for i, c := range chosen {
		isFull := values > mostValues
		if c.parsed == nil && (c.mayBeWriteUp || !isFull) {
			if err := parseBatch(ctx, reader, chosen[i:], isFull); err != nil {
				return found, err
			}
		}
		if c.mayBeWriteUp && c.parsed.writeUp != nil {
			found.WriteUps = append(found.WriteUps, figures.WriteUp{Path: c.Path, Document: c.parsed.writeUp})
		}
		if c.mayBeData && isFull {
			left.data = append(left.data, c.Path)
		} else if c.mayBeData && c.parsed.data != nil {
			found.Data, values = append(found.Data, data.Named{Path: c.Path, File: c.parsed.data}), values+c.parsed.values()
		}
	}
	slices.SortFunc(found.WriteUps, func(a, b figures.WriteUp) int { return strings.Compare(a.Path, b.Path) })
	slices.SortFunc(found.Data, func(a, b data.Named) int { return strings.Compare(a.Path, b.Path) })
	found.Notes = s.notes(found, left)
	return found, ctx.Err()
}

// choose spends the budgets. Results tend to lie nearer
// to the root than raw samples, and to be smaller, so such files come first.
func (s *figureSources) choose(files []*input.File) (chosen []*choice, left leftOut) {
	for _, f := range files {
		if c := s.candidateAt(f); c.mayBeWriteUp || c.mayBeData {
			chosen = append(chosen, &choice{f, c})
		}
	}
	slices.SortFunc(chosen, func(a, b *choice) int {
		return cmp.Or(cmp.Compare(strings.Count(a.Path, "/"), strings.Count(b.Path, "/")), cmp.Compare(a.Size, b.Size), strings.Compare(a.Path, b.Path))
	})
	forWriteUps, forData := writeUpBudget.within(s.limits), dataBudget.within(s.limits)
	for _, c := range chosen {
		if c.mayBeWriteUp && !forWriteUps.take(c.Size) {
			c.mayBeWriteUp, left.writeUps = false, append(left.writeUps, c.Path)
		}
		if c.mayBeData && (c.isLongLog || !forData.take(c.Size)) {
			c.mayBeData, left.data = false, append(left.data, c.Path)
		}
	}
	return slices.DeleteFunc(chosen, func(c *choice) bool { return !c.mayBeWriteUp && !c.mayBeData }), left
}

// candidateAt gives what the first read noted of a file. A link's content was read under its target's name, which may be of another kind.
func (s *figureSources) candidateAt(f *input.File) candidate {
	noted, name := s.byContent[f.Content], path.Base(f.Path)
	if noted == nil {
		return candidate{}
	}
	if noted.name == name {
		return *noted
	}
	return candidate{mayBeWriteUp: writeup.MayBe(name), mayBeData: noted.mayBeData, isLongLog: noted.isLongLog}
}

// parseBatch reads again the first few choices that were not kept.
func parseBatch(ctx context.Context, reader *input.Reader, chosen []*choice, onlyWriteUps bool) error {
	var batch []*input.File
	byFile, size := map[*input.File]*choice{}, int64(0)
	for _, c := range chosen {
		if c.parsed != nil || onlyWriteUps && !c.mayBeWriteUp {
			continue
		}
		if size += c.Size; size > batchBytes && len(batch) > 0 {
			break
		}
		batch, byFile[c.File] = append(batch, c.File), c
	}
	return reader.Again(ctx, batch, func(f *input.File, content io.Reader) error {
		src, err := reader.Source(ctx, f, content)
		if err == nil {
			byFile[f].parsed = byFile[f].parse(src, lazyWriteUp(src))
		}
		return err
	})
}

// notes says what was not read, or only in part.
func (s *figureSources) notes(found figures.Evidence, left leftOut) []string {
	var partial, cut []string
	for _, w := range found.WriteUps {
		if w.IsPartial {
			partial = append(partial, w.Path)
		}
	}
	for _, d := range found.Data {
		if d.IsCut {
			cut = append(cut, d.Path)
		}
	}
	notes := []string{}
	note := func(paths []string, format string, args ...any) {
		const mostNamed = 3
		if len(paths) > 0 {
			notes = append(notes, fmt.Sprintf(format, append([]any{phrase.List(paths, mostNamed)}, args...)...))
		}
	}
	note(left.writeUps, "No figures were looked for in %s: the limits for write-ups are %s.", writeUpBudget.within(s.limits))
	note(left.data, "No values were looked for in %s: the limits for data are %s, with about %s values and no log over %s.",
		dataBudget.within(s.limits), phrase.Number(mostValues), phrase.Size(longestLog))
	note(partial, "Some markup in %s was too costly to read, and was taken as plain text.")
	note(cut, "Of %s, only the first %s values were read.", phrase.Number(data.MostValues))
	return notes
}

func (b budget) String() string {
	return fmt.Sprintf("%s for one file, and %s files or %s in all", phrase.Size(b.largest), phrase.Number(b.files), phrase.Size(b.bytes))
}
