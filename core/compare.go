package core

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/verdict/diff"
	"github.com/assay-verify/assay/core/report"
)

// Load gives a result for [Compare]. If the input is one loose file that holds a saved report, it reads that report. Otherwise it calls [Verify].
func Load(ctx context.Context, in Input, opts Options) (*Result, error) {
	if !in.Loose || len(in.Files) != 1 {
		return Verify(ctx, in, opts)
	}
	saved, err := readIfReport(in.Files[0])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.Files[0].Path, err)
	} else if saved == nil {
		return Verify(ctx, in, opts)
	}
	return &Result{Report: saved}, nil
}

func readIfReport(file File) (saved *Report, err error) {
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, content.Close()) }()
	head, err := io.ReadAll(io.NewSectionReader(content, 0, min(file.Size, text.HeadSize)))
	if root, _, _ := tree.Parse(text.Decode(head), 1, 8); err != nil || !strings.HasPrefix(root.Get("schema").Text(), "assay.report/") {
		return nil, err
	}
	data, err := io.ReadAll(io.NewSectionReader(content, 0, file.Size))
	if err != nil {
		return nil, err
	}
	return ParseReport(data)
}

// Compare tells what differs between two results. It reads the changed JSON documents again, to say which numbers moved.
// If each input is one loose file and both have the same extension, they are compared as two versions of one file, whatever they are called.
func Compare(ctx context.Context, before, after *Result) (Difference, error) {
	if areVersionsOfOneFile(before, after) {
		after = after.withOnlyFileNamed(before.Report.Files[0].Path)
	}
	var changed []string
	for _, c := range diff.Files(before.Report, after.Report) {
		if c.Old != "" && c.New != "" {
			changed = append(changed, c.File)
		}
	}
	old, oldErr := before.documents(ctx, changed)
	now, nowErr := after.documents(ctx, changed)
	if err := errors.Join(oldErr, nowErr); err != nil {
		return Difference{}, err
	}
	var figures []report.Change
	var passedOver []string
	for _, path := range changed {
		if old[path] != nil && now[path] != nil {
			figures = append(figures, diff.Figures(path, old[path], now[path])...)
		} else if strings.Contains(strings.ToLower(path), ".json") {
			passedOver = append(passedOver, path)
		}
	}
	d := diff.Reports(before.Report, after.Report, figures)
	if len(passedOver) > 0 {
		d.Notes = append(d.Notes, "The figures in "+phrase.List(passedOver, 3)+" were not compared: that takes the files themselves, as JSON of up to 32 MiB.")
	}
	return d, nil
}

func areVersionsOfOneFile(before, after *Result) bool {
	old, now, isSaved := before.Report.Files, after.Report.Files, before.files == nil
	return len(old) == 1 && len(now) == 1 && path.Ext(old[0].Path) == path.Ext(now[0].Path) &&
		(before.input.Loose || isSaved) && after.input.Loose && !after.IsArchive
}

// withOnlyFileNamed gives a copy in which all that a difference tells of the one file has another name.
func (r *Result) withOnlyFileNamed(name string) *Result {
	result, renamed := *r, *r.Report
	result.Report = &renamed
	rename := func(file *string) {
		if *file == r.Report.Files[0].Path {
			*file = name
		}
	}
	renamed.Files, renamed.Claims = slices.Clone(renamed.Files), slices.Clone(renamed.Claims)
	renamed.Signatures, renamed.Findings = slices.Clone(renamed.Signatures), slices.Clone(renamed.Findings)
	rename(&renamed.Files[0].Path)
	for i := range renamed.Claims {
		rename(&renamed.Claims[i].Source)
		rename(&renamed.Claims[i].Target)
	}
	for i := range renamed.Signatures {
		rename(&renamed.Signatures[i].Source)
	}
	for i := range renamed.Findings {
		rename(&renamed.Findings[i].File)
	}
	return &result
}

// documents reads the JSON among some sorted paths of the report.
func (r *Result) documents(ctx context.Context, paths []string) (map[string]*syntax.Source, error) {
	const largest = 32 << 20
	wanted, budget := map[*evidence.File]string{}, int64(8*largest)
	for i, f := range r.files {
		path := r.Report.Files[i].Path
		if _, isAmong := slices.BinarySearch(paths, path); isAmong && f.IsJSON && f.Size <= min(largest, budget) {
			wanted[f], budget = path, budget-f.Size
		}
	}
	if len(wanted) == 0 {
		return nil, nil
	}
	opened, err := unpack.Reopen(r.input, r.limits)
	if err != nil {
		return nil, err
	}
	sources, err := readSources(ctx, &input.Reader{Bundle: opened, Nesting: r.limits.Nesting}, slices.Collect(maps.Keys(wanted)))
	byPath := map[string]*syntax.Source{}
	for f, path := range wanted {
		byPath[path] = sources[f]
	}
	return byPath, errors.Join(err, opened.Close())
}
