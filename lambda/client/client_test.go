package client_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/assay-verify/assay/lambda/client"
)

func realService(t *testing.T) client.Client {
	address, token, stop := startService()
	t.Cleanup(stop)
	return client.Client{URL: address, Token: token}
}

// A fakeService answers the client's requests in memory.
type fakeService func(http.ResponseWriter, *http.Request)

func (f fakeService) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	f(w, r)
	return w.Result(), nil
}

func (f fakeService) client() client.Client {
	return client.Client{URL: "http://127.0.0.1", Token: "secret", Transport: f}
}

// resultWith gives the JSON of the result with the ID 1 and some further fields.
func resultWith(fields string) string {
	return `{"schema": "assay.result/v1", "id": "1", ` + fields + `}`
}

func textUpload(name string) client.Upload {
	return client.Upload{Name: name, Content: strings.NewReader("text"), Size: 4}
}

func verify(t *testing.T, service client.Client, upload client.Upload) (client.Result, []byte, error) {
	t.Helper()
	started, err := service.Upload(t.Context(), upload)
	if err != nil {
		t.Fatal(err)
	}
	return service.Report(t.Context(), started.ID)
}

func TestTheServiceComparesItsReportWithTheClients(t *testing.T) {
	service, upload := realService(t), textUpload("a.txt")
	first, data, err := verify(t, service, upload)
	if err != nil || first.Agrees != nil {
		t.Fatalf("without a digest: got %+v, %v", first, err)
	}
	for digest, want := range map[string]bool{fmt.Sprintf("%x", sha256.Sum256(data)): true, strings.Repeat("0", 64): false} {
		upload.ReportDigest = digest
		if got, _, err := verify(t, service, upload); err != nil || got.Agrees == nil || *got.Agrees != want {
			t.Errorf("with %s: got %+v, %v, want Agrees to be %v", digest, got, err, want)
		}
	}
}

func TestARefusedBundleIsAnErrorThatWaitingWillNotCure(t *testing.T) {
	result, data, err := verify(t, realService(t), textUpload("damaged.zip"))
	if result.State != client.Refused || data != nil || err == nil || errors.Is(err, client.ErrLater) || !strings.Contains(err.Error(), "damaged.zip") {
		t.Errorf("got %+v, %q, %v", result, data, err)
	}
}

func TestPublishedLinksWorkUntilTheyAreWithdrawn(t *testing.T) {
	service := realService(t)
	result, _, err := verify(t, service, textUpload("a.txt"))
	if err != nil {
		t.Fatal(err)
	}
	links, err := service.Publish(t.Context(), result.ID)
	if err != nil || !strings.HasPrefix(links.URL, service.URL) || !strings.HasSuffix(links.Markdown, "("+links.BadgeURL+")]("+links.URL+")") {
		t.Fatalf("got %+v, %v", links, err)
	}
	for _, want := range []int{http.StatusOK, http.StatusNotFound} {
		response, err := http.Get(links.BadgeURL)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if err := service.Withdraw(t.Context(), result.ID); err != nil || response.StatusCode != want {
			t.Errorf("the badge had status %d, want %d; withdrawing gave %v", response.StatusCode, want, err)
		}
	}
}

func TestEachPartIsSentWithoutTheTokenAndCounted(t *testing.T) {
	var received []string
	service := fakeService(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPut {
			body, _ := io.ReadAll(r.Body)
			received = append(received, r.URL.Path+" "+string(body)+r.Header.Get("Authorization"))
		}
		fmt.Fprint(w, resultWith(`"parts": [{"url": "http://127.0.0.1/a", "bytes": 3}, {"url": "http://127.0.0.1/b", "offset": 3, "bytes": 1}]`))
	})
	var progress atomic.Value
	upload := textUpload("a.txt")
	upload.Progress = func(sent, total int64) { progress.Store([2]int64{sent, total}) }
	_, err := service.client().Upload(t.Context(), upload)
	if err != nil || !slices.Equal(received, []string{"/a tex", "/b t"}) || progress.Load() != [2]int64{4, 4} {
		t.Errorf("the storage received %q, and the last progress was %v: %v", received, progress.Load(), err)
	}
}

func TestARedirectedReportIsFetchedWithoutTheTokenAndChecked(t *testing.T) {
	for stored, isIntact := range map[string]bool{"report": true, "altered": false} {
		service := fakeService(func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case "/v1/results/1":
				fmt.Fprintf(w, resultWith(`"state": "done", "finished": "2000-01-01T00:00:00Z", "report_digest": "%x"`), sha256.Sum256([]byte("report")))
			case "/v1/results/1/report":
				http.Redirect(w, r, "/storage", http.StatusTemporaryRedirect)
			default:
				fmt.Fprint(w, stored, r.Header.Get("Authorization"))
			}
		})
		if _, data, err := service.client().Report(t.Context(), "1"); (err == nil) != isIntact || (string(data) == stored) != isIntact {
			t.Errorf("%s: got %q, %v", stored, data, err)
		}
	}
}

func TestAResultWithoutAnEndOrThatFailedCanBeTriedLater(t *testing.T) {
	for answer, timesOut := range map[string]bool{`"state": "running"`: true, `"state": "error", "finished": "2000-01-01T00:00:00Z"`: false} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			_, _, err := fakeService(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, resultWith(answer)) }).client().Report(ctx, "1")
			if !errors.Is(err, client.ErrLater) || errors.Is(err, context.DeadlineExceeded) != timesOut {
				t.Errorf("%s: got %v", answer, err)
			}
		})
	}
}

func TestAMalformedAddressIsNotRetried(t *testing.T) {
	service := fakeService(func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }).client()
	for _, service.URL = range []string{"", "127.0.0.1:8080", "ftp://127.0.0.1", "http://127.0.0.1:65536", "http://127.0.0.1?a", "http://127.0.0.1/#published=a"} {
		if _, err := service.Policy(t.Context()); err == nil || errors.Is(err, client.ErrLater) {
			t.Errorf("%q: got %v", service.URL, err)
		}
	}
}
