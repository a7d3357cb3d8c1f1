package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay-verify/assay/internal/testkit/study"
)

const mib = 1 << 20

// wantCommandsReport compares the page's download with the command's report on the same paths.
func wantCommandsReport(t *testing.T, page *tab, paths ...string) string {
	t.Helper()
	got, want := page.download("json"), commandReport(t, paths...)
	if got != want {
		t.Errorf("for %q the page's report differs from the command's.\npage:\n%.3000s\ncommand:\n%.3000s", paths, got, want)
	}
	return got
}

func TestFolderZipAndTarGzGiveTheCommandsReport(t *testing.T) {
	// Each size takes another way through the page, and 250 entries are more than one page of a dropped folder.
	sizes := smallFiles(250, 700)
	sizes["empty"], sizes["größe ü.bin"], sizes["trace.bin"], sizes["weights.bin"] = 0, 40_000, 5*mib+1, 33*mib
	files := listed(sizes)
	for _, name := range []string{"record.json", "run.log", "sanitization-receipts.json"} {
		data, err := os.ReadFile(filepath.Join("samples/redacted", name))
		check(t, err)
		files["incident/"+name] = &fstest.MapFile{Data: data}
	}
	folder := asFolder(t, files)
	page := usePage(t)

	page.pick("#folder", folder)
	page.wantVerdict("qualified")
	report := wantCommandsReport(t, page, folder)
	for _, path := range []string{folder, asZip(t, files), asTarGz(t, files)} {
		page.drop(path)
		if wantCommandsReport(t, page, path) != report {
			t.Errorf("dropping %s gives another report than picking the folder", filepath.Base(path))
		}
	}
}

func TestFiguresAreTracedAsByTheCommand(t *testing.T) {
	folder, page := asFolder(t, study.Files()), usePage(t)
	page.drop(folder)
	report := wantCommandsReport(t, page, folder)
	for _, check := range study.Differing {
		if !strings.Contains(report, `"check": "`+check+`"`) {
			t.Errorf("%s found nothing, so this test shows less than it should", check)
		}
	}
	page.wantText("#headline", "reported numbers")
	if first := page.eval(`document.querySelector("details.group").dataset.group`); !strings.Contains(first, "table-figure") {
		t.Errorf("the page leads with %s", first)
	}
	page.trySample("honest")
	page.wantText("#figures", "traced")
}

func TestLooseFilesGetTheCommandsPaths(t *testing.T) {
	folder := asFolder(t, os.DirFS("samples/honest"))
	list, results := filepath.Join(folder, "SHA256SUMS"), filepath.Join(folder, "results")
	empty := filepath.Join(folder, "empty")
	check(t, os.Mkdir(empty, 0o700))
	page := usePage(t)

	page.pick("#files", list, filepath.Join(folder, "run.log"))
	wantCommandsReport(t, page, list, filepath.Join(folder, "run.log"))
	for _, paths := range [][]string{{list, results}, {empty, results}} {
		page.drop(paths...)
		wantCommandsReport(t, page, paths...)
	}
}

func TestAnArchiveAloneInAFolderIsAFile(t *testing.T) {
	folder := filepath.Dir(asZip(t, os.DirFS("samples/honest")))
	page := usePage(t)
	page.drop(folder)
	page.wantVerdict("unproven")
	wantCommandsReport(t, page, folder)
}

func TestMoreSmallFilesThanAreHeldAtOnce(t *testing.T) {
	// The first file's line endings are looked into after its batch has been let go.
	files := listed(smallFiles(140, mib))
	files["a.log"] = &fstest.MapFile{Data: []byte("a\r\n")}
	files["a.log.sha256"] = &fstest.MapFile{Data: []byte("87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7  a.log\n")}
	folder := asFolder(t, files)
	page := usePage(t)
	page.pick("#folder", folder)
	if report := wantCommandsReport(t, page, folder); !strings.Contains(report, `"cause": "line-endings"`) {
		t.Error("the line endings of a.log were not explained")
	}
}

func TestThePageWorksWithoutWebCrypto(t *testing.T) {
	files := listed(map[string]int{"empty": 0, "small.bin": 100, "large.bin": 5 * mib})
	page := openURL(t, strings.Replace(servePage(t), "127.0.0.1", insecureHost, 1))
	if page.eval("crypto.subtle") != "undefined" {
		t.Fatal("the context is secure, so this test shows nothing")
	}
	for _, path := range []string{asFolder(t, files), asZip(t, files)} {
		page.drop(path)
		page.wantVerdict("pass")
	}
}
