package core_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"

	"github.com/assay-verify/assay/core/bundle"
)

// versionsOf is a history of the file run.json, newest first.
type versionsOf []string

func (h versionsOf) Versions(_ context.Context, paths []string, visit func(bundle.Version) bool) error {
	for i, content := range h {
		v := bundle.Version{File: "run.json", Path: "run.json", Commit: fmt.Sprint(i + 1), ChangedIn: fmt.Sprint(i), Content: []byte(content)}
		if !slices.Contains(paths, v.File) || !visit(v) {
			break
		}
	}
	return nil
}

func traceWithHistory(t *testing.T, today string, h versionsOf) *core.FigureResult {
	t.Helper()
	in := core.Input{Files: []core.File{
		core.NewFile("README.md", []byte("It came to 48213.77 in the end, as [the data](run.json) shows.\n")),
		core.NewFile("run.json", []byte(today)),
	}}
	result, err := core.TraceFigures(t.Context(), in, core.FigureOptions{History: h})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAFigureDiffersOnlyIfTheSameFieldHasMoved(t *testing.T) {
	const then = `[{"id": "x", "a": 48213.77}, {"id": "y", "a": 3.5}]`
	for today, wanted := range map[string]string{
		`[{"id": "x", "a": 51002.13}, {"id": "y", "a": 3.5}]`: "[0].a",
		`[{"id": "y", "a": 3.5}, {"id": "x", "a": 51002.13}]`: "[1].a",
		`[{"id": "z", "a": 51002.13}, {"id": "y", "a": 3.5}]`: "",
		`[{"id": "x", "b": 51002.13}, {"id": "y", "a": 3.5}]`: "",
	} {
		r := traceWithHistory(t, today, versionsOf{`{"other": 1.5}`, then}).Report
		f := r.Figures[0]
		if differs := wanted != ""; f.Field != wanted || differs != (f.Earlier != nil) || differs != (r.Counts.Differs == 1 && len(r.Findings) == 1) {
			t.Errorf("with %s, got %+v", today, f)
		} else if differs && f.Earlier.Commit != "2" {
			t.Errorf("with %s, got %+v", today, f.Earlier)
		}
	}
}

func TestTheSearchForFiguresSaysThatItStopped(t *testing.T) {
	var h versionsOf
	for i := range 5001 {
		h = append(h, fmt.Sprintf(`{"a": %d}`, i))
	}
	if gap := traceWithHistory(t, `{"a": 7.25}`, h).HistoryGap; gap == nil || !strings.Contains(gap.Error(), "stopped") {
		t.Errorf("got %v", gap)
	}
}

func TestAnEarlierBundleExplainsClaimsAndFigures(t *testing.T) {
	const then = `{"a": 48213.77, "b": 3.5}`
	verified := func(data string) *core.Result {
		result, err := core.Verify(t.Context(), core.Input{Files: []core.File{
			core.NewFile("README.md", []byte("It came to 48213.77 in the end, as [the data](run.json) shows.\n")),
			core.NewFile("SHA256SUMS", fmt.Appendf(nil, "%x  run.json\n", sha256.Sum256([]byte(then)))),
			core.NewFile("run.json", []byte(data)),
		}}, core.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	got, err := verified(`{"a": 51002.13, "b": 3.5}`).ExplainBy(t.Context(), verified(then))
	wanted := []string{
		"SHA256SUMS:1 states the checksum of the earlier version of run.json (a: 48213.77 → 51002.13).",
		"README.md:1 says 48213.77, which agrees with the earlier version of run.json (a: 48213.77 → 51002.13).",
	}
	if err != nil || !slices.Equal(got, wanted) {
		t.Errorf("got %q, %v", got, err)
	}
}
