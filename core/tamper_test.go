package core_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/report"
	"github.com/assay-verify/assay/internal/testkit/tools"
)

// A shape writes a document that names files, an entry for each: the name and the digest.
type shape struct{ file, open, entry, between, end string }

var shapes = []shape{
	{"SHA256SUMS", "", "%[2]s  %[1]s", "\n", "\n"},
	{"checksums.txt", "", "SHA256 (%s) = %s", "\r\n", ""},
	{"manifest.json", `{"files": [`, `{"path": "%s", "sha256": "%s"}`, ",\n", "]}"},
	{"index.json", "{", `"%s": "sha256:%s"`, ",", "}"},
	{"index.json", `{"artifacts": {`, `"%s": {"sha256": "%s"}`, ",", "}}"},
	{"runs.jsonl", "", `{"log": "%s", "log_sha256": "%s"}`, "\n", "\n"},
	{"run.yaml", "files:\n", "  - file: %s\n    digest: %s", "\n", "\n"},
	{"files.csv", "file,sha256\n", "%s,%s", "\n", "\n"},
	{"README.md", "| File | SHA-256 |\n|---|---|\n", "| `%s` | `%s` |", "\n", "\n"},
	{"NOTES.md", "# Files\n\n", "- `%s` has the SHA-256\n  `%s`.", "\n", "\n"},
}

// passingBundle draws folders that each have a document which names their files.
// Names and contents come from small sets, so that namesakes and twins are common.
func passingBundle(t *rapid.T) (bundle files, named []string) {
	bundle = files{}
	for _, folder := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"", "run1", "run2", "run1/retry"}), 1, 3, rapid.ID).Draw(t, "folders") {
		s := rapid.SampledFrom(shapes).Draw(t, "shape")
		prefix := rapid.SampledFrom([]string{"", "./", path.Join(".", folder) + "/", path.Join("/srv/work", folder) + "/", path.Join("docs/evidence", folder) + "/"}).Draw(t, "prefix")
		var entries []string
		for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"a.log", "b.log", "out/a.log", "c.bin"}), 1, 4, rapid.ID).Draw(t, "names") {
			data := rapid.SampledFrom([]string{"alpha\n", "beta\r\n", "gamma", "delta\n", "\x00\x01", ""}).Draw(t, "content")
			bundle[path.Join(folder, name)], named = data, append(named, path.Join(folder, name))
			entries = append(entries, fmt.Sprintf(s.entry, prefix+name, hexDigest(digest.SHA256, data)))
		}
		bundle[path.Join(folder, s.file)] = s.open + strings.Join(entries, s.between) + s.end
	}
	return bundle, named
}

func tamper(t *rapid.T, bundle files, named []string) files {
	altered, victim := maps.Clone(bundle), rapid.SampledFrom(named).Draw(t, "victim")
	other := rapid.SampledFrom(named).Draw(t, "other")
	switch rapid.SampledFrom([]string{"edit", "delete", "swap", "add"}).Draw(t, "change") {
	case "edit":
		old := bundle[victim]
		altered[victim] = rapid.SampledFrom([]string{old + "x", old + "\n", "x" + old, strings.ReplaceAll(old, "\n", "\r\n"), "", bundle[other]}).Draw(t, "edited")
	case "delete":
		if isAlone(bundle, named, victim) && hasNamesakeTwin(bundle, victim) {
			t.Skip()
		}
		delete(altered, victim)
	case "swap":
		altered[victim], altered[other] = bundle[other], bundle[victim]
	case "add":
		name := rapid.SampledFrom([]string{"extra.txt", "copy/" + victim, ".DS_Store", "run2/new/a.log"}).Draw(t, "added")
		altered[name] = rapid.SampledFrom([]string{"new\n", "", bundle[victim]}).Draw(t, "added content")
	}
	return altered
}

// Take away the only file that shows where a document's names are written from, and leave a
// like-named copy of it elsewhere: what remains is an honest bundle about that copy.
func isAlone(bundle files, named []string, victim string) bool {
	folder := func(name string) string { return strings.TrimSuffix(path.Dir("/"+name), "out") + "/" }
	return !slices.ContainsFunc(named, func(other string) bool {
		return other != victim && path.Clean(folder(other)) == path.Clean(folder(victim)) && bundle[other] != ""
	})
}

func hasNamesakeTwin(bundle files, victim string) bool {
	return slices.ContainsFunc(bundle.paths(), func(other string) bool {
		return other != victim && path.Base(other) == path.Base(victim) && bundle[other] == bundle[victim]
	})
}

func TestTamperingNeverLeavesAPass(t *testing.T) {
	cases := "5000"
	if testing.Short() {
		cases = "500"
	}
	tools.Seeded(t, cases)
	rapid.Check(t, func(r *rapid.T) {
		bundle, named := passingBundle(r)
		before := verify(t, bundle.input(), core.Options{})
		if slices.ContainsFunc(before.Claims, func(c report.Claim) bool { return c.Status == report.Changed }) {
			r.Fatalf("a false alarm on %q:\n%s", bundle, outline(before))
		}
		altered := tamper(r, bundle, named)
		if before.Verdict != core.Pass || maps.Equal(altered, bundle) {
			r.Skip()
		}
		if after := verify(t, altered.input(), core.Options{}); after.Verdict == core.Pass {
			r.Fatalf("before:\n%s\nafter:\n%s", outline(before), outline(after))
		}
	})
}
