package web

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay-verify/assay/internal/testkit/signers"
)

// signedDownload gives the paths of a file and its detached signature, and that of the key.
func signedDownload(t *testing.T) (files []string, key string) {
	t.Helper()
	const content = "a release\n"
	all := signers.All()
	signer := all[slices.IndexFunc(all, func(s signers.Signer) bool { return s.Name == "minisign" })]
	file := asFile(t, "release.bin", []byte(content))
	check(t, os.WriteFile(file+signer.Ending, []byte(signer.Sign(content)), 0o600))
	return []string{file, file + signer.Ending}, asFile(t, "author.pub", []byte(signer.Key))
}

func TestThePageNamesItsControlsAndTheSavedReportTheFlags(t *testing.T) {
	files := listed(map[string]int{"--key": 1, "gone.bin": 1})
	delete(files, "gone.bin")
	files["--key"].Data[0]++
	files["notes.txt"] = &fstest.MapFile{Data: []byte("give it with --key\n")}
	folder := asFolder(t, files)
	page := usePage(t)
	page.drop(folder)
	page.wantText("[data-group=changed]", "--key has changed")
	page.wantText("[data-group=absent]", "has a checksum but is missing", "only some of a list's files, choose “Accept for all files”")
	page.wantText("#verdict", "2 checksums found")
	page.openSource("[data-group=uncovered] .link")
	page.wantText("#source", "give it with --key")
	page.closeSource()

	page.add("#policy", asFile(t, "policy.json", []byte(`{"limits": {"files": 1}}`)))
	page.wantError("limits.files in a policy")

	signed, _ := signedDownload(t)
	page.pick("#files", signed...)
	page.wantText("#attention", "choose it with “Trust a public key”")
	if said := page.text("#verdict") + page.text("#attention") + page.text("#map"); strings.Contains(said, "--") {
		t.Errorf("the page names a flag:\n%s", said)
	}
	if !strings.Contains(wantCommandsReport(t, page, signed...), "give it with --key") {
		t.Error("the saved report lacks the command's words")
	}
}
