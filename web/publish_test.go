package web

import (
	"net/http"
	"os"
	"strings"
	"testing"
)

func publishedAndWithdrawn(t *testing.T, page *servicePage) {
	honest := asFolder(t, os.DirFS("samples/honest"))
	page.drop(honest)
	page.send()
	page.waitFor(`document.querySelector("#publish-result")`)
	page.wantText("#publish", "lines and numbers that it quotes")
	if page.calls("PUT /v1/results") > 0 {
		t.Error("it was published before the click")
	}
	private := page.link()
	page.click("#publish-result")
	page.waitFor(`document.querySelector("#badge")?.naturalWidth > 100`)
	public := page.eval(`document.querySelector("#public-link").href`)
	page.wantText("#badge-markdown", "[![assay: pass on ", "badge.svg)]("+public+")")

	// A reader has no token, whatever this page remembers.
	page.intercept("/v1/", func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Authorization")
		page.service.ServeHTTP(w, r)
	})
	page.answerTo(func() { page.click("#public-link") })
	page.wantVerdict("pass")
	page.click("#check-receipt")
	page.waitFor(`document.querySelector("[data-holds=true]")`)
	for folder, isSame := range map[string]string{honest: "true", asFolder(t, os.DirFS("samples/altered")): "false"} {
		page.dropMore(folder)
		page.waitFor(`document.querySelector("#same-files[data-same=` + isSame + `]")`)
	}
	if page.text("#publish") != "" {
		t.Error("a reader is offered to publish")
	}

	page.intercept("", nil)
	page.answerTo(func() { page.eval(`location.hash = "` + private + `"`) })
	page.click("#withdraw-result")
	page.waitFor(`document.querySelector("#publish-result")`)
	page.eval(`location.href = "` + public + `"`)
	page.waitFor(`document.querySelector("#published .trouble")`)
	page.wantText("#published", "may have been withdrawn")
}

func resultsListed(t *testing.T, page *servicePage) {
	for _, name := range []string{"<b>first.txt", "second.txt"} {
		page.drop(asFile(t, name, []byte(name)))
		page.send()
	}
	page.click("#show-results")
	page.waitFor(`document.querySelector("#result-rows li")`)
	if rows := page.text("#result-rows"); strings.Index(rows, "second.txt") > strings.Index(rows, "<b>first.txt") || !strings.Contains(rows, "sent with the token named “serve”") {
		t.Errorf("the list is:\n%s", rows)
	}
	if page.eval(`document.querySelector("#filter-mine").offsetWidth > 24`) != "false" {
		t.Error("the checkbox is stretched like a text field")
	}
	filter := func(id, property, value, event, count string) {
		page.eval(`Object.assign(document.getElementById("` + id + `"), {` + property + `: ` + value + `}).dispatchEvent(new Event("` + event + `"))`)
		page.waitFor(`document.querySelector("#result-count").innerText === "` + count + `"`)
	}
	filter("filter-name", "value", `"FIRST"`, "input", "1 result")
	filter("filter-outcome", "value", `"verdict=fail"`, "change", "0 results")
	page.eval(`document.querySelector("#filter-mine").checked = true`)
	filter("filter-outcome", "value", `"verdict=unproven"`, "change", "1 result")
	page.answerTo(func() { page.click("#result-rows a") })
	page.wantText("#verdict", "<b>first.txt")
}
