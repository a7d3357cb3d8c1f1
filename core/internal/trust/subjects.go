package trust

import (
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// findSubjects looks up a signature's subjects by digest if no file beside the signature has their name. An in-toto
// statement signs content, and its names are paths on the machine that built the files.
func (x *fileIndex) findSubjects(source *evidence.File, rulings []evidence.Ruling) {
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
		if fromRoot := x.byPath()[path.Clean(c.Exact)]; fromRoot != nil && fromRoot != source {
			rulings[i], taken[fromRoot] = evidence.Ruling{Target: fromRoot, Force: evidence.ByDigest}, c.Exact
			continue
		}
		rulings[i] = evidence.Ruling{Force: evidence.ByName}
		const mostTwins = 32 // which keeps this linear among identical files
		twins, base := x.byDigest()[c.Digest], path.Base(c.Exact)
		for _, twin := range twins[:min(len(twins), mostTwins)] {
			if name, isTaken := taken[twin]; isTaken && name != c.Exact || twin == source || twin.WasLeftOut {
				continue
			}
			// If the twin's name or folder belongs to another file or subject, two files may have been swapped.
			isNamesake, folder := path.Base(twin.Path) == base, strings.ToLower(twin.Folder())
			isAnothers := folders[folder] && folder != strings.ToLower(path.Dir(c.Exact))
			isFree := isNamesake && len(namesakes[base]) == 1 || x.byBaseName()[strings.ToLower(base)] == nil && !digest.OfNothing(c.Digest)
			if isSuffixOfOther(twin.Path, c.Exact) || isFree && !isAnothers {
				rulings[i], taken[twin] = evidence.Ruling{Target: twin, Force: evidence.ByDigest}, c.Exact
				break
			}
		}
	}
}

// isSuffixOfOther reports whether one path is the other with some leading folders.
func isSuffixOfOther(a, b string) bool {
	return strings.HasSuffix("/"+a, "/"+b) || strings.HasSuffix("/"+b, "/"+a)
}
