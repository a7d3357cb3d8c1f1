package core

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/history"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict/diff"
)

// ExplainBy says, in sentences, which of a result's claims and figures hold for an earlier version
// of the bundle and no longer do. It needs no repository. A saved report explains nothing.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Use [Result.WithHistory].
func (r *Result) ExplainBy(ctx context.Context, earlier *Result) ([]string, error) {
	var changed []string
	for _, c := range diff.Files(earlier.Report, r.Report) {
		if c.Old != "" {
			changed = append(changed, c.File)
		}
	}
	old, oldErr := earlier.contents(ctx, changed)
	now, nowErr := r.contents(ctx, changed)
	if err := errors.Join(oldErr, nowErr); err != nil || len(old) == 0 || r.files == nil {
		return nil, err
	}
	claims := slices.Clone(r.Report.Claims)
	if err := history.Claims(ctx, history.Given(old), claims, func(path string) []byte { return now[path] }); err != nil {
		return nil, err
	}
	traced, err := TraceFigures(ctx, r.input, FigureOptions{History: history.Given(old)})
	if err != nil {
		return nil, err
	}
	var aboutClaims, aboutFigures []string
	for _, c := range claims {
		if c.Earlier != nil {
			aboutClaims = append(aboutClaims, phrase.Place(c.Source, c.Line)+" states the checksum of "+earlierInWords(c.Earlier.Path, c.Earlier.Changes))
		}
	}
	for _, f := range traced.Report.Figures {
		if f.Earlier != nil {
			aboutFigures = append(aboutFigures, phrase.Place(f.Source, f.Line)+" says "+f.Text+", which agrees with "+earlierInWords(f.Earlier.Path, f.Earlier.Changes))
		}
	}
	return append(firstSentences(aboutClaims, "checksum does", "checksums do"), firstSentences(aboutFigures, "number does", "numbers do")...), nil
}

func earlierInWords(path string, changes []string) string {
	if len(changes) == 0 {
		return "the earlier version of " + path + "."
	}
	return "the earlier version of " + path + " (" + strings.Join(changes, "; ") + ")."
}

func firstSentences(all []string, one, many string) (first []string) {
	const most = 20
	for _, sentence := range all[:min(len(all), most)] {
		first = append(first, phrase.Visible(sentence))
	}
	if len(all) > most {
		first = append(first, phrase.Count(len(all)-most, "more "+one, "more "+many)+" the same.")
	}
	return first
}

// contents reads the files at some sorted paths of the report, as far as they are small enough to compare.
func (r *Result) contents(ctx context.Context, paths []string) (map[string][]byte, error) {
	wanted, budget := map[*input.File]string{}, int64(64<<20)
	for i, f := range r.files {
		path := r.Report.Files[i].Path
		if _, isAmong := slices.BinarySearch(paths, path); isAmong && f.Size <= min(history.LargestCompared, budget) {
			wanted[f.File], budget = path, budget-f.Size
		}
	}
	if len(wanted) == 0 {
		return nil, nil
	}
	opened, err := unpack.Reopen(r.input, r.limits)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	byPath := map[string][]byte{}
	err = (&input.Reader{Bundle: opened}).Again(ctx, slices.Collect(maps.Keys(wanted)), func(f *input.File, content io.Reader) error {
		whole, err := io.ReadAll(io.LimitReader(content, f.Size))
		mu.Lock()
		defer mu.Unlock()
		byPath[wanted[f]] = whole
		return err
	})
	return byPath, errors.Join(err, opened.Close())
}
