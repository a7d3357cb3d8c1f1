package core

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/assay-verify/assay/core/internal/checks/bagit"
	"github.com/assay-verify/assay/core/internal/claims/bind"
	"github.com/assay-verify/assay/core/internal/claims/explain"
	"github.com/assay-verify/assay/core/internal/claims/find"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/trust"
)

// readFiles gives the bundle's files and links, with what the files say and every digest that the claims need of them.
func readFiles(ctx context.Context, reader *input.Reader, e *examiner, expect []string) (found *evidence.Bundle, leftOut []string, err error) {
	contents, err := reader.First(ctx, func(head input.Head) input.Examination { return e.plan(ctx, head) })
	if err != nil {
		return nil, nil, err
	}
	if err := takeExpectedDigests(ctx, reader, contents.Files, expect); err != nil {
		return nil, nil, err
	}
	files, err := e.signatures.CheckDetached(bagit.Read(e.withDocuments(contents.Files)), func(files []*evidence.File, visit func(*evidence.File, io.Reader) error) error {
		return visitAgain(ctx, reader, files, visit)
	})
	if err != nil {
		return nil, nil, err
	}
	if files, err = rereadPinned(ctx, reader, files, expect, e.limits); err != nil {
		return nil, nil, err
	}
	if err := e.documents.admitFiles(files); err != nil {
		return nil, nil, err
	}
	files = bind.CorrectTitledLists(bind.PreferVerbatim(files))
	named := bind.Named(files, e.withDocuments(contents.Aside))
	found = evidence.NewBundle(append(files, named...), contents.Links)
	wanted, admitted := bind.Algorithms(found.Files), map[*input.File]bool{}
	for _, f := range named {
		wanted[f.File], admitted[f.File] = append(wanted[f.File], digest.SHA256), true
	}
	return found, contents.LeftOut(admitted), reader.Digests(ctx, wanted)
}

// rereadPinned gives the files with those that an anchor knows only by their digest read without regard to their names.
func rereadPinned(ctx context.Context, reader *input.Reader, files []*evidence.File, expect []string, limits Limits) ([]*evidence.File, error) {
	const largestWithoutClaims = 16 << 20
	pinned := slices.DeleteFunc(append(trust.PinnedByDigest(files, expect), trust.SignedApart(files)...), func(f *evidence.File) bool {
		return !f.IsText || len(f.Signatures) > 0 || f.Size > limits.DocumentBytes || len(f.Claims) == 0 && f.Size > largestWithoutClaims
	})
	reread, err := readAgain(ctx, reader, pinned, func(f *evidence.File, content io.Reader) (*evidence.File, error) {
		src, err := reader.Source(ctx, f.File, content)
		return &evidence.File{File: f.File, Document: new(find.UnderAnyName(src, *f.Document, int(limits.Claims)))}, err
	})
	files = slices.Clone(files)
	for i, f := range files {
		files[i] = cmp.Or(reread[f], f)
	}
	return files, err
}

// readAgain visits some files once more, several at a time, and collects what each visit gives.
func readAgain[T any](ctx context.Context, reader *input.Reader, files []*evidence.File, visit func(*evidence.File, io.Reader) (T, error)) (map[*evidence.File]T, error) {
	var mu sync.Mutex
	results := make(map[*evidence.File]T, len(files))
	return results, visitAgain(ctx, reader, files, func(f *evidence.File, content io.Reader) error {
		result, err := visit(f, content)
		mu.Lock()
		defer mu.Unlock()
		results[f] = result
		return err
	})
}

func visitAgain(ctx context.Context, reader *input.Reader, files []*evidence.File, visit func(*evidence.File, io.Reader) error) error {
	byInput := make(map[*input.File]*evidence.File, len(files))
	for _, f := range files {
		byInput[f.File] = f
	}
	return reader.Again(ctx, slices.Collect(maps.Keys(byInput)), func(f *input.File, content io.Reader) error { return visit(byInput[f], content) })
}

// readSources reads some text files whole.
func readSources(ctx context.Context, reader *input.Reader, files []*evidence.File) (map[*evidence.File]*syntax.Source, error) {
	return readAgain(ctx, reader, files, func(f *evidence.File, content io.Reader) (*syntax.Source, error) {
		return reader.Source(ctx, f.File, content)
	})
}

func explainMismatches(ctx context.Context, reader *input.Reader, questions map[*evidence.File][]explain.Question) (map[*evidence.File]explain.Answers, error) {
	return readAgain(ctx, reader, slices.Collect(maps.Keys(questions)), func(f *evidence.File, content io.Reader) (explain.Answers, error) {
		return explain.File(ctx, f, content, questions[f], len(questions))
	})
}
