package lambda

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
)

func TestTheDeprecatedNamesStillVerifyABundle(t *testing.T) {
	service, err := OpenLocal(t.TempDir(), core.Policy{Allow: []string{"absent"}}, "secret", slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer service.Close()
	server := httptest.NewServer(service)
	defer server.Close()
	old := Client{server.URL, "secret"}

	if policy, err := old.Policy(t.Context()); err != nil || !slices.Equal(policy.Allow, []string{"absent"}) {
		t.Errorf("got the policy %+v, %v", policy, err)
	}
	started, err := old.Upload(t.Context(), "a.txt", io.NewSectionReader(strings.NewReader("text"), 0, 4), strings.Repeat("0", 64), func(_, _ int64) {})
	if err != nil {
		t.Fatal(err)
	}
	result, report, err := old.Report(t.Context(), started.ID)
	if err != nil || !result.Final() || result.Agrees == nil || *result.Agrees || report.Verdict != core.Unproven || report.Bundle.Bytes != 4 {
		t.Errorf("got %+v, %+v, %v", result, report, err)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := old.Report(ended, started.ID); !errors.Is(err, ErrLater) {
		t.Errorf("a wait that has ended gives %v", err)
	}
}
