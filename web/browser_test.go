package web

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// tab is the page, open in Chromium.
type tab struct {
	tb  testing.TB
	ctx context.Context
}

// pick gives a new bundle to a picker, and waits until the page has an answer.
func (p *tab) pick(picker string, paths ...string) {
	p.tb.Helper()
	p.startOver()
	p.add(picker, paths...)
}

func (p *tab) startOver() {
	p.tb.Helper()
	p.eval(`document.querySelector("#start-over")?.click()`)
}

// add gives files to a picker, beside what the page has.
func (p *tab) add(picker string, paths ...string) {
	p.tb.Helper()
	p.answerTo(func() { check(p.tb, chromedp.Do(p.ctx, chromedp.SetUploadFiles(chromedp.CSS(picker), paths))) })
}

// drop drags a new bundle onto the page as a file manager does, and waits for the answer.
func (p *tab) drop(paths ...string) {
	p.tb.Helper()
	p.startOver()
	p.dropMore(paths...)
}

func (p *tab) dropMore(paths ...string) {
	p.tb.Helper()
	p.answerTo(func() {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
		for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
			_, err := chromedp.Call(p.ctx, input.DispatchDragEvent,
				input.DispatchDragEventParams{Type: step, X: 100, Y: 100, Data: data})
			check(p.tb, err)
		}
	})
}

func (p *tab) trySample(name string) {
	p.tb.Helper()
	p.answerTo(func() { p.click("[data-sample=" + name + "]") })
}

func (p *tab) click(selector string) {
	p.tb.Helper()
	check(p.tb, chromedp.Do(p.ctx, chromedp.Click(chromedp.CSS(selector))))
}

// answerTo waits for a verdict or an error other than the one that the page already shows.
func (p *tab) answerTo(act func()) {
	p.tb.Helper()
	p.eval(`document.querySelector("#verdict, #error")?.classList.add("seen")`)
	act()
	p.waitFor(`document.querySelector(":is(#verdict, #error):not(.seen)")`)
}

func (p *tab) waitFor(condition string) {
	p.tb.Helper()
	p.eval(`await new Promise(function poll(done) { (` + condition + `) ? done() : setTimeout(poll, 5, done) })`)
}

func (p *tab) eval(script string) string {
	p.tb.Helper()
	answer, err := chromedp.Call(p.ctx, runtime.Evaluate, runtime.EvaluateParams{
		Expression: "(async () => String(" + script + "))()", AwaitPromise: new(true), ReturnByValue: new(true), UserGesture: new(true),
	})
	check(p.tb, err)
	if answer.ExceptionDetails != nil {
		p.tb.Fatalf("%s: %s", script, answer.ExceptionDetails.Exception.Description)
	}
	var result string
	check(p.tb, json.Unmarshal(answer.Result.Value, &result))
	return result
}

// text gives what a user reads in an element; it is empty where there is no such element.
func (p *tab) text(selector string) string {
	p.tb.Helper()
	return p.eval(fmt.Sprintf(`document.querySelector(%q)?.innerText ?? ""`, selector))
}

func (p *tab) wantVerdict(want string) {
	p.tb.Helper()
	if got := p.eval(`document.querySelector("#verdict")?.dataset.verdict`); got != want {
		p.tb.Errorf("verdict = %s, want %s. The page says:\n%s", got, want, p.text("#stage"))
	}
}

// download saves the report in one of its forms, and gives what the browser saved.
func (p *tab) download(form string) string {
	p.tb.Helper()
	_, content := p.save(form)
	return content
}

// save presses a button that saves a file, and gives the file.
func (p *tab) save(form string) (name, content string) {
	p.tb.Helper()
	path := p.savedBy("#download-" + form)
	data, err := os.ReadFile(path)
	check(p.tb, err)
	return filepath.Base(path), string(data)
}

// savedBy presses a button, and gives the path of the file that the browser saved.
func (p *tab) savedBy(button string) string {
	p.tb.Helper()
	if message := p.text("#error"); message != "" {
		p.tb.Fatalf("there is no report. The page says:\n%s", message)
	}
	dir := p.tb.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir, EventsEnabled: new(true)})
	check(p.tb, err)
	events := chromedp.BrowserEvents(p.ctx, browser.DownloadProgress)
	p.click(button)
	for event, err := range events {
		check(p.tb, err)
		if event.State != browser.DownloadProgressStateInProgress {
			break
		}
	}
	saved, err := os.ReadDir(dir)
	if err != nil || len(saved) != 1 {
		p.tb.Fatalf("the browser saved %v: %v", saved, err)
	}
	return filepath.Join(dir, saved[0].Name())
}
