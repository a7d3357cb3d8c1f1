package client_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/assay-verify/assay/lambda/client"
)

func wantLastingError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || errors.Is(err, client.ErrLater) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q that is not ErrLater", err, words)
	}
}

// everyCall calls each method of a client, and returns their errors.
func everyCall(ctx context.Context, service client.Client) []error {
	_, policy := service.Policy(ctx)
	_, upload := service.Upload(ctx, textUpload("a.txt"))
	_, _, report := service.Report(ctx, "1")
	_, publish := service.Publish(ctx, "1")
	return []error{policy, upload, report, publish, service.Withdraw(ctx, "1")}
}

func TestAMalformedTokenIsNeitherRetriedNorQuoted(t *testing.T) {
	service := realService(t)
	for _, service.Token = range []string{"secret\n", "sec\rret", "secret\x00", "secret\x7f"} {
		_, err := service.Policy(t.Context())
		if wantLastingError(t, err, "token has a line break"); strings.Contains(fmt.Sprint(err), "sec") {
			t.Errorf("the error quotes the token: %v", err)
		}
	}
}

func TestHTTPSToAServiceWithoutItIsNotRetried(t *testing.T) {
	service := realService(t)
	service.URL = strings.Replace(service.URL, "http:", "https:", 1)
	_, err := service.Policy(t.Context())
	wantLastingError(t, err, "does not use HTTPS")
}

func TestAnEmptyIDIsRefusedBeforeAnyRequest(t *testing.T) {
	service := fakeService(func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }).client()
	_, _, report := service.Report(t.Context(), "")
	_, publish := service.Publish(t.Context(), "")
	for _, err := range []error{report, publish, service.Withdraw(t.Context(), "")} {
		wantLastingError(t, err, "ID is empty")
	}
}

func TestFaultyContentIsRefusedBeforeAnyRequest(t *testing.T) {
	closed, err := os.Open("client.go")
	if err != nil {
		t.Fatal(err)
	}
	closed.Close()
	service := fakeService(func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }).client()
	for _, c := range []struct {
		content io.ReaderAt
		size    int64
		want    string
	}{
		{nil, 4, "Content is nil"},
		{(*bytes.Reader)(nil), 4, "Content is nil"},
		{strings.NewReader("text"), 0, "Size is 0"},
		{strings.NewReader("text"), -1, "Size is -1"},
		{strings.NewReader("text"), 5, "shorter than its Size of 5"},
		{strings.NewReader("text"), 3, "longer than its Size of 3"},
		{closed, 4, os.ErrClosed.Error()},
	} {
		_, err := service.Upload(t.Context(), client.Upload{Name: "a.txt", Content: c.content, Size: c.size})
		wantLastingError(t, err, c.want)
	}
}

// A failingFile gives its error for the first byte only, so that an upload of it starts.
type failingFile struct {
	io.ReaderAt
	err error
}

func (f *failingFile) ReadAt(p []byte, offset int64) (int, error) {
	if offset == 0 {
		return 0, f.err
	}
	return f.ReaderAt.ReadAt(p, offset)
}

func TestContentThatFailsDuringTheUploadIsNotRetried(t *testing.T) {
	service := realService(t)
	for cause, want := range map[error]string{os.ErrClosed: "cannot be read", io.EOF: "shorter than its Size"} {
		upload := textUpload("a.txt")
		upload.Content = &failingFile{ReaderAt: upload.Content, err: cause}
		_, err := service.Upload(t.Context(), upload)
		if wantLastingError(t, err, want); errors.Is(err, os.ErrClosed) != errors.Is(cause, os.ErrClosed) {
			t.Errorf("%v gave %v", cause, err)
		}
	}
}

func TestACancelledCallIsNotToBeTriedLater(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errors.New("the user left"))
	for _, err := range everyCall(ctx, realService(t)) {
		if wantLastingError(t, err, "the user left"); !errors.Is(err, context.Canceled) {
			t.Errorf("%v is not context.Canceled", err)
		}
	}
}

func TestOnlyADeadlineMakesAnInterruptedWaitErrLater(t *testing.T) {
	for name, service := range map[string]fakeService{
		"running": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, resultWith(`"state": "running"`)) },
		"busy":    func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, cancel)
			if _, _, err := service.client().Report(ctx, "1"); !errors.Is(err, context.Canceled) || errors.Is(err, client.ErrLater) {
				t.Errorf("%s, cancelled: got %v", name, err)
			}
			ctx, cancel = context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			if _, _, err := service.client().Report(ctx, "1"); !errors.Is(err, context.DeadlineExceeded) || !errors.Is(err, client.ErrLater) {
				t.Errorf("%s, past the deadline: got %v", name, err)
			}
		})
	}
}

func TestASuccessFromAnotherKindOfServerIsAnError(t *testing.T) {
	for _, answer := range []string{`{"status": "ok"}`, `{"id": "1", "state": "running"}`, `{"schema": "other/v1", "id": "1"}`, `null`, `<html>`, ``} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, answer) }))
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		for _, err := range everyCall(ctx, client.Client{URL: server.URL, Token: "secret"}) {
			wantLastingError(t, err, "did not come from an assay service")
		}
		cancel()
		server.Close()
	}
}
