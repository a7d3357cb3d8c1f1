package core_test

import (
	"crypto"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/report"
)

// with gives the bundle with some files added or replaced, from their names and contents in turn.
func (f files) with(namesAndContents ...string) files {
	changed := maps.Clone(f)
	for pair := range slices.Chunk(namesAndContents, 2) {
		changed[pair[0]] = pair[1]
	}
	return changed
}

func (f files) without(names ...string) files {
	changed := maps.Clone(f)
	for _, name := range names {
		delete(changed, name)
	}
	return changed
}

func (f files) moved(from, to string) files { return f.without(from).with(to, f[from]) }

func (f files) sealedBy(t *testing.T, key crypto.Signer) files {
	t.Helper()
	sealed := maps.Clone(f)
	for name, data := range must(core.Seal(t.Context(), f.input(), core.SealOptions{Key: key})).Files {
		sealed[name] = string(data)
	}
	return sealed
}

func expecting(content string) core.Options {
	return core.Options{Policy: core.Policy{Expect: []string{sum(content)}}}
}

func entry(name, content string) string {
	return `{"path": "` + name + `", "sha256": "` + sum(content) + `"}`
}

func TestASealPinsEveryPath(t *testing.T) {
	key, public := testKey('a')
	other, otherPublic := testKey('b')
	author, both := trusting(public), trusting(public)
	both.Policy = must(both.Policy.WithSigner(otherPublic))
	honest := files{"a/r.json": "1", "b/r.json": "2", "twin.log": "t", "twin2.log": "t", `x\y`: "3", "n.txt # old": "4", "~/home": "5", "caf\u00e9": "6",
		"best": "link: a", "notes.json": `{"previous": ` + entry("twin.log", "older") + `, "upstream": ` + entry("weights.bin", "w") + "}"}.sealedBy(t, key)
	inner, rewritten := files{"c": "c"}.sealedBy(t, key), honest.with("a/r.json", "9")
	rewritten[core.SealList] = strings.Replace(honest[core.SealList], sum("1"), sum("9"), 1)
	trustCases{
		"honest":                  {honest, author, "pass trusted"},
		"as macOS spells it":      {honest.moved("caf\u00e9", "cafe\u0301"), author, "pass trusted"},
		"a second signer":         {honest.with("second.jsonl", honest.sealedBy(t, other)[core.SealSignature]), both, "pass trusted trusted"},
		"another letter case":     {honest.moved("a/r.json", "A/r.json"), author, "qualified trusted +renamed +unsigned"},
		"a backslash for a slash": {honest.moved("a/r.json", `a\r.json`), author, "qualified trusted +renamed +unsigned"},
		"a slash for a backslash": {honest.moved(`x\y`, "x/y"), author, "qualified trusted +renamed +unsigned"},
		"a remark taken off":      {honest.moved("n.txt # old", "n.txt"), author, "qualified trusted +renamed +unsigned"},
		"a twin deleted":          {honest.without("twin2.log"), author, "qualified trusted +absent"},
		"the signature renamed":   {honest.moved(core.SealSignature, "run.sh"), author, "qualified trusted +unsigned"},
		"the signature copied":    {honest.with("copy", honest[core.SealSignature]+"\n"), author, "qualified trusted trusted +unsigned"},
		"a file it only mentions": {honest.with("weights.bin", "w"), author, "qualified trusted +unsigned"},
		"another seal dropped in": {honest.with("z/c", "c", "z/"+core.SealList, inner[core.SealList], "z/"+core.SealSignature, inner[core.SealSignature]), author, "qualified trusted trusted +unsigned"},
		"its list expected":       {honest, core.Options{Policy: core.Policy{Expect: []string{sum(honest[core.SealList])}, Allow: []string{"unknown-signer", "absent"}}}, "pass unknown-signer"},
		"a link retargeted":       {honest.with("best", "link: b"), author, "fail trusted"},
		"a link removed":          {honest.without("best"), author, "qualified trusted +link"},
		"a link added":            {honest.with("latest", "link: b"), author, "qualified trusted +link"},
		"edited with its line":    {rewritten, author, "fail trusted +link +uncovered +unsigned"},
	}.run(t)
	if r := verify(t, rewritten.input(), core.Options{}); r.Bundle.Covered != 1 {
		t.Errorf("an edited list still vouches for files: %s", r.Headline)
	}
}

func TestAnExpectedManifestAnchors(t *testing.T) {
	manifest := `{"log": ` + entry("run.log", "log") + `, "normalized": ` + entry("r.json", "1") + `, "previous": ` + entry("run.log", "old") + "}"
	honest, pinned := files{"m.json": manifest, "run.log": "log", "r.json": "1"}, expecting(manifest)
	forged, excuse := sum("9")+"  r.json\n", `{"path": "r.json", "private_sha256": "`+sum("1")+`", "public_sha256": "`+sum("9")+`"}`
	inner := `{"normalized": ` + entry("r.json", "1") + "}"
	list, table := sum(inner)+"  sub/m.json\n", "file,sha256\nr.json,"+sum("1")+"\n"
	fromRoot, itself := sum("1")+"  out/r.json\n", sum("")+"  SUMS\n"+sum("1")+"  r.json\n"
	bare := `{"linux": "` + sum("l") + `", "darwin": "` + sum("d") + `"}`
	trustCases{
		"honest":                     {honest, pinned, "pass"},
		"a sidecar":                  {honest.with("r.json", "9", "r.json.sha256", forged), pinned, "fail +unpinned"},
		"a redaction record":         {honest.with("r.json", "9", "record.json", excuse), pinned, "fail +unpinned"},
		"rolled back":                {honest.with("run.log", "old"), pinned, "fail"},
		"deleted":                    {honest.without("r.json"), pinned, "qualified +absent"},
		"added with a list":          {honest.with("x", "9", "SUMS", sum("9")+"  x\n"), pinned, "qualified +unpinned"},
		"moved away from its files":  {honest.moved("m.json", "sub/m.json"), pinned, "qualified +renamed +unpinned"},
		"named as a lock file":       {honest.moved("m.json", "poetry.lock").with("r.json", "9"), pinned, "fail"},
		"named as another kind":      {files{"notes.md": table, "r.json": "9", "SUMS": forged}, expecting(table), "fail +unpinned"},
		"written from the root":      {files{"out/SUMS": fromRoot, "out/r.json": "1"}, expecting(fromRoot), "pass"},
		"through a second manifest":  {files{"SUMS": list, "sub/m.json": inner, "sub/r.json": "1"}, expecting(list), "pass"},
		"edited under that manifest": {files{"SUMS": list, "sub/m.json": inner, "sub/r.json": "9"}, expecting(list), "fail"},
		"gone under that manifest":   {files{"SUMS": list, "sub/m.json": inner}, expecting(list), "qualified +absent"},
		"moved over a listed file":   {honest.moved("m.json", "r.json"), pinned, "fail"},
		"a list that lists itself":   {files{"SUMS": itself, "r.json": "1"}, expecting(itself), "pass"},
		"names without endings":      {files{"m.json": bare, "linux": "l", "darwin": "d"}, expecting(bare), "pass"},
		"those names swapped":        {files{"m.json": bare, "Darwin": "l", "Linux": "d"}, expecting(bare), "qualified +renamed +unpinned"},
		"those files renamed":        {files{"m.json": bare, "a": "l", "b": "d"}, expecting(bare), "qualified +unpinned"},
		"no manifest":                {files{"r.json": "1", "x": "9", "SUMS": sum("9") + "  x\n"}, expecting("1"), "pass"},
	}.run(t)
}

func TestTheHeadlineCountsEachVoucherApart(t *testing.T) {
	key, public := testKey('a')
	signed := files{"s": attest(key, "a", "a"), "a": "a", "b": "b", "c": "c", "SUMS": sum("c") + "  c\n"}
	opts := trusting(public)
	opts.Policy.Expect = []string{sum("b")}
	want := "b matches the expected SHA-256: " + sum("b") + ". " +
		"4 of 5 files are vouched for: 2 by a signature that you trust, 1 by the checksum that you gave, and 1 by SUMS, which is not signed."
	if got := verify(t, signed.input(), opts).Headline; got != want {
		t.Errorf("got %q", got)
	}
	oneByOne := files{"s": attest(key, "a", "a"), "a": "a", "t": attest(key, "b", "b"), "b": "b"}
	if got := verify(t, oneByOne.input(), trusting(public)).Headline; !strings.Contains(got, "files could have been added, removed or moved") {
		t.Errorf("got %q", got)
	}
}

func TestTheReportSaysWhatNarrowsTheGuarantee(t *testing.T) {
	list := hexDigest(digest.MD5, "a") + "  a.log\n"
	opts := expecting(list)
	opts.Policy.Allow = []string{"uncovered", "unpinned"}
	r := verify(t, files{"MD5SUMS": list, "a.log": "a", "b": "b"}.input(), opts)
	if got := strings.Join(r.Narrowed, " "); r.Verdict != core.Pass || !strings.Contains(got, "(unpinned in 1 place)") || !strings.Contains(got, "MD5SUMS uses MD5, which is weak") {
		t.Errorf("%s, narrowed by %q", r.Verdict, got)
	}
}

func TestTheCountsOfFilesAddUp(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		r := verify(t, c.bundle.input(), core.Options{Policy: c.policy})
		review, all, covered, uncovered := core.NewReview(r), 0, 0, 0
		for _, share := range review.Coverage {
			if all += share.Files; share.Covered {
				covered += share.Files
			} else if share.Status == report.FileUncovered {
				uncovered += share.Files
			}
		}
		for _, g := range review.Groups {
			if g.ID == "uncovered" {
				uncovered -= len(g.Items)
			}
		}
		if all != r.Bundle.Files || covered != r.Bundle.Covered || uncovered != 0 {
			t.Errorf("the shares %v do not add up to %+v", review.Coverage, r.Bundle)
		}
	}, claimCases...)
}

func TestAnArchiveBesideItsChecksum(t *testing.T) {
	beside := func(inner files) files {
		archive := inner.zip("")
		return files{"run.zip": archive, "run.zip.sha256": sum(archive) + "  run.zip\n"}
	}
	honest, altered := beside(listed(files{"a.log": "a"}).with("extra", "x")), beside(listed(files{"a.log": "a"}).with("a.log", "b"))
	cut := honest["run.zip"][:100]
	two := listed(files{"a.zip": files{"a": strings.Repeat("a", 6000)}.zip(""), "b.zip": files{"b": strings.Repeat("b", 6000)}.zip("")})
	within := func(limits core.Limits) core.Options {
		return core.Options{Policy: core.Policy{OpenArchives: true, Limits: limits}}
	}
	trustCases{
		"only a reservation inside": {honest, core.Options{}, "pass"},
		"altered inside":            {altered, core.Options{}, "qualified +inside"},
		"damaged":                   {listed(files{"run.zip": cut}), core.Options{}, "qualified +inside"},
		"vouched for by an anchor":  {altered, expecting(altered["run.zip.sha256"]), "pass"},
		"within the limits":         {two, within(core.Limits{Files: 5, UnpackRatio: 1, UnpackBytes: 12000}), "pass"},
		"too many files in all":     {two, within(core.Limits{Files: 4}), "qualified +inside"},
		"too many bytes in all":     {two, within(core.Limits{UnpackRatio: 1, UnpackBytes: 10000}), "qualified +inside"},
	}.run(t)
	want := encode(t, verify(t, altered.input(), core.Options{}))
	for name, packed := range map[string]string{"b.zip": altered.zip(""), "b.tar": altered.tar(""), "b.tgz": gzipped(altered.tar(""))} {
		if got := encode(t, verify(t, alone(name, packed), core.Options{})); got != want {
			t.Errorf("%s gives:\n%s\nthe folder gives:\n%s", name, got, want)
		}
	}
}
