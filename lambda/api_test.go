package lambda_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/assay-verify/assay/lambda"
	"github.com/assay-verify/assay/lambda/client"
	"github.com/assay-verify/assay/lambda/internal/api"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// service checks every answer against the contract that the service itself publishes.
type service struct {
	*testing.T
	folder, url string
	contract    *jsonschema.Compiler
	answered    map[string]bool
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T) *service {
	s := &service{T: t, folder: t.TempDir(), contract: jsonschema.NewCompiler(), answered: map[string]bool{}}
	local, err := lambda.Open(s.folder, lambda.Settings{Token: "secret", Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	server := httptest.NewServer(lambda.Guard(local))
	t.Cleanup(func() { server.Close(); local.Close() })
	s.url = server.URL
	_, document := s.send("GET /v1/openapi.json", "") //nolint:bodyclose // send closes it
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(document))
	must(t, errors.Join(err, s.contract.AddResource("contract.json", parsed)))
	return s
}

func (s *service) send(line, body string, headers ...string) (*http.Response, []byte) {
	s.Helper()
	method, target, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, s.url+target, strings.NewReader(body))
	must(s, err)
	for header := range slices.Chunk(headers, 2) {
		request.Header.Set(header[0], header[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	must(s, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(s, err)
	return response, answer
}

func (s *service) call(line, body string, status int, part string) []byte {
	s.Helper()
	response, answer := s.send(line, body, "Authorization", "Bearer secret") //nolint:bodyclose // send has closed it
	if response.StatusCode != status || !bytes.Contains(answer, []byte(part)) {
		s.Fatalf("%s: got %d %.400s, want %d with %q", line, response.StatusCode, answer, status, part)
	}
	mediaType := response.Header.Get("Content-Type")
	for _, route := range api.Routes {
		if !regexp.MustCompile("^" + route.Method + " " + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(route.Path, "[^/]+") + `(\?|$)`).MatchString(line) {
			continue
		}
		code := "default"
		if status < 400 {
			code, s.answered[route.Method+route.Path] = strconv.Itoa(status), true
		}
		if strings.HasSuffix(mediaType, "json") {
			pointer := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D").Replace
			value, err := jsonschema.UnmarshalJSON(bytes.NewReader(answer))
			must(s, err)
			must(s, s.contract.MustCompile(fmt.Sprintf("contract.json#/paths/%s/%s/responses/%s/content/%s/schema",
				pointer(route.Path), strings.ToLower(route.Method), code, pointer(mediaType))).Validate(value))
		}
	}
	return answer
}

func TestEveryRouteAnswersAsTheContractSays(t *testing.T) {
	s := start(t)
	var posted result.Result
	var upload api.Upload
	must(t, json.Unmarshal(s.call("POST /v1/verify?name=a.txt&report_digest="+strings.Repeat("0", 64), "text", 200, `"agrees":false`), &posted))
	must(t, json.Unmarshal(s.call("POST /v1/uploads", `{"name": "a.txt", "bytes": 4, "report_digest": "`+posted.ReportDigest+`"}`, 201, `"waiting"`), &upload))
	s.call("GET /v1/results/"+upload.ID+"/report", "", 409, "still waiting")
	s.call("POST /v1/uploads/"+upload.ID+"/complete", "", 409, "not all 4 bytes")
	s.call("PUT "+strings.TrimPrefix(upload.Parts[0].URL, s.url), "text", 200, "")
	s.call("POST /v1/uploads/"+upload.ID+"/complete", "", 202, `"running"`)
	_, _, err := client.Client{URL: s.url, Token: "secret"}.Report(t.Context(), upload.ID)
	must(t, err)
	s.call("POST /v1/uploads/"+upload.ID+"/complete", "", 202, `"done"`)
	s.call("GET /v1/results/"+upload.ID, "", 200, `"agrees":true`)
	s.call("GET /v1/results/"+upload.ID+"/report", "", 200, "unproven")
	s.call("GET /v1/results/"+upload.ID+"/receipt", "", 200, "signatures")
	s.call("GET /v1/results?verdict=unproven&source=a.txt&digest="+posted.BundleDigest, "", 200, posted.ID)
	s.call("GET /v1/results?verdict=pass", "", 200, `{"results":[],"cursor":""}`)
	s.call("GET /v1/results?by=serve&state=done", "", 200, posted.ID)
	s.call("GET /v1/results?by=other", "", 200, `{"results":[],"cursor":""}`)
	var published api.Publication
	must(t, json.Unmarshal(s.call("PUT /v1/results/"+upload.ID+"/publication", "", 200, s.url+"/#published="), &published))
	s.call("GET /v1/results/"+upload.ID+"/publication", "", 200, published.Address)
	for path, part := range map[string]string{"": `"source":"a.txt"`, "/report": "unproven", "/receipt": "signatures", "/badge.svg": posted.BundleDigest[:12]} {
		s.call("GET /v1/published/"+published.Address+path, "", 200, part)
	}
	s.call("DELETE /v1/results/"+upload.ID+"/publication", "", 204, "")
	s.call("GET /v1/health", "", 200, "ok")
	s.call("GET /v1/policy", "", 200, "assay.policy/v1")
	s.call("GET /v1/key", "", 200, "BEGIN PUBLIC KEY")
	s.call("GET /v1/schemas/report.v1", "", 200, "assay report")
	s.call("GET /v1/schemas/result.v1", "", 200, "bundle_digest")
	s.call("GET /v1/openapi.json", "", 200, "3.1.0")
	for _, route := range api.Routes {
		if !s.answered[route.Method+route.Path] {
			t.Errorf("%s %s is not tested", route.Method, route.Path)
		}
	}

	must(t, os.WriteFile(filepath.Join(s.folder, "objects", job.ReportKey(posted.ReportDigest)), []byte("{}"), 0o600))
	s.call("GET /v1/results/"+posted.ID+"/report", "", 500, "its log has the cause")
}

func TestProblems(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		line, body string
		status     int
		detail     string
	}{
		{"GET /v2", "", 404, "no route"},
		{"GET /v1/verify", "", 405, "takes POST"},
		{"POST /v1/verify", "x", 400, "no name"},
		{"POST /v1/verify?name=bundles/a.zip", "x", 400, "without its folders"},
		{"POST /v1/verify?name=a&name=b", "x", 400, "2 times"},
		{"POST /v1/verify?name=%ff", "x", 400, "UTF-8"},
		{"POST /v1/verify?name=a.zip", "", 400, "no body"},
		{"POST /v1/verify?name=a.zip", strings.Repeat("x", 4_500_001), 413, "/v1/uploads"},
		{"POST /v1/verify?name=a.zip", "x", 200, `"refused"`},
		{"POST /v1/uploads", `{"name": "a", "bytes": 1, "verdict": "pass"}`, 400, "unknown field"},
		{"POST /v1/uploads", `{"name": "../a", "bytes": 1}`, 400, "without its folders"},
		{"POST /v1/uploads", `{"name": "a"}`, 400, "the file's size"},
		{"GET /v1/results?sorce=b", "", 400, "sorce"},
		{"GET /v1/results?cursor=x", "", 400, "not a cursor"},
		{"GET /v1/results?verdict=ok", "", 400, "not a verdict"},
		{"GET /v1/results?state=over", "", 400, "not a state"},
		{"GET /v1/results?digest=abc", "", 400, "64 hex digits"},
		{"GET /v1/results/token:ci", "", 404, "UUID"},
		{"GET /v1/results/00000000-0000-7000-8000-000000000001", "", 404, "no result"},
		{"GET /v1/schemas/none", "", 404, "report.v1"},
	} {
		s.call(c.line, c.body, c.status, c.detail)
	}
}

func TestPages(t *testing.T) {
	s := start(t)
	for range 101 {
		s.call("POST /v1/verify?name=a.txt", "text", 200, "done")
	}
	var first, last api.Page
	must(t, json.Unmarshal(s.call("GET /v1/results", "", 200, ""), &first))
	must(t, json.Unmarshal(s.call("GET /v1/results?cursor="+first.Cursor, "", 200, ""), &last))
	if len(first.Results) != 100 || len(last.Results) != 1 || last.Cursor != "" || last.Results[0].ID >= first.Cursor {
		t.Errorf("pages of %d and %d", len(first.Results), len(last.Results))
	}
}

func TestOtherSitesCannotUseTheService(t *testing.T) {
	s := start(t)
	for header, want := range map[[2]string]int{{"Origin", s.url}: 200, {"Origin", "https://other.example"}: 403, {"Origin", "null"}: 403, {"Host", "rebound.example"}: 403} {
		if response, _ := s.send("GET /v1/key", "", header[:]...); response.StatusCode != want { //nolint:bodyclose // send has closed it
			t.Errorf("%v gets %d", header, response.StatusCode)
		}
	}
}

func TestAProxysNameIsAdmittedWhereItIsGiven(t *testing.T) {
	s := start(t)
	server := httptest.NewServer(lambda.GuardAndLog(http.NotFoundHandler(), slog.New(slog.DiscardHandler), "assay.example.org"))
	defer server.Close()
	s.url = server.URL
	for host, want := range map[string]int{"assay.example.org": 404, "rebound.example": 403} {
		if response, _ := s.send("GET /", "", "Host", host); response.StatusCode != want { //nolint:bodyclose // send has closed it
			t.Errorf("%s gets %d", host, response.StatusCode)
		}
	}
}

func TestALostKeyFileIsUnhealthy(t *testing.T) {
	s := start(t)
	must(t, os.Remove(filepath.Join(s.folder, "receipt-key.pem")))
	s.call("GET /v1/health", "", 503, "its log has the cause")
}
