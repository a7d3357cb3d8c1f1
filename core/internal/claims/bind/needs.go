package bind

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/claims/explain"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// The budgets for reading again, in bytes, spent in the order of the paths.
const (
	searchBudget  = 256 << 20 // other algorithms on files that no claim names
	explainBudget = 64 << 30
	// An unnamed digest is tried on the uncovered files, where those are few and small.
	mostUnnamedFiles, mostUnnamedBytes = 64, 16 << 20
)

// PreferVerbatim undoes the stripping of remarks, sizes and quotes from a claim's name, wherever the bundle has a
// file with the name exactly as it was written. It returns new files, and leaves those that it is given unchanged.
func PreferVerbatim(found []*evidence.File) []*evidence.File {
	files := slices.Clone(found)
	names := sync.OnceValue(func() map[string]bool {
		names := make(map[string]bool, len(files))
		for _, f := range files {
			names[path.Base(f.Path)], names[f.Path] = true, true
		}
		return names
	})
	for at, f := range found {
		for i, c := range f.Claims {
			if c.Verbatim == "" || !names()[path.Join(f.Folder(), c.Verbatim)] && !names()[path.Clean(c.Verbatim)] {
				continue
			}
			if files[at] == f {
				files[at] = &evidence.File{File: f.File, Document: new(*f.Document)}
				files[at].Claims = slices.Clone(f.Claims)
			}
			c.Name, c.Size, c.Tie = c.Verbatim, claim.NoSize, max(c.Tie, claim.Stated)
			files[at].Claims[i] = c
		}
	}
	return files
}

// Named gives the files among aside that a claim in files names.
func Named(files, aside []*evidence.File) []*evidence.File {
	if len(aside) == 0 {
		return nil
	}
	index, named := newIndex(aside), map[*evidence.File]bool{}
	for _, source := range files {
		folders := ancestors(source)
		for _, c := range source.Claims {
			if name := pathOf(c); name != "" && c.Tie >= claim.Stated {
				named[index.at(path.Join(folders[0], name))] = true
				for _, rest := range suffixes(name) {
					if f := index.at(rest); f != nil {
						named[f] = true
						break
					}
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(aside), func(f *evidence.File) bool { return !named[f] })
}

// Algorithms tells which digests, beside SHA-256, the claims need of which files.
func Algorithms(files []*evidence.File) map[*input.File][]digest.Algorithm {
	baseName := func(name string) string { return strings.ToLower(path.Base(name)) }
	byName := map[string][]digest.Algorithm{}
	for _, source := range files {
		for _, c := range source.Claims {
			if c.Algorithm != digest.SHA256 && c.Algorithm.Computed() {
				name := baseName(pathOf(c))
				byName[name] = appendMissing(byName[name], c.Algorithm)
			}
		}
	}
	wanted := map[*input.File][]digest.Algorithm{}
	if len(byName) == 0 {
		return wanted
	}
	here := map[string]bool{}
	for _, f := range files {
		if name := baseName(normalised(f.Path)); byName[name] != nil {
			wanted[f.File], here[name] = slices.Clone(byName[name]), true
		}
	}
	// A digest whose name is not here has to be looked for.
	var sought []digest.Algorithm
	for name, algorithms := range byName {
		if !here[name] {
			sought = appendMissing(sought, algorithms...)
		}
	}
	budget := int64(searchBudget)
	for _, f := range files {
		if sought != nil && f.Size <= budget {
			wanted[f.File], budget = appendMissing(wanted[f.File], sought...), budget-f.Size
		}
	}
	return wanted
}

func appendMissing(algorithms []digest.Algorithm, more ...digest.Algorithm) []digest.Algorithm {
	for _, a := range more {
		if !slices.Contains(algorithms, a) {
			algorithms = append(algorithms, a)
		}
	}
	return algorithms
}

// Questions lists the files to read again, each with the digests that a conversion of it might reproduce.
func (b *Binder) Questions() map[*evidence.File][]explain.Question {
	questions := map[*evidence.File][]explain.Question{}
	var unnamed []explain.Question
	uncovered := b.fewUncovered()
	for _, c := range b.claims {
		if c.Status != "" {
			continue
		}
		question := explain.Question{Algorithm: c.Algorithm, Digest: c.Digest, Size: c.Size}
		for _, f := range b.mayExplain(c) {
			questions[f] = append(questions[f], question)
		}
		if len(uncovered) > 0 && c.named == nil && c.Demotion == "" && c.Tie < claim.Stated {
			unnamed = append(unnamed, question)
		}
	}
	for _, f := range uncovered {
		questions[f] = append(questions[f], unnamed...)
	}
	budget := int64(explainBudget)
	for _, f := range b.files {
		if len(questions[f]) > 0 && explain.NeedsContent(f, questions[f]) && f.Size <= budget {
			budget -= f.Size
		} else {
			delete(questions, f)
		}
	}
	return questions
}

// mayExplain gives the files whose conversion might explain a claim. It gives none for a claim that is not about a
// file's present version.
func (b *Binder) mayExplain(c *binding) []*evidence.File {
	switch {
	case c.Demotion != "" && c.Demotion != claim.Elsewhere, b.isSecondDigest(c):
		return nil
	case c.named != nil && !slices.Contains(c.explainers, c.named):
		return append([]*evidence.File{c.named}, c.explainers...)
	}
	return c.explainers
}

// isSecondDigest reports whether the source also states the file's correct digest, and this other one is harmless.
// It is harmless if its tie is weak, or if it is in a log, which records each version that was written.
func (b *Binder) isSecondDigest(c *binding) bool {
	return !c.isAnchored() && (c.Tie < claim.Stated || path.Ext(c.Source.Path) == ".log") && c.named != nil && b.statementOn(c.Source, c.named).vouches
}

func (b *Binder) fewUncovered() []*evidence.File {
	var files []*evidence.File
	var size int64
	for _, f := range b.files {
		if !b.isCovered(f) {
			if files, size = append(files, f), size+f.Size; len(files) > mostUnnamedFiles || size > mostUnnamedBytes {
				return nil
			}
		}
	}
	return files
}
