package core

import (
	"cmp"
	"context"

	"github.com/assay-verify/assay/core/internal/checks"
	"github.com/assay-verify/assay/core/internal/claims/find"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/trust/signed"
)

// An examiner takes each file's content through the stages that read it: claims, signatures, typed formats, figures and the checks' scans.
type examiner struct {
	limits     Limits
	signatures *signed.Verifier
	documents  *documents
	figures    *figureSources
}

// plan decides from a file's first bytes how it is examined.
func (e *examiner) plan(ctx context.Context, head input.Head) input.Examination {
	if !head.IsText {
		if unread := find.InBinary(head.Name, head.Bytes); unread != nil {
			e.documents.keepUnsearched(head.Content, &evidence.Document{Unread: unread})
		}
		return input.Examination{}
	}
	keepForFigures := e.figures.note(head)
	start := func() *syntax.Source {
		return &syntax.Source{Name: head.Name, Text: text.Decode(head.Bytes), FirstLine: 1, Nesting: e.limits.Nesting}
	}
	bearsClaims := func() bool {
		return signed.IsSignedText(start()) || signed.IsDetached(start()) || find.BearsClaims(start())
	}
	if head.Size > e.limits.DocumentBytes {
		if bearsClaims() {
			e.documents.keepUnsearched(head.Content, &evidence.Document{TooLarge: &evidence.TooLarge{NamesFiles: find.NamesFiles(start()),
				Message: "it is larger than " + phrase.Size(e.limits.DocumentBytes) + " (--max-document-bytes), so it was not searched for checksums"}})
		}
		return input.Examination{}
	}
	pieces := find.NewFinder(ctx, int(e.limits.Claims))
	keep := func() error { return e.documents.keep(head.Content, pieces.Finish()) }
	return input.Examination{NeedsWhole: bearsClaims, Done: keep, Examine: func(src *syntax.Source) error {
		doc, writeUp := &pieces.Document, lazyWriteUp(src)
		if src.IsPiece {
			pieces.InPiece(src)
		} else {
			*doc = e.read(src)
		}
		if err := cmp.Or(ctx.Err(), e.documents.admit(doc.ClaimCount())); err != nil {
			return err
		}
		doc.Facts = checks.All.Scan(src, head.Size, *doc, writeUp)
		if keepForFigures != nil && !src.IsPiece {
			keepForFigures(src, writeUp)
		}
		return ctx.Err()
	}}
}

// read gives what a whole text says.
func (e *examiner) read(src *syntax.Source) evidence.Document {
	if signed.IsDetached(src) {
		return evidence.Document{IsDetached: true}
	}
	if signed.IsSignedText(src) {
		return e.readSignedText(src)
	}
	doc := find.InText(src, int(e.limits.Claims))
	if doc.ClaimCount() > int(e.limits.Claims) || src.Cancelled() { // a search that stopped early is not built on
		return doc
	}
	if !doc.IsJSON {
		return signed.NoteUnchecked(src, doc)
	}
	if records := e.signatures.Read(src); records != nil {
		return *records
	}
	return signed.NoteUnchecked(src, checks.Formats.Read(src, doc, e.signatures))
}

func (e *examiner) readSignedText(src *syntax.Source) evidence.Document {
	inner, frame := e.signatures.Unwrap(src)
	found := find.InText(inner, int(e.limits.Claims))
	if len(frame.Signings) > 0 { // nothing signs the file's name
		found = find.UnderAnyName(inner, found, int(e.limits.Claims))
	}
	frame.Claims, frame.Repeats, frame.Unread, frame.Facts = found.Claims, found.Repeats, append(found.Unread, frame.Unread...), found.Facts
	return frame
}

// withDocuments pairs each file with what its content says.
func (e *examiner) withDocuments(files []*input.File) []*evidence.File {
	all, paired := make([]evidence.File, len(files)), make([]*evidence.File, len(files))
	for i, f := range files {
		all[i], paired[i] = evidence.File{File: f, Document: e.documents.of(f.Content)}, &all[i]
	}
	return paired
}
