// Package summary checks the statistics that data files state against the samples that they were computed from.
//
//	{"ttft_ms": [41.2, 44.9, 39.5, 47.1], "min_ttft_ms": 39.5, "mean_ttft_ms": 43.175, "max_ttft_ms": 47.1}
//
// A word in a key, such as mean or p95, names a statistic, and the key's other words name its subject, here ttft. Each
// such number is a statement, and the statements of one object about one subject form a summary. A table's row whose
// label ends in such a word is a summary of the rows around it.
//
// A summary's candidates are the arrays and columns near it: in the same object, in the enclosing objects and in the
// files beside it, narrowed to the rows that its labels select. Names only propose candidates. The values choose among
// them, because several statistics do not agree by chance. A match is the summary compared with one candidate.
//
// A statement differs only if its samples are beyond doubt and no usual way of leaving some out explains it, or if it
// lies outside a minimum and a maximum that the samples confirm. A statement that is neither traced nor differs is not
// reported.
package summary

import (
	"context"
	"path"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/report"
)

// maxTried limits each list of alternatives, which keeps the cost linear. With more alternatives than this, names could
// not identify the samples anyway.
const maxTried = 32

// A source is a data file, with what has been learnt of it so far.
type source struct {
	data.Named
	folder *folder
	keys   keyCache
	scopes map[int32]*scope
	tables map[int32]*table
	facts  map[int32]facts
	// These are nil until they are asked for.
	stem      []string
	leavesOut *bool
}

// Compare returns a figure for each statistic whose samples are among the files, which are sorted by path.
func Compare(ctx context.Context, files []data.Named) []report.Figure {
	folders, keys, sources := map[string]*folder{}, keyCache{}, make([]*source, len(files))
	for i, file := range files {
		dir := path.Dir(file.Path)
		if folders[dir] == nil {
			folders[dir] = &folder{}
		}
		sources[i] = &source{Named: file, folder: folders[dir], keys: keys, scopes: map[int32]*scope{}, tables: map[int32]*table{}, facts: map[int32]facts{}}
		folders[dir].sources = append(folders[dir].sources, sources[i])
	}
	var matches []*match
	for _, src := range sources {
		for s := range src.summaries() {
			if ctx.Err() != nil {
				return nil
			}
			if m := bestMatch(s, s.candidates()); m != nil {
				m.summaries++
				matches = append(matches, m)
			}
		}
		matches = append(matches, src.aggregateRowMatches(ctx)...)
	}
	var figures []report.Figure
	for _, m := range matches {
		figures = append(figures, m.figures()...)
	}
	return withoutDuplicates(figures)
}
