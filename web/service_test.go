package web

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"
)

// These share one page, since each first visit to an origin takes seconds.
func TestRecordedVerification(t *testing.T) {
	hosted := hostService(t)
	for _, test := range []struct {
		name string
		run  func(*testing.T, *servicePage)
	}{
		{"a bundle is sent only on a click and opens from its link", sentOnAClick},
		{"a verdict that differs is explained", judgedOtherwise},
		{"the receipt fits the evidence on disk", receiptFits},
		{"a failing gateway is tried again", gatewayFails},
		{"the link outlives the server and a retry resumes", serverStops},
		{"a hang times out and can be cancelled", serverHangs},
		{"a file that changed since it was chosen is named", fileChanged},
		{"a missing service is told from a refusal", noService},
		{"given files are compared with the record", filesAgainstRecord},
		{"the receipt is checked in the page", receiptChecked},
		{"a report opens through a redirect", reportRedirected},
		{"a published result opens without a token until it is withdrawn", publishedAndWithdrawn},
		{"the results are listed, with filters", resultsListed},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, hosted.anew(t)) })
	}
}

func sentOnAClick(t *testing.T, page *servicePage) {
	page.drop(asFolder(t, os.DirFS("samples/altered")))
	if page.calls("") > 0 {
		t.Error("the service was called before the click")
	}
	page.useToken("wrong")
	page.waitForStatus("revoked")
	page.useToken("“quoted”")
	page.waitForStatus("Copy it again")
	page.send()
	page.wantText("#record-status", "Recorded as “fail”, which is the same as the verdict on this page")
	page.openLink()
	page.wantText("#recorded", "recorded this result on")
	wantCommandsReport(t, page.tab, "samples/altered", "--allow", servicesAllowance)
}

func judgedOtherwise(t *testing.T, page *servicePage) {
	page.drop(asFolder(t, os.DirFS("samples/honest")))
	key, err := filepath.Abs("samples/signed.pub")
	check(t, err)
	page.add("#key", key)
	page.wantVerdict("fail")
	page.wantText("#send", "keys, signers, checksums, policy and accepted problems are not sent")
	page.send()
	page.waitFor(`document.querySelector("#disagreement")`)
	page.eval(`document.querySelector("#disagreement .more").click()`)
	page.wantText("#disagreement", "the service's verdict is “pass” and yours is “fail”", "Your policy trusts",
		"Your policy requires a trusted signature, and the service's does not", "The service's policy accepts "+servicesAllowance)

	// The link stays with its evidence, and the explanation follows the policy.
	digest := strings.Repeat("ab", 32)
	page.paste(digest)
	page.waitFor(`document.querySelector("#disagreement")`)
	page.eval(`document.querySelector("#disagreement .more").click()`)
	page.wantText("#disagreement", "expects the checksum "+digest)
	page.wantText("#result-link", "Link")
}

func receiptFits(t *testing.T, page *servicePage) {
	files := listed(map[string]int{"a.bin": 9, "runs/b.bin": 700})
	folder, archive := asFolder(t, files), asZip(t, files)
	missing := asFile(t, "b.bin", files["runs/b.bin"].Data)
	delete(files, "runs/b.bin")
	paste := func(text string) func() { return func() { page.paste(text) } }
	for name, c := range map[string]struct {
		paths []string
		add   func()
	}{
		"pasted text":                {[]string{folder}, paste("A pull request's text")},
		"a text that links into it":  {[]string{folder}, paste("See [the run](evidence/runs/b.bin).")},
		"a missing file":             {[]string{asFolder(t, files)}, func() { page.dropMore(missing) }},
		"an archive and pasted text": {[]string{archive}, paste("A pull request's text")},
		"items side by side":         {[]string{folder, writeBeside(t, folder, "notes.txt")}, nil},
		"an empty file":              {[]string{asFile(t, "empty.txt", nil)}, nil},
		"a single file":              {[]string{missing}, nil},
	} {
		page.drop(c.paths...)
		if c.add != nil {
			c.add()
			page.wantText("#not-sent", "What you added is not sent")
		}
		page.send()
		page.wantText("#receipt-command", "assay verify "+filepath.Base(c.paths[0]), "--receipt assay-receipt.json --receipt-key assay-receipt-key.pem")
		report := commandReport(t, append(c.paths, "--receipt", page.savedBy("#download-receipt"), "--receipt-key", page.savedBy("#download-receipt-key"))...)
		if !strings.Contains(report, "the service recorded this bundle") {
			t.Errorf("%s: the command rejects the receipt:\n%s", name, report)
		}
		if said := page.text("#contrast"); strings.Contains(said, "differ from the ones checked here") {
			t.Errorf("%s: the page says: %s", name, said)
		}
	}
}

func writeBeside(t *testing.T, folder, name string) (path string) {
	t.Helper()
	path = filepath.Join(filepath.Dir(folder), name)
	check(t, os.WriteFile(path, []byte("Notes\n"), 0o600))
	return path
}

func gatewayFails(t *testing.T, page *servicePage) {
	var made atomic.Int32
	page.intercept("POST /v1/uploads", func(w http.ResponseWriter, r *http.Request) {
		switch made.Add(1) {
		case 1:
			w.Header().Set("Retry-After", "7")
			http.Error(w, `{"message":"Too Many Requests"}`, http.StatusTooManyRequests)
		case 2, 3:
			http.Error(w, `{"message":"Service Unavailable"}`, http.StatusServiceUnavailable)
		default:
			page.service.ServeHTTP(w, r)
		}
	})
	page.trySample("honest")
	page.send()
	if got := page.eval("clock.pauses.slice(0, 3)"); got != "7000,2000,4000" {
		t.Errorf("the pauses were %s ms", got)
	}
	for status, cause := range map[int]string{429: "answered with HTTP status 429: it is getting too many requests", 502: "answered with HTTP status 502: the service behind it is down"} {
		page.intercept("POST /v1/uploads", answering(status))
		page.trySample("honest")
		page.useToken(page.service.Token)
		page.waitForEnd()
		page.wantText("#record-status", cause)
	}
}

func serverStops(t *testing.T, page *servicePage) {
	page.intercept("GET /v1/results/", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	page.trySample("honest")
	page.useToken(page.service.Token)
	page.waitForEnd()
	page.wantText("#record-status", "cannot be reached")
	link := page.link()
	page.intercept("", nil)
	page.send()
	if page.link() != link || page.calls("PUT ") != 1 {
		t.Errorf("trying again led from %s to %s, with %d uploads", link, page.link(), page.calls("PUT "))
	}

	// An address that has expired cannot be resumed.
	page.intercept("PUT ", answering(http.StatusForbidden))
	page.trySample("honest")
	page.useToken(page.service.Token)
	page.waitForEnd()
	link = page.link()
	page.intercept("", nil)
	if page.send(); page.link() == link {
		t.Error("the expired upload was used again")
	}
}

func serverHangs(t *testing.T, page *servicePage) {
	for route, cause := range map[string]string{"PUT ": "The upload has stalled", "GET /v1/results/": "does not answer"} {
		arrived := make(chan struct{}, 9)
		page.intercept(route, func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice that the client has gone
			arrived <- struct{}{}
			<-r.Context().Done()
		})
		page.trySample("honest")
		page.useToken(page.service.Token)
		<-arrived
		link := page.link()
		page.eval("clock.expire()")
		<-arrived
		if said := page.eval("clock.said.join()"); !strings.Contains(said, cause) {
			t.Errorf("%s: the page said: %s", route, said)
		}
		page.click("#send [data-task=cancel]")
		page.waitForStatus("Cancelled")
		page.intercept("", nil)
		if page.send(); page.link() != link {
			t.Errorf("%s: trying again made another result", route)
		}
	}
}

func fileChanged(t *testing.T, page *servicePage) {
	folder := asFolder(t, listed(map[string]int{"a.bin": 9}))
	page.drop(folder)
	check(t, os.Chtimes(filepath.Join(folder, "a.bin"), time.Time{}, time.Unix(1e9, 0)))
	page.useToken(page.service.Token)
	page.waitForStatus("a.bin has changed or moved")
}

func noService(_ *testing.T, page *servicePage) {
	const none = "There is no assay service"
	for _, c := range []struct {
		route   string
		handler http.HandlerFunc
		want    string
	}{
		{" /v1/", http.NotFound, none},
		{" /v1/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html>") }, none},
		{"POST /v1/", answering(http.StatusForbidden), "answered with HTTP status 403: it denies access"},
		{"PUT ", answering(http.StatusRequestEntityTooLarge), "does not accept a file of this size"},
	} {
		page.intercept(c.route, c.handler)
		page.trySample("honest")
		page.useToken(page.service.Token)
		page.waitForEnd()
		page.wantText("#record-status", c.want)
	}
}

func filesAgainstRecord(t *testing.T, page *servicePage) {
	files := listed(map[string]int{"a.bin": 9, "b.bin": 9, "c.bin": 9})
	page.drop(asZip(t, files))
	page.send()
	link := page.link()
	page.openLink()
	wantSame := func(want string) {
		t.Helper()
		page.waitFor(`document.querySelector("#same-files")`)
		if got := page.eval(`document.querySelector("#same-files").dataset.same + location.hash`); got != want+link {
			t.Errorf("the answer and the address are %s. The page says:\n%s", got, page.text("#recorded"))
		}
	}
	page.dropMore(asFolder(t, files))
	wantSame("true")
	page.paste("A pull request's text")
	wantSame("true")
	page.wantText("#same-files", "apart from what you added")

	files["a.bin"], files["d.bin"] = &fstest.MapFile{Data: []byte("other")}, files["b.bin"]
	delete(files, "b.bin")
	page.follow(link)
	page.dropMore(asFolder(t, files))
	wantSame("false")
	page.wantVerdict("fail")
	for kind, path := range map[string]string{"changed": "a.bin", "missing": "b.bin", "extra": "d.bin"} {
		page.wantText("[data-files="+kind+"]", "1 file", path)
	}
}

func receiptChecked(t *testing.T, page *servicePage) {
	page.trySample("altered")
	page.send()
	otherReceipt, err := os.ReadFile(page.savedBy("#download-receipt"))
	check(t, err)
	page.trySample("honest")
	page.send()
	link := page.link()
	page.openLink()
	otherKey, err := filepath.Abs("samples/signed.pub")
	check(t, err)
	page.wantReceipt("", "true", "not who made them")
	page.wantReceipt(page.savedBy("#download-receipt-key"), "true", "your key assay-receipt-key.pem")
	page.wantReceipt(otherKey, "false", "did not sign it")
	page.wantReceipt(asFile(t, "no.pem", []byte("no key")), "false", "your key no.pem")

	page.intercept("/receipt", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(otherReceipt) })
	page.wantReceipt("", "false", "for another result")

	page.intercept("/report", func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		page.service.ServeHTTP(answer, r)
		fmt.Fprint(w, strings.Replace(answer.Body.String(), `"headline": "`, `"headline": "Forged. `, 1))
	})
	page.follow(link)
	page.wantReceipt("", "false", "for another report")
}

func reportRedirected(t *testing.T, page *servicePage) {
	page.drop(asFolder(t, os.DirFS("samples/honest")))
	page.send()
	link := page.link()
	page.intercept("/report", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery == "" {
			http.Redirect(w, r, r.URL.Path+"?presigned", http.StatusTemporaryRedirect)
			return
		}
		r.URL.RawQuery = ""
		page.service.ServeHTTP(w, r)
	})
	page.follow(link)
	page.wantVerdict("pass")

	elsewhere := listen(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the page reached another origin") }))
	page.intercept("/report", http.RedirectHandler(elsewhere, http.StatusTemporaryRedirect).ServeHTTP)
	page.startOver()
	page.eval(fmt.Sprintf("location.hash = %q", link))
	page.waitForStatus("to an address that this page cannot reach")
}
