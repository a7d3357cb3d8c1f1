package web

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"github.com/assay-verify/assay/internal/testkit/signers"
	"github.com/assay-verify/assay/internal/testkit/sigstoretest"
)

// given lists what the page was given, a line each: the name, the role, and the place where one is shown.
func (p *tab) given() string {
	p.tb.Helper()
	return p.eval(`[...document.querySelectorAll("#given li")].map((li) =>
		[li.querySelector("code").innerText, li.dataset.role, li.querySelector("input")?.value ?? ""].join(" ").trim()).join("\n")`)
}

func (p *tab) wantGiven(lines ...string) {
	p.tb.Helper()
	if got, want := p.given(), strings.Join(lines, "\n"); got != want {
		p.tb.Errorf("the list is:\n%s\nwant:\n%s", got, want)
	}
}

// lacking takes some files out of a bundle, and gives the rest and each of them as a file of its own.
func lacking(tb testing.TB, files fstest.MapFS, names ...string) (rest fstest.MapFS, taken []string) {
	tb.Helper()
	for _, name := range names {
		taken = append(taken, asFile(tb, filepath.Base(name), files[name].Data))
		delete(files, name)
	}
	return files, taken
}

func sumOf(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	check(tb, err)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func TestAnArchiveIsComparedWithItsPastedLine(t *testing.T) {
	archive, page := asTarGz(t, listed(smallFiles(2, 10))), usePage(t)
	for sum, want := range map[string][2]string{sumOf(t, archive): {"pass", "matches"}, strings.Repeat("ab", 32): {"fail", "does not match"}} {
		page.pick("#files", archive)
		page.paste(sum + "  tool-1.0.tar.gz\n")
		page.wantVerdict(want[0])
		page.wantText("#headline", "The archive "+want[1], sum, sumOf(t, archive))
	}
}

func TestWhatWasCancelledIsNotReadAgain(t *testing.T) {
	large, page := asFile(t, "weights.bin", nil), usePage(t)
	check(t, os.Truncate(large, 4<<30))
	check(t, chromedp.Do(page.ctx, chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{large})))
	page.waitFor(`document.querySelector("#working")?.innerText.includes("GiB")`)
	page.click("#cancel")
	page.wantGiven("weights.bin unused")
	page.add("#folder", asFolder(t, os.DirFS("samples/honest")))
	wantCommandsReport(t, page, "samples/honest")
}

func TestAnAlteredFileThatIsAddedTwiceStillFails(t *testing.T) {
	rest, _ := lacking(t, listed(map[string]int{"a.bin": 5, "runs/b.bin": 6}), "runs/b.bin")
	altered, page := asFile(t, "b.bin", []byte("forged")), usePage(t)
	page.drop(asFolder(t, rest))
	for range 2 {
		page.dropMore(altered)
		page.wantVerdict("fail")
		page.wantGiven("evidence evidence", "b.bin addition runs/b.bin")
	}
}

func TestEachThingGoesWhereItIsMissed(t *testing.T) {
	whole := func() fstest.MapFS {
		return listed(map[string]int{"a.bin": 5, "one/run.log": 6, "two/run.log": 7, "deep/raw/x.bin": 8, "deep/raw/y.bin": 9})
	}
	complete, page := asFolder(t, whole()), usePage(t)

	rest, logs := lacking(t, whole(), "one/run.log", "two/run.log")
	page.drop(asFolder(t, rest))
	page.dropMore(logs[1])
	page.dropMore(logs[0])
	page.wantGiven("evidence evidence", "run.log addition two/run.log", "run.log addition one/run.log")
	wantCommandsReport(t, page, complete)
	page.drop(asZip(t, rest))
	page.dropMore(logs[1], logs[0])
	wantCommandsReport(t, page, complete)

	// The subfolder also has a file that was not missed.
	rest, _ = lacking(t, whole(), "deep/raw/y.bin")
	for _, evidence := range []string{asFolder(t, rest), asZip(t, rest)} {
		page.drop(evidence)
		page.add("#folder", filepath.Join(complete, "deep/raw"))
		page.wantGiven(filepath.Base(evidence)+" evidence", "raw addition deep/raw")
		page.wantText("#given .skipped", "Not checked", "x.bin")
		wantCommandsReport(t, page, complete)
	}

	inner := asTarGz(t, listed(smallFiles(1, 10)))
	outer := listed(smallFiles(1, 10))
	outer["SHA256SUMS"].Data = fmt.Appendf(outer["SHA256SUMS"].Data, "%s  traces/evidence.tar.gz\n", sumOf(t, inner))
	page.drop(asZip(t, outer))
	page.dropMore(inner)
	page.wantGiven("evidence.zip evidence", "evidence.tar.gz addition traces/evidence.tar.gz")
	page.wantVerdict("pass")
}

func TestAnArchiveIsVerifiedWhateverCameBefore(t *testing.T) {
	good, page := asZip(t, os.DirFS("samples/honest")), usePage(t)
	damaged := asFile(t, "cut.zip", []byte("PK\x03\x04 and no more"))
	for _, before := range []string{asFolder(t, os.DirFS("samples/altered")), damaged} {
		page.drop(before)
		page.dropMore(good)
		page.wantGiven(filepath.Base(before)+" unused", "evidence.zip evidence")
		wantCommandsReport(t, page, "samples/honest")
	}
}

func TestAChecksumGoesWithItsEvidence(t *testing.T) {
	download, other, page := asFile(t, "tool.iso", []byte("one")), asFile(t, "other.iso", []byte("two")), usePage(t)
	for _, next := range []string{other, asFolder(t, os.DirFS("samples/honest"))} {
		page.drop(download)
		page.paste(sumOf(t, download))
		page.wantVerdict("pass")
		page.dropMore(next)
		wantCommandsReport(t, page, next)
		page.answerTo(func() { page.click("#unused-checksum button") })
		page.wantVerdict("fail")
	}

	// One that comes first waits for it.
	page.startOver()
	page.eval(fmt.Sprintf(`(pasted.value = %q, document.querySelector("#add-pasted").click())`, sumOf(t, download)))
	page.waitFor(`document.querySelector("#waiting")`)
	page.dropMore(other)
	page.wantVerdict("fail")
}

// Each archive agrees with the list inside it, so only what comes from outside can show that it was altered.
func TestAnAlteredDownloadFailsInWhateverOrderThingsCome(t *testing.T) {
	good, bad := asTarGz(t, listed(smallFiles(1, 10))), asTarGz(t, listed(smallFiles(1, 11)))
	content, err := os.ReadFile(bad)
	check(t, err)
	sum, again := sumOf(t, good), asFile(t, "evidence (1).tar.gz", content)
	list := sum + "  evidence.tar.gz\n" + strings.Repeat("ab", 32) + "  other.exe\n"
	sums, signature := asFile(t, "SHA256SUMS", []byte(list)), asFile(t, "evidence.tar.gz.asc", []byte(signers.All()[0].Sign("good")))
	page := usePage(t)
	for _, steps := range [][]string{
		{sum, signature, bad}, {bad, sum, bad}, {sum, bad, again}, {bad, list}, {bad, asFile(t, "hashes.txt", []byte(list))}, {sums, again},
	} {
		page.startOver()
		for _, step := range steps {
			if filepath.IsAbs(step) {
				page.dropMore(step)
			} else {
				page.settle(func() {
					page.eval(fmt.Sprintf(`(pasted.value = %q, document.querySelector("#add-pasted").click())`, step))
				})
			}
		}
		page.wantVerdict("fail")
	}

	page.drop(bad)
	page.paste(sum)
	for _, role := range []string{"unused", "evidence"} {
		page.settle(func() {
			page.eval(`Object.assign(given.querySelector("select"), {value: "` + role + `"}).dispatchEvent(new Event("change"))`)
		})
	}
	page.wantVerdict("fail")
}

func TestFilesThatComeInQuickSuccessionGoWhereTheyAreMissed(t *testing.T) {
	rest, _ := lacking(t, listed(map[string]int{"a.bin": 5, "runs/b.bin": 6}), "runs/b.bin")
	page := usePage(t)
	page.eval(`folder.addEventListener("change", () => {
		for (const name of ["notes.txt", "b.bin"]) {
			const chosen = new DataTransfer();
			chosen.items.add(new File(["forged"], name));
			Object.assign(files, {files: chosen.files}).dispatchEvent(new Event("change"));
		}
	}, {once: true})`)
	page.add("#folder", asFolder(t, rest))
	page.wantGiven("evidence evidence", "notes.txt addition notes.txt", "b.bin addition runs/b.bin")
	page.wantVerdict("fail")
}

func TestASettingThatIsDroppedByItselfIsOffered(t *testing.T) {
	signed, _ := filepath.Abs("samples/signed")
	policy, root := asFile(t, "rules.json", []byte(`{"allow": ["absent"]}`)), asFile(t, "root.json", sigstoretest.New(t).Root)
	page := usePage(t)
	page.drop(signed)
	flags := []string{signed}
	for _, s := range [][3]string{{"key", "--key", signed + ".pub"}, {"policy", "--policy", policy}, {"root", "--trusted-root", root}} {
		page.dropMore(s[2])
		wantCommandsReport(t, page, flags...)
		page.answerTo(func() { page.click("[data-use-as=" + s[0] + "]") })
		flags = append(flags, s[1], s[2])
		wantCommandsReport(t, page, flags...)
	}

	key, err := fs.ReadFile(os.DirFS("samples"), "signed.pub")
	check(t, err)
	inside := fstest.MapFS{"assay.pub": {Data: key}}
	for _, evidence := range []string{asFolder(t, inside), asZip(t, inside)} {
		if page.drop(evidence); page.text("[data-use-as]") != "" {
			t.Errorf("a key inside %s is offered", filepath.Base(evidence))
		}
	}
}

func TestTwoKeysOfOneNameAreBothTrusted(t *testing.T) {
	signed, _ := filepath.Abs("samples/signed")
	key, err := os.ReadFile(signed + ".pub")
	check(t, err)
	author, other := asFile(t, "assay.pub", key), asFile(t, "assay.pub", []byte(signers.All()[0].Key))
	page := usePage(t)
	page.drop(signed)
	page.add("#key", author)
	page.add("#key", other)
	page.add("#key", author)
	page.wantGiven("signed evidence", "assay.pub key", "assay.pub key")
	page.wantText("#given", "key sha256:", "OpenPGP key ")
	page.wantText("#command", "assay verify signed --policy assay-policy.json")
	wantCommandsReport(t, page, signed, "--key", author, "--key", other)
}

func TestASignatureStandsBesideItsArchive(t *testing.T) {
	archive, signer, page := asTarGz(t, listed(smallFiles(1, 10))), signers.All()[0], usePage(t)
	content, err := os.ReadFile(archive)
	check(t, err)
	signature := asFile(t, "evidence.tar.gz.asc", []byte(signer.Sign(string(content))))
	for _, order := range [][]string{{archive, signature}, {signature, archive}} {
		page.drop(order[0])
		page.dropMore(order[1])
		page.add("#key", asFile(t, "key.gpg", []byte(signer.Key)))
		page.wantVerdict("pass")
	}
}

func TestAcceptingGivesAPolicyAndACommandThatAgreeWithThePage(t *testing.T) {
	files, _ := lacking(t, listed(map[string]int{"a.bin": 5, "gone [1].bin": 6}), "gone [1].bin")
	for _, name := range []string{"a,b.txt", "logs/a,b.txt", "logs/c.md"} {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	folder, page := asFolder(t, files), usePage(t)
	accept := func(selector string) { page.answerTo(func() { page.click(selector) }) }
	page.drop(folder)
	accept("[data-group=absent] [data-accept=one]")
	page.answerTo(func() {
		page.eval(`[...document.querySelectorAll("[data-group=uncovered] li")].find((li) => li.innerText.startsWith("a,b")).querySelector("[data-accept]").click()`)
	})
	page.wantText("#attention", "2 files are not covered", "logs/a,b.txt")
	page.eval(`document.querySelector(".decide input").value = "*.pdf"`)
	page.click(".decide form button")
	page.waitFor(`document.querySelector(".decide input").validationMessage.includes("matches no file")`)
	page.eval(`Object.assign(document.querySelector(".decide input"), {value: "*.md"}).dispatchEvent(new Event("input"))`)
	accept(".decide form button")
	page.wantText("#attention", "1 file is not covered")
	page.wantText("#given [data-role=allowance]", "has a checksum but is missing” (absent)")
	accept("[data-group=uncovered] [data-accept=all]")
	page.wantVerdict("pass")

	report := page.download("json")
	check(t, buildCommand())
	shell := exec.Command("sh", "-c", scratch+"/"+page.text("#command")+" --format json")
	shell.Dir = filepath.Dir(folder)
	if got, _ := shell.CombinedOutput(); string(got) != report {
		t.Errorf("%s gives another report:\n%s", page.text("#command"), got)
	}
	wantCommandsReport(t, page, folder, "--policy", asFile(t, "policy.json", []byte(page.download("policy"))))
}
