package trust

import (
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// findSubjects looks up, by their digests, the subjects of a signature whose names are not beside it.
// An in-toto statement signs bytes, and its names are those of the place where they were built.
func (p *places) findSubjects(source *evidence.File, rulings []evidence.Ruling) {
	taken, namesakes := map[*evidence.File]string{}, map[string]map[string]bool{}
	folders := map[string]bool{}
	for i, c := range source.Claims {
		if folders[strings.ToLower(path.Dir(c.Exact))] = true; rulings[i].Target != nil {
			taken[rulings[i].Target] = c.Exact
		}
		if base := path.Base(c.Exact); namesakes[base] == nil {
			namesakes[base] = map[string]bool{c.Exact: true}
		} else {
			namesakes[base][c.Exact] = true
		}
	}
	for i, c := range source.Claims {
		if !c.Attested || !c.Subject || !c.Algorithm.Computed() || rulings[i].Target != nil {
			continue
		}
		if fromRoot := p.byPath()[path.Clean(c.Exact)]; fromRoot != nil && fromRoot != source {
			rulings[i], taken[fromRoot] = evidence.Ruling{Target: fromRoot, Force: evidence.ByDigest}, c.Exact
			continue
		}
		rulings[i] = evidence.Ruling{Force: evidence.ByName}
		const mostTwins = 32 // which keeps this linear among identical files
		twins, base := p.byDigest()[c.Digest], path.Base(c.Exact)
		for _, twin := range twins[:min(len(twins), mostTwins)] {
			if name, isTaken := taken[twin]; isTaken && name != c.Exact || twin == source || twin.WasLeftOut {
				continue
			}
			// Where the name or the folder is another file's or another subject's, two of them may have been swapped.
			isNamesake, folder := path.Base(twin.Path) == base, strings.ToLower(twin.Folder())
			isAnothers := folders[folder] && folder != strings.ToLower(path.Dir(c.Exact))
			isFree := isNamesake && len(namesakes[base]) == 1 || p.byBaseName()[strings.ToLower(base)] == nil && !digest.OfNothing(c.Digest)
			if endsAlike(twin.Path, c.Exact) || isFree && !isAnothers {
				rulings[i], taken[twin] = evidence.Ruling{Target: twin, Force: evidence.ByDigest}, c.Exact
				break
			}
		}
	}
}

// endsAlike reports whether one path is the other with some leading folders.
func endsAlike(a, b string) bool {
	return strings.HasSuffix("/"+a, "/"+b) || strings.HasSuffix("/"+b, "/"+a)
}
