package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay-verify/assay/internal/testkit/signers"
)

func textFiles(files map[string]string) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

func checksumLine(name, text string) string {
	return fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(text)), name)
}

// openFromTree opens the first file whose path has the name in it.
func (p *tab) openFromTree(name string) {
	p.tb.Helper()
	p.eval(fmt.Sprintf(`(search.value = %q, search.dispatchEvent(new Event("input")))`, name))
	p.openSource("[role=treeitem]:not([aria-expanded])")
}

func (p *tab) closeSource() {
	p.tb.Helper()
	p.click("#source header .button")
	p.waitFor(`!source.open && !history.state`)
}

func TestAnOpenFileNamesItsSignerAndWhetherThatIsTrusted(t *testing.T) {
	page, signer := usePage(t), signers.All()[0]
	wantOf := func(name string, parts ...string) {
		t.Helper()
		page.openFromTree(name)
		page.wantText("#source .about", parts...)
		page.closeSource()
	}
	page.trySample("signed")
	wantOf("c8.json", "A signature that you trust", "Signed by key sha256:", "whom you trust", "envelope.json → SHA256SUMS → this file")

	list := checksumLine("data.txt", "measured\n")
	folder := asFolder(t, textFiles(map[string]string{"data.txt": "measured\n", "SHA256SUMS": list, "SHA256SUMS" + signer.Ending: signer.Sign(list)}))
	page.pick("#folder", folder)
	page.add("#key", asFile(t, "author.pub", []byte(signer.Key)))
	wantOf("data.txt", "whom you trust", "SHA256SUMS"+signer.Ending+" → SHA256SUMS → this file")

	for content, want := range map[string]string{"measured\n": "whom you trust", "edited\n": "A signature is invalid"} {
		page.drop(asFolder(t, textFiles(map[string]string{"data.txt": content, "data.txt" + signer.Ending: signer.Sign("measured\n")})))
		page.add("#key", asFile(t, "author.pub", []byte(signer.Key)))
		wantOf("data.txt", want, "data.txt"+signer.Ending+" → this file")
	}

	page.drop(asFolder(t, os.DirFS("samples/signed")))
	wantOf("c8.json", "Signed by key sha256:", "whom you have not said that you trust", "envelope.json → SHA256SUMS → this file")

	page.drop(asFolder(t, textFiles(map[string]string{"data.txt": "measured\n", "SHA256SUMS": list})))
	wantOf("data.txt", "No signature vouches for it")
	page.paste(fmt.Sprintf("%x", sha256.Sum256([]byte(list))))
	wantOf("data.txt", "The checksum that you gave shows", "is that of SHA256SUMS", "SHA256SUMS → this file")
}

func TestTheFailingClaimOnAFileComesFirstAndAllCanBeReached(t *testing.T) {
	files := map[string]string{"data.txt": "now\n", "z.sha256": checksumLine("data.txt", "then\n")}
	for i := range 6 {
		files[fmt.Sprintf("list%d.sha256", i)] = checksumLine("data.txt", "now\n")
	}
	page := usePage(t)
	page.drop(asFolder(t, textFiles(files)))
	page.openFromTree("data.txt")
	page.wantText("#source .claims li", "z.sha256:1", "has changed since")
	page.click("#source .claims .more")
	if got := page.eval(`document.querySelectorAll("#source .claims li").length`); got != "7" {
		t.Errorf("%s claims are shown, of 7", got)
	}
}

func TestAFindingOpensItsDataAtTheValueInMinifiedJSON(t *testing.T) {
	files := sampleFiles(t, "miscopied")
	files["results/hnsw.json"].Data = []byte(`{"note":"` + strings.Repeat("é ", 3000) + `","index":"hnsw","recall":0.947,"queries_per_second":3407.2}`)
	page := usePage(t)
	page.drop(asFolder(t, files))
	page.wantText("[data-group=table-figure] .to-data", "results/hnsw.json:1")
	page.openSource("[data-group=table-figure] .to-data")
	page.wantText("#source .sought", `"index":"hnsw","recall":0.947,"queries_per_second"`, "README.md:11", "97.4%")
	if got := page.text("#source .sought mark"); got != "0.947" {
		t.Errorf("%q is highlighted", got)
	}
}

func TestAnEditedRedactedFileIsComparedWithItsPublicDigest(t *testing.T) {
	files := sampleFiles(t, "redacted")
	log := files["run.log"]
	published := sha256.Sum256(log.Data)
	log.Data = bytes.Replace(log.Data, []byte("1"), []byte("2"), 1)
	now := sha256.Sum256(log.Data)
	page := usePage(t)
	page.drop(asFolder(t, files))
	page.wantVerdict("fail")
	page.openFromTree("run.log")
	page.wantText("#source .claims", "since it was sanitized", fmt.Sprintf("public copy the checksum %x…, and it now has %x…", published[:6], now[:6]))
	if got := page.eval(`document.body.textContent`); strings.Contains(got, "bytes then") {
		t.Errorf("the page tells of a change in size:\n%s", got)
	}
}

func TestBackClosesAFileAndKeepsTheReport(t *testing.T) {
	page := usePage(t)
	page.trySample("altered")
	page.eval(`history.replaceState(null, "", "#kept")`)
	start := page.eval(`navigation.currentEntry.index`)
	const atStart = `!source.open && location.hash === "#kept" && navigation.currentEntry.index === `

	page.openFromTree("c32.json")
	page.openSource("#source .claims .link") // whatever is opened next shares the entry
	page.eval(`history.back()`)
	page.waitFor(atStart + start)
	page.wantVerdict("fail")

	page.eval(`history.forward()`)
	page.waitFor(`document.querySelector("#source[open] .lines")`)
	page.closeSource()
	page.waitFor(atStart + start)

	// A file that is opened while the browser is still going back gets an entry of its own.
	page.openSource("[data-group=changed] .link")
	page.eval(`await new Promise((done) => {
		addEventListener("popstate", done, {once: true});
		source.addEventListener("close", () => document.querySelector("[data-group=changed] .link").click(), {once: true});
		source.close();
	})`)
	page.waitFor(`source.open && navigation.currentEntry.index === 1 + ` + start)
	page.press("Escape", 27)
	page.waitFor(atStart + start)
	page.wantVerdict("fail")
}

// sampleFiles gives a sample's files, for a test to edit.
func sampleFiles(t *testing.T, name string) fstest.MapFS {
	t.Helper()
	files, root := fstest.MapFS{}, filepath.Join("samples", name)
	check(t, filepath.WalkDir(root, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		files[filepath.ToSlash(path[len(root)+1:])] = &fstest.MapFile{Data: data}
		return err
	}))
	return files
}
