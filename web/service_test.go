package web

import (
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda"
)

func TestABundleIsSentOnlyOnAClickAndOpensFromItsLink(t *testing.T) {
	service, err := lambda.OpenLocal(t.TempDir(), core.Policy{}, "", slog.New(slog.DiscardHandler))
	check(t, err)
	defer service.Close()
	site, err := siteHandler(os.DirFS(builtSite(t)))
	check(t, err)
	var calls atomic.Int32
	address := listen(t, lambda.Guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/v1/") && r.Method == http.MethodGet {
			site.ServeHTTP(w, r)
			return
		}
		calls.Add(1)
		service.ServeHTTP(w, r)
	})))
	page := openURL(t, address)
	useToken := func(token string) {
		page.eval(fmt.Sprintf("token.value = %q", token))
		page.click("#use-token")
	}
	page.drop(asFolder(t, os.DirFS("samples/altered")))
	if calls.Load() > 0 {
		t.Error("the service was called before the click")
	}
	useToken("wrong")
	page.waitFor(`document.querySelector("#record-status").innerText.includes("revoked")`)
	useToken(service.Token)
	page.waitFor(`document.querySelector("#result-link")`)

	check(t, chromedp.Do(page.ctx, chromedp.Navigate(address+"/?anew"+page.eval(`document.querySelector("#result-link").hash`))))
	page.answerTo(func() { useToken(service.Token) })
	page.wantText("#recorded", "recorded this on")
	wantCommandsReport(t, page, "samples/altered")
}

func TestCloudFrontSendsThePagesHeaders(t *testing.T) {
	template, err := os.ReadFile("../template.yaml")
	check(t, err)
	if !strings.Contains(string(template), `"`+securityHeaders["Content-Security-Policy"]+`"`) {
		t.Error("template.yaml has another Content-Security-Policy than assay serve")
	}
}
