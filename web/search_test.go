package web

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func (p *tab) searchFor(text string) {
	p.tb.Helper()
	p.eval(fmt.Sprintf(`(search.focus(), search.value = %q, search.dispatchEvent(new Event("input")))`, text))
}

// openFound opens the one file that a search has found.
func (p *tab) openFound() {
	p.tb.Helper()
	p.press("Enter", 13)
	p.waitFor(`document.querySelector("#source[open] .about .mark")`)
}

func TestTheSearchFindsANameHoweverItIsWritten(t *testing.T) {
	const composed, decomposed = "r\u00e9sum\u00e9.txt", "cafe\u0301.txt"
	files := listed(map[string]int{composed: 1, decomposed: 1, "logs/at 12:30": 1, "weights/gone.bin": 1})
	delete(files, "weights/gone.bin")
	files["logs/run.log"] = &fstest.MapFile{Data: []byte(strings.Repeat("before\n", 29) + "the thirtieth\nafter\n")}
	page := usePage(t)
	page.drop(asFolder(t, files))
	for typed, want := range map[string]string{
		"./logs/run.log": "run.log", `.\logs\RUN.log`: "run.log", "/home/me/evidence/logs/run.log": "run.log", "run.log:30:7": "run.log",
		"12:30": "at 12:30", "re\u0301sume\u0301": composed, "resume": composed, "CAF\u00c9": decomposed, "cafe.txt": decomposed,
	} {
		page.searchFor(typed)
		page.wantText(".files", want, "1 of 5 files")
	}
	page.searchFor("./weights/gone")
	page.wantText(".files", "weights/gone.bin has a checksum but is missing", "0 of 5 files")

	page.searchFor("run.log:30")
	page.openFound()
	page.wantText("#source .sought", "the thirtieth")
}
