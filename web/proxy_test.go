package web

import (
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda"
)

// servicesAllowance makes the service's policy differ from the default, without changing a verdict.
const servicesAllowance = "bom"

// fakeClock lets each pause pass at once, and holds each time-out until a test lets it expire.
// It notes what the page said as each pause began.
const fakeClock = `(() => {
	const [set, clear, held] = [setTimeout, clearTimeout, new Map()];
	window.clock = { pauses: [], said: [], expire: () => [...held.values()].forEach((run) => run()) };
	window.clearTimeout = (id) => held.delete(id) || clear(id);
	window.setTimeout = (run, ms, ...more) => {
		if (ms < 1000 || ms >= 60000) return set(run, ms, ...more);
		if (ms >= 30000) { const id = set(() => {}); held.set(id, run); return id; }
		clock.pauses.push(ms);
		clock.said.push(document.querySelector("#record-status")?.textContent);
		return set(run);
	};
})()`

// proxy stands in front of the real local service, and can answer some requests in its place.
type proxy struct {
	service *lambda.Local

	mu       sync.Mutex
	requests []string
	route    string
	override http.HandlerFunc
}

// servicePage is the page, hosted beside a service.
type servicePage struct {
	*tab
	*proxy
}

func hostService(t *testing.T) *servicePage {
	t.Helper()
	service, err := lambda.Open(t.TempDir(), lambda.Settings{Policy: core.Policy{Allow: []string{servicesAllowance}}, Log: slog.New(slog.DiscardHandler)})
	check(t, err)
	t.Cleanup(func() { check(t, service.Close()) })
	site, err := siteHandler(os.DirFS(builtSite(t)))
	check(t, err)
	p := &proxy{service: service}
	page := openURL(t, listen(t, lambda.Guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/v1/") && r.Method == http.MethodGet {
			site.ServeHTTP(w, r)
			return
		}
		p.handlerFor(r.Method+" "+r.URL.Path).ServeHTTP(w, r)
	}))))
	page.eval(fakeClock)
	return &servicePage{page, p}
}

func (p *proxy) handlerFor(request string) http.Handler {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests = append(p.requests, request)
	if p.override != nil && strings.Contains(request, p.route) {
		return p.override
	}
	return p.service
}

// intercept has a handler answer the requests whose method and path contain route, in place of any earlier one.
func (p *proxy) intercept(route string, handler http.HandlerFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.route, p.override = route, handler
}

func (p *proxy) calls(route string) (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, request := range p.requests {
		if strings.Contains(request, route) {
			n++
		}
	}
	return n
}

func answering(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "<h1>The host's error</h1>", status) }
}

// anew gives the same page to another test, with nothing given, counted or intercepted.
func (p *servicePage) anew(t *testing.T) *servicePage {
	page := &servicePage{&tab{t, p.ctx}, p.proxy}
	page.startOver()
	page.eval("(clock.pauses = [], clock.said = [])")
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests, p.override = nil, nil
	return page
}

func (p *servicePage) useToken(token string) {
	p.tb.Helper()
	p.eval(fmt.Sprintf("token.value = %q", token))
	p.click("#use-token")
}

func (p *servicePage) waitForEnd() {
	p.tb.Helper()
	p.waitFor(`!document.querySelector("#use-token")?.ariaDisabled`)
}

func (p *servicePage) waitForStatus(words string) {
	p.tb.Helper()
	p.waitFor(`document.querySelector("#use-token")`)
	p.waitForEnd()
	p.wantText("#record-status", words)
}

func (p *servicePage) send() {
	p.tb.Helper()
	p.useToken(p.service.Token)
	if p.waitForStatus("Recorded as"); p.tb.Failed() {
		p.tb.FailNow()
	}
}

func (p *servicePage) link() string {
	p.tb.Helper()
	return p.eval(`document.querySelector("#sent-as a").hash`)
}

func (p *servicePage) openLink() {
	p.tb.Helper()
	p.answerTo(func() { p.click("#result-link") })
}

func (p *servicePage) follow(link string) {
	p.tb.Helper()
	p.startOver()
	p.answerTo(func() { p.eval(fmt.Sprintf("location.hash = %q", link)) })
}

// wantReceipt checks the receipt with a key file or, without one, with the service's key.
func (p *servicePage) wantReceipt(keyFile, holds, words string) {
	p.tb.Helper()
	p.eval(`document.querySelector("[data-holds]")?.remove()`)
	if keyFile == "" {
		p.click("#check-receipt")
	} else {
		check(p.tb, chromedp.Do(p.ctx, chromedp.SetUploadFiles(chromedp.CSS("#receipt-key"), []string{keyFile})))
	}
	p.waitFor(`document.querySelector("[data-holds]")`)
	p.wantText("[data-holds="+holds+"]", words)
}
