package web

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
)

// waitForValue waits until the data beside the write-up is open at a value.
func (p *tab) waitForValue(value string) {
	p.tb.Helper()
	p.waitFor(fmt.Sprintf(`document.querySelector("#figure-data .sought mark")?.textContent === %q`, value))
}

func TestAFigureOpensItsDataBesideTheWriteUp(t *testing.T) {
	page := usePage(t)
	check(t, chromedp.Do(page.ctx, chromedp.EmulateViewport(1280, 800)))
	page.wantText(".pitch", "checksum", "numbers")
	page.trySample("write-up")
	wantCommandsReport(t, page, "samples/write-up")
	page.waitForValue("79.64")
	page.wantText("#verdict + #write-up", "3 ≠: the data has a different value (differs)", "13: it agrees with the data (traced)", "1: it could not be compared (untraced)", "Difference 1 of 3")
	page.wantText("#figure-data", "says 97.6", "but", "results/int8.json:6")

	page.click("#next-difference")
	page.waitForValue("first_token_ms")
	page.wantText("#figure-data", "the mean of first_token_ms over 8 rows")
	page.click("#write-up-text td [data-figure=traced]")
	page.waitForValue("0.7142")
	page.click("#write-up-text [data-figure=untraced]")
	page.wantText("#figure-data", "says 950", "may well be right")

	const place = `((text, data) => data.left >= text.right - 1 ? "beside" : data.top >= text.bottom - 1 ? "below" : "over")(
		...["write-up-text", "figure-data"].map((id) => document.getElementById(id).getBoundingClientRect()))`
	for width, want := range map[int64]string{1280: "beside", 390: "below"} {
		check(t, chromedp.Do(page.ctx, chromedp.EmulateViewport(width, 800)))
		if got := page.eval(place); got != want {
			t.Errorf("at %d pixels the data is %s the text", width, got)
		}
	}
}

func TestTheDifferencesAreSteppedThroughAcrossWriteUps(t *testing.T) {
	const markup = "`<img src=x onerror=alert(1)>` <script>alert(2)</script> [link](javascript:alert(3)) ![picture](http://127.0.0.1:1/a.png)\n"
	files := sampleFiles(t, "write-up")
	files["README.md"].Data = append(files["README.md"].Data, "\n"+markup...)
	for name, file := range sampleFiles(t, "miscopied") {
		files["search/"+name] = file
	}
	files["SHA256SUMS"] = &fstest.MapFile{}
	page := usePage(t)
	page.drop(asFolder(t, files))
	page.waitForValue("79.64")
	page.wantText("#write-up-text", "<img src=x onerror=alert(1)>")
	if page.eval(`document.querySelector("#write-up-text :is(img, script, a)")`) != "null" {
		t.Error("the write-up's markup became an element")
	}
	wantAt := func(position int, figure string) {
		t.Helper()
		page.waitFor(fmt.Sprintf(`document.querySelector("#difference-position").textContent === "Difference %d of 4"`, position))
		page.wantText("#write-up-text [aria-current]", figure)
	}
	for i, figure := range []string{"123.7", "68.6%", "97.4%", "97.6"} {
		page.press("n", 78)
		wantAt((i+1)%4+1, figure)
	}
	page.press("p", 80)
	wantAt(4, "97.4%")
	page.wantText("#figure-data", "search/results/hnsw.json")
	page.press("ArrowRight", 39)
	page.wantText("#write-up-text :focus", "3,407", "traced")
	page.click("#previous-difference")
	wantAt(4, "97.4%")
	page.click("#next-difference")
	wantAt(1, "97.6")
	page.click("[data-group=table-figure] li:last-child .to-figure")
	wantAt(4, "97.4%")
}

func TestNextBringsTheDifferenceIntoViewOnAPhone(t *testing.T) {
	page := usePage(t)
	check(t, chromedp.Do(page.ctx, chromedp.EmulateViewport(phoneWidth, 800)))
	page.trySample("write-up")
	page.waitForValue("79.64")
	page.eval(`(next => { next.scrollIntoView({ block: "end", behavior: "instant" }); next.click() })(document.querySelector("#next-difference"))`)
	page.waitForValue("first_token_ms")
	page.waitFor(`["#next-difference", "#write-up-text [aria-current]"].map((each) => document.querySelector(each).getBoundingClientRect())
		.every(({ top, bottom, left, right }) => top >= 0 && bottom <= innerHeight && left >= 0 && right <= innerWidth)`)
}

func TestAWideTableStacksItsDifferencesAndShadesItsEdge(t *testing.T) {
	page := usePage(t)
	check(t, chromedp.Do(page.ctx, chromedp.EmulateViewport(1280, 800)))
	page.trySample("write-up")
	page.waitForValue("79.64")
	const figure = `document.querySelector("#write-up-text td [data-figure=differs]")`
	page.eval(`(cell => cell.after(...Array.from({ length: 9 }, () => cell.cloneNode(true))))(` + figure + `.closest("td"))`)
	if page.eval(`(figure => figure.offsetHeight > 2 * figure.querySelector("b").offsetHeight)(`+figure+`)`) != "true" {
		t.Error("the data's value stays beside the figure, and pushes columns out of sight")
	}
	if page.eval(`getComputedStyle(`+figure+`.closest(".wide")).backgroundAttachment.includes("local")`) != "true" {
		t.Error("nothing shows that the table scrolls")
	}
}
