package core

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/bagit"
	"github.com/assay-verify/assay/core/internal/claims/bind"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/unpack"
	"github.com/assay-verify/assay/core/internal/trust/signed"
)

// Unclaimed takes the paths that a caller would like to leave out of a folder, and returns those that no claim in the remaining
// files names. A file that is named remains, and so do the files that it names in turn. It hashes nothing, and does not read the files that it returns.
//
// Deprecated: It serves assay's own command, and is of little use elsewhere.
func Unclaimed(ctx context.Context, in Input, paths []string, opts Options) ([]string, error) {
	policy, err := opts.canonicalPolicy()
	if err != nil {
		return nil, err
	}
	aside := make(map[string]*evidence.File, len(paths))
	for _, name := range paths {
		aside[name] = &evidence.File{File: &input.File{Path: name}, Document: new(evidence.Document)}
	}
	unread := slices.DeleteFunc(slices.Clone(in.Files), func(f File) bool { return aside[f.Path] != nil })
	for len(unread) > 0 && len(aside) > 0 {
		documents, err := readDocuments(ctx, Input{Files: unread}, policy, opts)
		if err != nil {
			return nil, err
		}
		named := namedAmong(documents, aside)
		unread = slices.DeleteFunc(slices.Clone(in.Files), func(f File) bool { return !named[f.Path] })
		for name := range named {
			delete(aside, name)
		}
	}
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return aside[name] == nil }), nil
}

func readDocuments(ctx context.Context, in Input, policy Policy, opts Options) (_ []*evidence.File, err error) {
	opened, err := unpack.Open(in, policy.Limits, readerCount(opts.Workers), opts.Progress)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	e := newExaminer(policy, signed.NewVerifier(policy, opts.PublicRoot, opts.Sigstore, opts.Detached))
	reader := &input.Reader{Bundle: opened, Nesting: policy.Limits.Nesting}
	contents, err := reader.First(ctx, func(head input.Head) input.Examination { return e.plan(ctx, head) })
	if err != nil {
		return nil, err
	}
	return bagit.Read(e.withDocuments(contents.Files)), nil
}

// namedAmong gives the paths that the documents name, from their own folder or any above it.
func namedAmong(documents []*evidence.File, aside map[string]*evidence.File) map[string]bool {
	named := map[string]bool{}
	add := func(source *evidence.File, name string) {
		for folder := source.Path; name != "" && folder != "." && folder != "/"; {
			folder = path.Dir(folder)
			for _, spelt := range []string{name, strings.ReplaceAll(name, `\`, "/")} {
				if place := path.Join(folder, spelt); aside[place] != nil {
					named[place] = true
				}
			}
		}
	}
	for _, source := range documents {
		for _, c := range source.Claims {
			add(source, c.Name)
			add(source, c.Verbatim)
		}
		for _, link := range source.Links {
			add(source, link.Path)
		}
	}
	candidates := make([]*evidence.File, 0, len(aside))
	for _, f := range aside {
		candidates = append(candidates, f)
	}
	slices.SortFunc(candidates, func(a, b *evidence.File) int { return strings.Compare(a.Path, b.Path) })
	for _, f := range bind.Named(documents, candidates) {
		named[f.Path] = true
	}
	return named
}
