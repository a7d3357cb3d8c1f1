package bind

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// searchBudget is how many bytes of files that no claim names are hashed with other algorithms, in the order of the paths.
const searchBudget = 256 << 20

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
