package web

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
)

func (p *tab) compareWith(picker, path string) {
	p.tb.Helper()
	p.eval(`comparison.replaceChildren()`)
	check(p.tb, chromedp.Do(p.ctx, chromedp.SetUploadFiles(chromedp.CSS(picker), []string{path})))
	p.waitFor(`document.querySelector("#comparison .outcome")`)
}

// commandDifference gives what `assay diff --all` prints.
func commandDifference(t *testing.T, old, now string) string {
	t.Helper()
	check(t, buildCommand())
	printed, err := exec.Command(filepath.Join(scratch, "assay"), "diff", "--all", old, now).Output()
	if len(printed) == 0 {
		t.Fatalf("assay diff finds no difference: %v", err)
	}
	return string(printed)
}

func TestTheComparisonIsTheCommands(t *testing.T) {
	old, now := asFolder(t, os.DirFS("samples/honest")), asFolder(t, os.DirFS("samples/altered"))
	saved := asFile(t, "report.json", []byte(commandReport(t, old)))
	page := usePage(t)
	page.pick("#folder", now)
	for _, c := range [][2]string{{"#earlier-folder", old}, {"#earlier-files", asZip(t, os.DirFS(old))}, {"#earlier-files", saved}} {
		page.compareWith(c[0], c[1])
		printed := commandDifference(t, c[1], now)
		var want []string
		for line := range strings.Lines(printed) {
			if change, ok := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "  "); ok {
				want = append(want, change)
			}
		}
		if got := page.eval(`[...comparison.querySelectorAll("li code")].map((code) => code.textContent).join("\n")`); len(want) == 0 || got != strings.Join(want, "\n") {
			t.Errorf("the page says:\n%s\nthe command:\n%s", page.text("#comparison"), printed)
		}
	}
	wantCommandsReport(t, page, now)
}

func TestTwoSingleFilesAreComparedByTheirFiguresAndSavedInFull(t *testing.T) {
	figures := func(first int) []byte {
		var fields []string
		for i := range 1100 { // more than the page lists
			fields = append(fields, fmt.Sprintf(`"rate%d": %d`, i, first+i))
		}
		return []byte("{" + strings.Join(fields, ",") + "}")
	}
	old, now := asFile(t, "monday.json", figures(100)), asFile(t, "tuesday.json", figures(110))
	page := usePage(t)
	page.pick("#files", now)
	page.compareWith("#earlier-files", old)
	page.wantText("#comparison", "rate0: 100 → 110 (+10.0%)")
	name, saved := page.save("comparison")
	if name != "tuesday.json-assay-comparison.txt" || !strings.HasSuffix(saved, commandDifference(t, old, now)) || !strings.Contains(saved, "rate1099") {
		t.Errorf("%s was saved:\n%.500s", name, saved)
	}
	wantCommandsReport(t, page, now)
}

func TestAnEarlierVersionExplainsWhatNoLongerHolds(t *testing.T) {
	page := usePage(t)
	page.trySample("altered")
	page.compareWith("#earlier-folder", asFolder(t, os.DirFS("samples/honest")))
	page.wantText("#comparison", "states the checksum of the earlier version of results/c32.json (")

	figures := func(rate string) fstest.MapFS {
		return fstest.MapFS{
			"README.md":    {Data: []byte("In [the results](results.json), throughput is 1234.5 tokens/s and latency is 87.25 ms.\n")},
			"results.json": {Data: []byte(`{"throughput": ` + rate + `, "latency_ms": 87.25}`)},
		}
	}
	page.pick("#folder", asFolder(t, figures("1301.2")))
	page.compareWith("#earlier-files", asZip(t, figures("1234.5")))
	page.wantText("#comparison", "README.md:1 says 1234.5", "agrees with the earlier version of results.json")
}
