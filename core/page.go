package core

import (
	"context"
	"errors"
	"slices"

	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/render"
	"github.com/assay-verify/assay/core/report"
)

// This file holds what assay's page draws. It is exported only because the page's code stands outside this folder.

// Review is a report arranged for a reader.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
type Review = render.Review

// NewReview arranges a report for a reader.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
func NewReview(r *Report) Review { return render.Arrange(r, Checks()) }

// Voucher is one node of the map of what vouches for what.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
type Voucher = render.Voucher

// Vouchers gives the trees of what vouches for what.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
func Vouchers(r *Report) []*Voucher { return render.Map(r) }

// Review is as [NewReview], and also says where each figure that differs and its value stand.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
func (r *Result) Review() Review {
	review := NewReview(r.Report)
	render.PlaceFigures(review.Groups, r.traced())
	return review
}

// WriteUps lists the files that state figures, those with differences first.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
func (r *Result) WriteUps() []render.WriteUp { return render.WriteUps(r.traced()) }

// MarkWriteUp marks the figures in one of the [Result.WriteUps]. It reads and traces nothing again.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
func (r *Result) MarkWriteUp(path string) (render.MarkedWriteUp, error) {
	traced := r.traced()
	i := slices.IndexFunc(traced.WriteUps, func(w report.WriteUp) bool { return w.Path == path })
	if i < 0 {
		return render.MarkedWriteUp{}, errors.New(path + " states no figures")
	}
	return render.MarkEveryDifference(traced, traced.WriteUps[i], r.writeUps[path]), nil
}

// FileView is what a reviewer sees of one file.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
type FileView struct {
	render.FileReview
	input.Excerpt
	// Elsewhere says that the report is at hand, but not its files.
	Elsewhere bool `json:"elsewhere"`
}

// View reads up to count lines of a file again, from the line first on. The path is one of the report.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
func (r *Result) View(ctx context.Context, path string, first, count int) (FileView, error) {
	return r.ViewAt(ctx, Place{File: path}, first, count)
}

// Place is a file, and perhaps a line and a column of it.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
type Place = render.Place

// ViewAt is as [Result.View], and also sets apart the value that starts at the place, however long its line is.
//
// Deprecated: It serves assay's own page, and is of little use elsewhere. Read the [Report], or call [Write].
func (r *Result) ViewAt(ctx context.Context, at Place, first, count int) (FileView, error) {
	path := at.File
	i := slices.IndexFunc(r.Report.Files, func(f report.File) bool { return f.Path == path })
	if i < 0 {
		return FileView{}, errors.New(path + " is no file of the bundle")
	}
	if r.files == nil { // a stored report
		return FileView{FileReview: render.ReviewFile(r.Report, i), Excerpt: input.Excerpt{Lines: []string{}}, Elsewhere: true}, nil
	}
	opened, err := unpack.Reopen(r.input, r.limits)
	if err != nil {
		return FileView{}, err
	}
	excerpt, err := (&input.Reader{Bundle: opened}).Excerpt(ctx, r.files[i].File, max(first, 1), count, input.Sought{Line: at.Line, Column: at.Column, Field: at.Field})
	return FileView{FileReview: render.ReviewFile(r.Report, i), Excerpt: excerpt}, errors.Join(err, opened.Close())
}
