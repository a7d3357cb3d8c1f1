package core_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

// corpusPath returns a path in the real evidence that may stand beside the repository. It skips the test where
// there is no such evidence, but not where only this path is missing.
func corpusPath(t testing.TB, name string) string {
	t.Helper()
	skipIfShort(t)
	root := filepath.Join("..", "..", "shared", "corpus")
	if _, err := os.Stat(root); err != nil {
		t.Skipf("the corpus of real evidence is not beside the repository: %v", err)
	}
	return filepath.Join(root, name)
}

// corpus reads a folder of the real evidence.
func corpus(t testing.TB, folder string) files {
	t.Helper()
	root := corpusPath(t, folder)
	bundle := files{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(root, path))
		bundle[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return bundle
}

func TestRealIncident(t *testing.T) {
	r := verify(t, corpus(t, "incident").input(), core.Options{})
	counts := map[report.Status]int{}
	for _, c := range r.Claims {
		if c.Source == "crash-175k-correlation.json" {
			counts[c.Status]++
		}
	}
	if r.Verdict != core.Qualified || len(counts) != 2 || counts[report.Redacted] != 3 || counts[report.Absent] != 1 {
		t.Errorf("got %s with %v", r.Verdict, counts)
	}
	const log = "crash-175k-overlap-kernel.log"
	for name, alter := range map[string]func(files){
		"log edited":       func(b files) { b[log] = strings.Replace(b[log], "GPC6", "GPC5", 1) },
		"log added to":     func(b files) { b[log] += "all is well\n" },
		"receipts removed": func(b files) { delete(b, "sanitization-receipts.json") },
	} {
		bundle := corpus(t, "incident")
		alter(bundle)
		if got := verify(t, bundle.input(), core.Options{}).Verdict; got != core.Fail {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestRealArchiveReadsAsOneScreen(t *testing.T) {
	var text bytes.Buffer
	if err := core.Write(&text, "text", verify(t, corpus(t, "anvil").input(), core.Options{}), core.Style{}); err != nil {
		t.Fatal(err)
	}
	if lines := strings.Count(text.String(), "\n"); lines > 55 {
		t.Errorf("%d lines:\n%s", lines, &text)
	}
}

// skipIfShort keeps a test with much input out of the run under the race detector, which makes it ten times as slow.
func skipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test is too large for a short run")
	}
}
