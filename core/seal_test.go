package core_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

func sealed(t *testing.T, folder files, opts core.SealOptions) files {
	t.Helper()
	seal, err := core.Seal(t.Context(), folder.input(), opts)
	if err != nil {
		t.Fatal(err)
	}
	folder = maps.Clone(folder)
	for name, data := range seal.Files {
		folder[name] = string(data)
	}
	if got := verify(t, folder.input(), core.Options{}).Bundle.Digest; got != seal.Report.Bundle.Digest {
		t.Errorf("the sealed folder's digest is %s, and sealing said %s", got, seal.Report.Bundle.Digest)
	}
	return folder
}

func TestNoChangeToASealedFolderPasses(t *testing.T) {
	skipIfShort(t)
	key, public := testKey('a')
	other, _ := testKey('b')
	plain := files{"a.json": "{}\n", "sub/a.json": "{}\n", "empty": "", "-": "1", " lead ": "2", "*star": "3", `back\slash`: "4",
		"new\nline": "5", "a.txt # b": "6", "caf\xe9": "7", "sub/SHA256SUMS": sum("{}\n") + "  a.json\n"}
	whole := sealed(t, plain, core.SealOptions{Key: key})
	r := verify(t, whole.input(), trusting(public))
	if chains := core.NewReview(r).Chains; standing(r) != "pass trusted" || len(chains) != 1 || !strings.HasSuffix(chains[0], " → SHA256SUMS.intoto.jsonl → SHA256SUMS → 11 files") {
		t.Fatalf("got %s with the chains %q", standing(r), chains)
	}
	if got := standing(verify(t, whole.input(), core.Options{})); got != "qualified unknown-signer +unknown-signer" {
		t.Errorf("without the key: %s", got)
	}
	refuse := func(change string, edit func(files)) {
		bundle := maps.Clone(whole)
		if edit(bundle); verify(t, bundle.input(), trusting(public)).Verdict == core.Pass {
			t.Errorf("it passes after %s", change)
		}
	}
	refuse("signing with another key", func(f files) { maps.Copy(f, sealed(t, plain, core.SealOptions{Key: other})) })
	for name, content := range whole {
		refuse("removing "+name, func(f files) { delete(f, name) })
		refuse("appending to "+name, func(f files) { f[name] += "x\n" })
		refuse("copying "+name, func(f files) { f["more/"+name] = content })
		if name != core.SealSignature {
			refuse("renaming "+name, func(f files) { f[name+"2"] = content; delete(f, name) })
		}
		for i := range len(content) {
			refuse(fmt.Sprint("editing ", name, " at ", i), func(f files) { f[name] = content[:i] + string(content[i]^1) + content[i+1:] })
		}
	}
}

func TestOriginalsMakeOldDigestsRedacted(t *testing.T) {
	key, public := testKey('a')
	originals := files{"run.log": "host=secret\n", "b.txt": "b", "kept-back.txt": "c"}.input()
	folder := files{"run.log": "host=*\n", "b.txt": "b", "MD5SUMS": hexDigest(digest.MD5, "host=secret\n") + "  run.log\n", "run.json": `{"log": "run.log", "log_sha256": "` + sum("host=secret\n") + `"}`}
	for want, opts := range map[string]core.SealOptions{"fail trusted": {Key: key}, "qualified trusted +redacted": {Key: key, Originals: &originals}} {
		bundle := sealed(t, folder, opts)
		if got := standing(verify(t, bundle.input(), trusting(public))); got != want || strings.Contains(bundle[core.SealRecord], ".txt") {
			t.Errorf("got %s, want %s; the record is %s", got, want, bundle[core.SealRecord])
		}
	}
}
