package bind

import (
	"path"
	"slices"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/claims/explain"
	"github.com/assay-verify/assay/core/internal/evidence"
)

const (
	// explainBudget is how many bytes are read again to explain mismatches, in the order of the paths.
	explainBudget = 64 << 30
	// A digest without a name is tried on the uncovered files, if those are few and small.
	mostUnnamedFiles, mostUnnamedBytes = 64, 16 << 20
)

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
