package web

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

var fakeSite = fstest.MapFS{
	".gitkeep":         {},
	"index.html":       {Data: []byte("<!doctype html>")},
	"main.js":          {Data: []byte("export {};")},
	"worker/core.wasm": {Data: []byte(strings.Repeat("\x00asm", 1000))},
}

func get(t *testing.T, site fstest.MapFS, path string, header http.Header) *httptest.ResponseRecorder {
	t.Helper()
	handler, err := siteHandler(site)
	if err != nil {
		t.Fatal(err)
	}
	request := httptest.NewRequest(http.MethodGet, path, nil)
	request.Header = header
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestFilesComeWithTheirTypeAndThePolicy(t *testing.T) {
	for path, want := range map[string]string{
		"/":                 "text/html; charset=utf-8",
		"/main.js":          "text/javascript; charset=utf-8",
		"/worker/core.wasm": "application/wasm",
	} {
		response := get(t, fakeSite, path, nil)
		if got := response.Header().Get("Content-Type"); response.Code != http.StatusOK || got != want {
			t.Errorf("%s: status %d and type %q, want 200 and %q", path, response.Code, got, want)
		}
		if got := response.Header().Get("Content-Security-Policy"); !strings.HasPrefix(got, "default-src 'none'") {
			t.Errorf("%s: policy %q does not begin by denying all", path, got)
		}
	}
}

func TestOnlyTheFilesOfThePageAreServed(t *testing.T) {
	for _, path := range []string{"/worker/", "/.gitkeep", "/missing.js"} {
		if response := get(t, fakeSite, path, nil); response.Code != http.StatusNotFound {
			t.Errorf("%s: status %d, want 404", path, response.Code)
		}
	}
}

func TestTheCoreIsCompressed(t *testing.T) {
	response := get(t, fakeSite, "/worker/core.wasm", http.Header{"Accept-Encoding": {"gzip"}})
	unpacked, err := gzip.NewReader(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	got, err := io.ReadAll(unpacked)
	if err != nil || string(got) != string(fakeSite["worker/core.wasm"].Data) {
		t.Errorf("unpacked %d bytes with error %v, want the file", len(got), err)
	}
}

func TestAFileIsSentAgainOnlyOnceItHasChanged(t *testing.T) {
	cached := http.Header{"If-None-Match": {get(t, fakeSite, "/", nil).Header().Get("ETag")}}
	if response := get(t, fakeSite, "/", cached); response.Code != http.StatusNotModified {
		t.Errorf("same file: status %d, want 304", response.Code)
	}
	next := fstest.MapFS{"index.html": {Data: []byte("<!doctype html><p>")}}
	if response := get(t, next, "/", cached); response.Code != http.StatusOK {
		t.Errorf("changed file: status %d, want 200", response.Code)
	}
}

func TestAProgramWithoutThePageSaysSo(t *testing.T) {
	if _, err := siteHandler(fstest.MapFS{".gitkeep": {}}); !errors.Is(err, errNoPage) {
		t.Errorf("error = %v, want %v", err, errNoPage)
	}
}

func TestThePageCarriesThePolicyToOtherHosts(t *testing.T) {
	page, err := os.ReadFile("page/index.html")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(page), `content="`+pagePolicy+`"`) {
		t.Errorf("index.html lacks the policy %q", pagePolicy)
	}
}

func TestCloudFrontSendsThePagesHeaders(t *testing.T) {
	template, err := os.ReadFile("../template.yaml")
	check(t, err)
	if !strings.Contains(string(template), `"`+securityHeaders["Content-Security-Policy"]+`"`) {
		t.Error("template.yaml has another Content-Security-Policy than assay serve")
	}
}
