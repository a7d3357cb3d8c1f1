// Package bagit checks a folder against BagIt, versions 0.93 to 1.0 (RFC 8493).
//
// A folder is a bag if it has a bagit.txt, or a manifest-ALGORITHM.txt beside data/.
// It is valid if its declaration is well-formed, every listed file is here with
// its digest, every payload file is listed, and no path leads out of the bag.
// Nothing that fetch.txt names is fetched. A bag inside a payload is only payload.
//
// The libraries for BagIt open a folder on disk and stop at the first fault.
package bagit

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

// A tagText is kept for every file that has a tag file's name, since the first read does not know a file's folder.
type tagText struct{ strings.Builder }

// A bag is one BagIt folder. It is stored as a fact on the first of its tag files.
type bag struct {
	// prefix is its folder with a slash, or "" for the root.
	prefix string
	// files holds all that is in the folder, sorted by path; tags the tag files that BagIt names.
	files []*evidence.File
	tags  map[string]*evidence.File
	// isRFC says that it declares version 1.0, whose rules are stricter.
	isRFC     bool
	manifests []*manifest
	faults    []fault
}

type fault struct {
	file    *evidence.File
	at      check.Spot
	message string
	// tolerated faults leave the bag valid.
	tolerated bool
}

func (b *bag) fail(file *evidence.File, line int, format string, args ...any) {
	b.faults = append(b.faults, fault{file, check.Line(line, args...), fmt.Sprintf(format, args...), false})
}

func (b *bag) warn(file *evidence.File, line int, format string, args ...any) {
	b.faults = append(b.faults, fault{file, check.Line(line, args...), fmt.Sprintf(format, args...), true})
}

// manifestKind gives the algorithm that a manifest is named for, or "" for another name.
func manifestKind(name string) (algorithm digest.Algorithm, ofTags bool) {
	name, ofTags = strings.CutPrefix(name, "tag")
	label, isManifest := strings.CutPrefix(name, "manifest-")
	if label, isText := strings.CutSuffix(label, ".txt"); isManifest && isText && len(label) <= len("blake2b-512") {
		return digest.Named(label), ofTags
	}
	return "", false
}

func isTagName(name string) bool {
	algorithm, _ := manifestKind(name)
	return algorithm != "" || slices.Contains([]string{"bagit.txt", "bag-info.txt", "package-info.txt", "fetch.txt"}, name)
}

func keepTagText(s *check.Scan) {
	if isTagName(s.Name) {
		evidence.Update(s.Facts, func(t *tagText) { t.WriteString(s.Text) })
	}
}

func textOf(file *evidence.File) string {
	if t := evidence.Fact[tagText](file); t != nil {
		return t.String()
	}
	return ""
}

// Read finds the bags among files that are sorted by path. It gives the files with the tag files read as BagIt defines them.
func Read(found []*evidence.File) []*evidence.File {
	files, bags, places := slices.Clone(found), map[string]*bag{}, map[*evidence.File]int{}
	for i, f := range files {
		if prefix, name := path.Split(f.Path); isTagName(name) {
			if bags[prefix] == nil {
				bags[prefix] = &bag{prefix: prefix, files: within(files, prefix), tags: map[string]*evidence.File{}}
			}
			bags[prefix].tags[name], places[f] = f, i
		}
	}
	maps.DeleteFunc(bags, func(_ string, b *bag) bool { return !b.isBag() })
	for _, b := range bags {
		for name, f := range b.tags {
			b.tags[name] = &evidence.File{File: f.File, Document: &evidence.Document{Facts: f.Facts}}
			files[places[f]] = b.tags[name]
		}
		if !isPayload(b.prefix, bags) {
			b.read()
		}
	}
	return files
}

func within(files []*evidence.File, prefix string) []*evidence.File {
	first, _ := slices.BinarySearchFunc(files, prefix, func(f *evidence.File, prefix string) int { return strings.Compare(f.Path, prefix) })
	files = files[first:]
	return files[:sort.Search(len(files), func(i int) bool { return !strings.HasPrefix(files[i].Path, prefix) })]
}

func isPayload(prefix string, bags map[string]*bag) bool {
	for i := range prefix {
		if strings.HasPrefix(prefix[i:], "data/") && bags[prefix[:i]] != nil {
			return true
		}
	}
	return false
}

func (b *bag) isBag() bool {
	hasManifest := slices.ContainsFunc(slices.Collect(maps.Keys(b.tags)), func(name string) bool {
		algorithm, ofTags := manifestKind(name)
		return algorithm != "" && !ofTags
	})
	if declaration := b.tags["bagit.txt"]; declaration != nil {
		return hasManifest || strings.Contains(textOf(declaration), "BagIt-Version")
	}
	return hasManifest && len(within(b.files, b.prefix+"data/")) > 0
}

func (b *bag) read() {
	names := slices.Sorted(maps.Keys(b.tags))
	first := b.tags[names[0]]
	first.Facts = append(slices.Clip(first.Facts), b)
	b.readDeclaration(first)
	for _, name := range names {
		f := b.tags[name]
		if f.IsRoot = true; evidence.Fact[tagText](f) == nil {
			b.fail(f, 0, "this tag file is not text, or is larger than the limit (--max-document-bytes)")
		} else if algorithm, ofTags := manifestKind(name); algorithm != "" {
			b.manifests = append(b.manifests, b.readManifest(f, algorithm, ofTags))
		}
	}
	if !slices.ContainsFunc(b.manifests, func(m *manifest) bool { return !m.ofTags }) {
		b.fail(first, 0, "the bag has no payload manifest")
	}
	b.readFetch()
}
