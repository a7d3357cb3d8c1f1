package client

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A gateway answers every request with one status, and no problem document.
type gateway struct {
	status     int
	retryAfter string
	times      []time.Time
	keys       map[string]bool
}

func (g *gateway) RoundTrip(r *http.Request) (*http.Response, error) {
	g.times, g.keys[r.Header.Get("Idempotency-Key")] = append(g.times, time.Now()), true
	w := httptest.NewRecorder()
	w.Header().Set("Retry-After", g.retryAfter)
	http.Error(w, `{"message":"Too Many Requests"}`, g.status)
	return w.Result(), nil
}

func TestTheClientWaitsForABusyGateway(t *testing.T) {
	for _, c := range []struct {
		status     int
		retryAfter string
		requests   int
		firstPause time.Duration
	}{
		{429, "", attemptsWhileBusy, firstRetryPause},
		{503, "20", attemptsWhileBusy, 20 * time.Second},
		{503, "Sat, 01 Jan 2000 00:01:00 GMT", attemptsWhileBusy, time.Minute}, // the fake clock starts at that midnight
		{429, "86400", 1, 0},
		{502, "", attempts, firstRetryPause},
		{403, "1", 1, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			g := &gateway{status: c.status, retryAfter: c.retryAfter, keys: map[string]bool{}}
			_, err := Client{URL: "http://127.0.0.1", Transport: g}.Upload(t.Context(), Upload{Name: "a", Content: strings.NewReader("a"), Size: 1})
			if errors.Is(err, ErrLater) != (c.status != 403) || len(g.times) != c.requests || len(g.keys) != 1 || g.keys[""] {
				t.Fatalf("%+v: %d requests with the keys %v gave %v", c, len(g.times), g.keys, err)
			}
			if pause := g.times[min(1, c.requests-1)].Sub(g.times[0]); pause < c.firstPause || pause > c.firstPause+firstRetryPause {
				t.Errorf("%+v: the first pause was %v", c, pause)
			}
		})
	}
}
