package web_test

import (
	"fmt"
	"html"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/assay-verify/assay/web"
)

// This example serves the page from your own program.
func ExampleHandler() {
	page, missing := web.Handler()
	if missing != nil {
		// The page is embedded only if "make site" ran before this program was compiled.
		page = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, "<!doctype html><p>%s", html.EscapeString(missing.Error()))
		})
	}
	// This server listens on 127.0.0.1. A real program would pass the handler to an http.Server.
	server := httptest.NewServer(page)
	defer server.Close()

	response, err := http.Get(server.URL)
	if err != nil {
		log.Print(err)
		return
	}
	defer response.Body.Close()
	fmt.Println(response.Status, response.Header.Get("Content-Type"))
	// Output: 200 OK text/html; charset=utf-8
}
