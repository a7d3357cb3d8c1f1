package api

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/assay-verify/assay/lambda/internal/result"
)

const (
	bearer     = "Bearer s3cret"
	reportText = "{}\n"
)

// records is a store, newest first, whose verifier always fails.
type records []result.Result

func (records) VerifyFile(_ context.Context, name string, _ []byte) (result.Result, error) {
	if name == "slow.zip" {
		return result.Result{}, context.DeadlineExceeded
	}
	return result.Result{}, errors.New("arn:of:the:table")
}

func (rs records) Get(_ context.Context, id string) (result.Result, error) {
	for _, r := range rs {
		if r.ID == id {
			return r, nil
		}
	}
	return result.Result{}, result.ErrNotFound
}

func (rs records) List(_ context.Context, q result.Query) (found []result.Result, _ error) {
	for _, r := range rs {
		if r.Source == q.Source && (q.Before == "" || r.ID < q.Before) && len(found) < q.Limit {
			found = append(found, r)
		}
	}
	return found, nil
}

func (records) GetReport(context.Context, string) ([]byte, error) { return []byte(reportText), nil }

func (records) ReportURL(_ context.Context, digest string) (string, error) {
	return "https://bucket.example/" + digest, nil
}

func (rs records) call(authorization, request, body string) *httptest.ResponseRecorder {
	s := &Service{Token: sha256.Sum256([]byte("s3cret")), Verifier: rs, Results: rs, Reports: rs, Log: slog.New(slog.DiscardHandler)}
	method, target, _ := strings.Cut(request, " ")
	r, w := httptest.NewRequest(method, target, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Authorization", authorization)
	s.Handler().ServeHTTP(w, r)
	return w
}

func id(n int) string { return fmt.Sprintf("00000000-0000-7000-8000-%012d", n) }

func wantProblem(t *testing.T, w *httptest.ResponseRecorder, status int, detail string) {
	t.Helper()
	var p problem
	err := json.Unmarshal(w.Body.Bytes(), &p)
	if err != nil || w.Code != status || p.Status != status || !strings.Contains(p.Detail, detail) ||
		w.Header().Get("Content-Type") != "application/problem+json" {
		t.Errorf("got %d %s, want a problem %d with %q", w.Code, w.Body, status, detail)
	}
}

func TestEveryRouteNeedsTheToken(t *testing.T) {
	digestAsToken := fmt.Sprintf("Bearer %x", sha256.Sum256([]byte("s3cret")))
	for _, request := range []string{"POST /v1/verify?name=a", "GET /v1/results?source=a", "GET /v1/results/" + id(1), "GET /v1/results/" + id(1) + "/report"} {
		for _, authorization := range []string{"", "Bearer", "Bearer wrong", "Basic s3cret", "s3cret", digestAsToken} {
			wantProblem(t, records{}.call(authorization, request, "x"), http.StatusUnauthorized, "token")
		}
	}
}

func TestTokenDigestIsChecked(t *testing.T) {
	for _, digest := range []string{"", "s3cret", "abcd", fmt.Sprintf("%x", sha256.Sum256(nil))} {
		if _, err := ParseTokenDigest(digest); err == nil {
			t.Errorf("%q was accepted", digest)
		}
	}
}

func TestProblems(t *testing.T) {
	store := records{
		{ID: id(1), State: result.Running},
		{ID: id(2), State: result.Refused, Finished: new(time.Time), Reason: "cut short"},
		{ID: id(3), State: result.Done, Finished: new(time.Time), ReportDigest: "of other bytes"},
	}
	for _, c := range []struct {
		request, body string
		status        int
		detail        string
	}{
		{"GET /v2", "", 404, "no route"},
		{"GET /v1/verify", "", 405, "takes POST"},
		{"POST /v1/verify", "x", 400, "no name"},
		{"POST /v1/verify?name=bundles/a.zip", "x", 400, "without its folders"},
		{"POST /v1/verify?name=a&name=b", "x", 400, "2 times"},
		{"POST /v1/verify?name=%ff", "x", 400, "UTF-8"},
		{"POST /v1/verify?name=%zz", "x", 400, "percent-encode"},
		{"POST /v1/verify?name=a.zip", "", 400, "no body"},
		{"POST /v1/verify?name=a.zip", strings.Repeat("x", maxBody+1), 413, "bundles/"},
		{"POST /v1/verify?name=slow.zip", "x", 504, "bundles/"},
		{"POST /v1/verify?name=a.zip", "x", 500, "its log has the cause"},
		{"GET /v1/results", "", 400, "source="},
		{"GET /v1/results?source=a&sorce=b", "", 400, `"sorce"`},
		{"GET /v1/results?source=a&cursor=x", "", 400, "not a cursor"},
		{"GET /v1/results/upload:1", "", 404, "UUID"},
		{"GET /v1/results/" + id(9), "", 404, "no result"},
		{"GET /v1/results/" + id(1) + "/report", "", 409, "still running"},
		{"GET /v1/results/" + id(2) + "/report", "", 404, "cut short"},
		{"GET /v1/results/" + id(3) + "/report", "", 500, "its log has the cause"},
	} {
		wantProblem(t, store.call(bearer, c.request, c.body), c.status, c.detail)
	}
}

func TestLargeReportIsARedirect(t *testing.T) {
	store := records{{ID: id(1), State: result.Done, Finished: new(time.Time), ReportDigest: "abc", ReportBytes: maxBody + 1}}
	w := store.call(bearer, "GET /v1/results/"+id(1)+"/report", "")
	if w.Code != http.StatusTemporaryRedirect || w.Header().Get("Location") != "https://bucket.example/abc" {
		t.Errorf("got %d %v", w.Code, w.Header())
	}
}

func TestPages(t *testing.T) {
	var store records
	for n := 2 * pageSize; n > 0; n-- {
		store = append(store, result.Result{ID: id(n), Source: "a"})
	}
	for _, c := range []struct{ cursor, first, next string }{{"", id(200), id(101)}, {id(101), id(100), ""}} {
		var p page
		err := json.Unmarshal(store.call(bearer, "GET /v1/results?source=a&cursor="+c.cursor, "").Body.Bytes(), &p)
		if err != nil || len(p.Results) != pageSize || p.Results[0].ID != c.first || p.Cursor != c.next {
			t.Errorf("from %q: %d results and the cursor %q, %v", c.cursor, len(p.Results), p.Cursor, err)
		}
	}
	if got := store.call(bearer, "GET /v1/results?source=b", "").Body.String(); got != `{"results":[],"cursor":""}`+"\n" {
		t.Errorf("an empty page is %s", got)
	}
}
