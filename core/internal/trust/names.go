package trust

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// relativeName gives the path that a claim states, or "" where that is none inside a bundle.
func relativeName(c *claim.Claim) string {
	name, base := c.Exact, strings.ReplaceAll(c.Base, `\`, "/")
	if base != "" && !path.IsAbs(name) && (base == ".." || !strings.HasPrefix(path.Clean(name), path.Clean(base)+"/")) {
		name = base + "/" + name
	}
	// A folder may be called "~" or "C:", and a checksum tool then writes just that.
	isElsewhere := c.Tie < claim.Listed && (strings.HasPrefix(name, "~/") || strings.Contains(name, ":/")) || strings.Contains(c.Name, `:\`) && c.Name != c.Exact
	if c.Exact == "" || path.IsAbs(name) || isElsewhere || c.Optional || c.Recomputed != "" || !c.Algorithm.Computed() {
		return ""
	}
	return path.Clean(name)
}

// namesIn gives the path that each of a source's claims states, and "" for a digest that it merely mentions.
func (x *fileIndex) namesIn(source *evidence.File) []string {
	// A name without an extension may be just a label. It counts as a file's name if its group has a stated claim, or a
	// name that some file here has.
	ofFiles := map[int]bool{}
	for _, c := range source.Claims {
		ofFiles[c.Group] = ofFiles[c.Group] || c.Tie >= claim.Stated || isBareName(c) && x.byBaseName()[strings.ToLower(c.Name)] != nil
	}
	names := make([]string, len(source.Claims))
	for i := range source.Claims {
		if c := &source.Claims[i]; c.Tie >= claim.Likely || ofFiles[c.Group] {
			names[i] = relativeName(c)
		}
	}
	return names
}

func isBareName(c claim.Claim) bool {
	return c.Name != "" && c.Tie == claim.Hinted && path.Ext(c.Name) == ""
}

// isOwnEntry reports whether a claim is a list's entry for itself. "sha256sum * > SHA256SUMS" writes one, with the
// digest of empty input, because the shell creates the list first. Any other claim on the source's own path shows
// that the source was moved over a file that it names.
func isOwnEntry(c *claim.Claim) bool {
	name := strings.ToLower(path.Base(c.Name))
	return c.Tie == claim.Listed && digest.OfNothing(c.Digest) && (strings.Contains(name, "sum") || strings.Contains(name, "hash") || digest.Named(name) != "")
}

// baseOf gives the folder that a source's names are relative to. That is its own, unless every one of them
// starts with that folder, or the source signs a folder of another name that stands beside it.
func (x *fileIndex) baseOf(source *evidence.File) string {
	folder, names := source.Folder(), slices.DeleteFunc(x.namesIn(source), func(name string) bool { return name == "" })
	allLieIn := func(base string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return x.byPath()[path.Join(base, name)] == nil })
	}
	if signed := path.Join(folder, source.SignedFolder); source.SignedFolder != "" && !allLieIn(folder) && allLieIn(signed) {
		return signed
	}
	if !slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, folder+"/") }) {
		return ""
	}
	return folder
}

// ruleByName makes a ruling for each claim of a source that names a path. If several claims name one path, only
// those that rankOf puts highest get one, since they describe the file as it is now.
func (x *fileIndex) ruleByName(source *evidence.File, base string) []evidence.Ruling {
	names, best := x.namesIn(source), map[string]int{}
	for i, name := range names {
		if name != "" {
			names[i] = path.Join(base, name)
			best[names[i]] = max(best[names[i]], rankOf(&source.Claims[i]))
		}
	}
	rulings, taken := make([]evidence.Ruling, len(names)), map[*evidence.File]string{}
	for i, name := range names {
		if name == "" || name == source.Path && isOwnEntry(&source.Claims[i]) || rankOf(&source.Claims[i]) < best[name] {
			continue
		}
		target := x.byPath()[name]
		if target == nil {
			// macOS stores accented letters decomposed, so try both Unicode forms. But if a list has both spellings, they are
			// two files, and neither may replace the other.
			if alike := cmp.Or(x.byPath()[norm.NFC.String(name)], x.byPath()[norm.NFD.String(name)]); alike != nil && best[alike.Path] == 0 && cmp.Or(taken[alike], name) == name {
				target, taken[alike] = alike, name
			}
		}
		rulings[i] = evidence.Ruling{Target: target, Force: evidence.ByName}
	}
	return rulings
}

// rankOf ranks one document's claims on one path. A "previous" digest ranks below a "normalized" one, and both rank
// below a plain statement.
func rankOf(c *claim.Claim) int {
	switch {
	case c.Demotion == claim.Earlier || c.Demotion == claim.PrivateOriginal:
		return 1
	case c.Demotion != "":
		return 2
	case c.Tie < claim.Stated:
		return 3
	}
	return 4
}
