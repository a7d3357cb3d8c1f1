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

// corpus reads a folder of the real evidence that may stand beside the repository.
func corpus(t testing.TB, folder string) files {
	t.Helper()
	skipIfShort(t)
	root := filepath.Join("..", "..", "shared", "corpus", folder)
	if _, err := os.Stat(root); err != nil {
		t.Skipf("the corpus of real evidence is not beside the repository: %v", err)
	}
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

func TestRealClaimsAgreeWithTheTruthTables(t *testing.T) {
	accepted := map[string][]string{"match": {"match", "explained/renamed"}, "explained": {"explained"}, "changed": {"changed", "explained"}}
	for _, root := range []string{".", "wild"} {
		statuses := map[string]map[string]string{} // by folder, then by source and digest
		alarms := map[string]bool{}
		for _, row := range strings.Split(strings.TrimSpace(corpus(t, root)["truth.tsv"]), "\n")[1:] {
			cells := strings.Split(strings.TrimSpace(row), "\t")
			folder, key, truth := cells[0], cells[1]+" "+cells[2], cells[4]
			if statuses[folder] == nil {
				statuses[folder] = map[string]string{}
				for _, c := range verify(t, corpus(t, filepath.Join(root, folder)).input(), core.Options{}).Claims {
					statuses[folder][c.Source+" "+c.Digest] += " " + string(c.Status) + "/" + string(c.Cause)
				}
			}
			got, found := statuses[folder][key], accepted[truth] == nil
			for _, status := range accepted[truth] {
				found = found || strings.Contains(got, status)
			}
			if !found {
				t.Errorf("%s/%s is %s, got%s", folder, key, truth, got)
			}
			if isAlarm, seen := alarms[folder+"/"+key]; isAlarm || !seen {
				alarms[folder+"/"+key] = strings.Contains(got, "changed") && truth != "changed" && truth != "unsure"
			}
		}
		for claim, isAlarm := range alarms {
			if isAlarm {
				t.Errorf("a false alarm on %s", claim)
			}
		}
	}
}

// skipIfShort keeps a test with much input out of the run under the race detector, which makes it ten times as slow.
func skipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test is too large for a short run")
	}
}
