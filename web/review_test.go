package web

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	cdp "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func (p *tab) openSource(selector string) {
	p.tb.Helper()
	p.click(selector)
	p.waitFor(`document.querySelector("#source[open] .about .mark")`)
}

// press sends a key as a keyboard does.
func (p *tab) press(key string, code int64) {
	p.tb.Helper()
	for _, step := range []cdp.DispatchKeyEventType{"keyDown", "keyUp"} {
		event := cdp.DispatchKeyEventParams{Type: step, Key: key, Code: key, WindowsVirtualKeyCode: code}
		if key == "Enter" && step == "keyDown" {
			event.Text = "\r"
		}
		_, err := chromedp.Call(p.ctx, cdp.DispatchKeyEvent, event)
		check(p.tb, err)
	}
}

// measured has a document for each picture.
var measured = fstest.MapFS{
	"sampling.json": {Data: []byte(`{"schema": "anvil-serving.context-hardware-sampling/v1", "reserve_policy_mib_per_gpu": 2000, "interval_ms": 500,
		"segments": [{"segment": 1, "target_tokens": 8192, "first_sample": "2026-03-02T09:00:00Z", "last_sample": "2026-03-02T09:00:02Z", "samples": 3,
		"gpus": [{"role": "a", "min_free_mib": 1500, "reserve_pass": false}, {"role": "b", "min_free_mib": 3000, "reserve_pass": true}]}]}`)},
	"results.json": {Data: []byte(`{"metadata": {"concurrency_levels": [1, 8]}, "summary_table": {"0": {"1": 50.4}, "16384": {"8": 1250.7}}, "results": [
		{"context_tokens": 0, "concurrency": 1, "aggregate_tps": 50.4}, {"context_tokens": 16384, "concurrency": 8, "aggregate_tps": 1250.7}]}`)},
}

func TestAFindingOpensItsSourceAtTheLine(t *testing.T) {
	page := usePage(t)
	page.trySample("altered")
	page.wantText("[data-group=changed]", "has changed since", "Ask the author")
	page.openSource("[data-group=changed] .link")
	page.wantText("#source .sought", "README.md", "has changed since")
	page.press("Escape", 27)
	page.waitFor(`!source.open && document.activeElement.matches("[data-group=changed] .link")`)
}

func TestThePictures(t *testing.T) {
	page := usePage(t)
	page.trySample("signed")
	page.wantText("#summaries", "example-7b", "666 tokens/s")
	page.wantText("#map .voucher:has(> [data-kind=signature]) .voucher .voucher", "SHA256SUMS", "6 files are unchanged")
	page.trySample("redacted")
	page.wantText("#map [data-kind=receipt]", "sanitization-receipts.json")

	page.drop(asFolder(t, measured))
	page.wantText(".matrix", "16k", "1,250.7")
	page.wantText(".bars", "reserve of 2,000", "1,500, 500 short", "3,000, enough")
	if widths := page.eval(`[...document.querySelectorAll(".track span")].map((bar) => bar.offsetWidth).reduce((a, b) => (b / a).toFixed(1))`); widths != "2.0" {
		t.Errorf("the bar for twice the memory is %s times as long", widths)
	}
}

func TestTheReportCanBeTakenAwayAsTheCommandWritesIt(t *testing.T) {
	page := openPage(t)
	page.trySample("altered")
	if page.download("html") != commandReport(t, "samples/altered", "--format", "html") {
		t.Error("the HTML differs from the command's")
	}
	page.eval(`navigator.clipboard.write = async ([item]) => { window.copied = await (await item.getType("text/plain")).text() }`)
	page.click("#copy-markdown")
	page.waitFor(`window.copied`)
	if got, want := page.eval("copied"), commandReport(t, "samples/altered", "--format", "markdown"); got != want {
		t.Errorf("copied:\n%s\nthe command prints:\n%s", got, want)
	}
}

func TestTheTreeByKeyboardSearchAndFilter(t *testing.T) {
	page := usePage(t)
	page.drop(asFolder(t, os.DirFS("samples/altered")))
	page.click("[data-filter=changed]")
	page.wantText(".files", "2 of 7 files")
	page.eval(`document.querySelector(".tree").focus()`)
	page.press("ArrowDown", 40)
	page.press("ArrowLeft", 37)
	if rows := page.eval(`document.querySelectorAll("[role=treeitem]").length`); rows != "2" {
		t.Errorf("the closed folder leaves %s rows", rows)
	}
	page.press("ArrowRight", 39)
	page.press("ArrowDown", 40)
	page.press("Enter", 13)
	page.waitFor(`document.querySelector("#source .lines")`)
	page.wantText("#source", "results/c32.json", "has changed since it was hashed", "tokens_per_second")
}

func TestATreeOf100000FilesMakesOnlyTheRowsInView(t *testing.T) {
	page := openPage(t)
	// The view is given what the core would answer: 100,000 real files take a browser minutes to hand over.
	page.eval(`stage.append((await import("./ui/files.js")).filesView({
		review: {coverage: [{status: "covered", label: "fine", files: 100000}]},
		files: {shares: "0".repeat(100000), paths: Array.from({length: 100000}, (_, i) => "runs/" + (100000 + i)).join("\0")},
	}, () => {}))`)
	page.click("[role=treeitem]")
	page.press("End", 35)
	page.wantText(".tree", "199999")
	if rows, _ := strconv.Atoi(page.eval(`document.querySelectorAll("[role=treeitem]").length`)); rows > 40 {
		t.Errorf("%d rows were made", rows)
	}
	page.eval(`(search.value = "12345", search.dispatchEvent(new Event("input")))`)
	page.wantText(".files", "11 of 100,000 files", "112345")
}

func TestAChartShowsBothReadingsOfOneLabel(t *testing.T) {
	twice := func(name, old, now string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(strings.Replace(string(measured[name].Data), old, now, 1))}
	}
	page := usePage(t)
	page.drop(asFolder(t, fstest.MapFS{
		"sampling.json": twice("sampling.json", `"role": "b"`, `"role": "a"`),
		"results.json":  twice("results.json", `"results": [`, `"results": [{"context_tokens": 16384, "concurrency": 8, "aggregate_tps": 311.5},`),
	}))
	page.wantText(".bars", "1,500, 500 short", "3,000, enough", "a (2)")
	page.wantText(".matrix", "1,250.7", "311.5", "earlier run")
}
