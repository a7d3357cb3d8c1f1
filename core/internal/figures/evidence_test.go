package figures_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core/report"
)

// traceShared traces a folder of the real evidence that may stand beside the repository.
func traceShared(t *testing.T, folder string) *report.Figures {
	t.Helper()
	root := os.DirFS(filepath.Join("..", "..", "..", "..", "shared", folder))
	if _, err := fs.Stat(root, "."); err != nil {
		t.Skipf("the real evidence in shared/%s is not beside the repository: %v", folder, err)
	}
	texts := map[string]string{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(root, name)
		texts[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return traceTexts(t, texts)
}

func TestRealEvidence(t *testing.T) {
	if testing.Short() {
		t.Skip("tracing the real evidence takes some seconds")
	}
	for _, c := range []struct {
		folder string
		want   []string
		// Each of these lines of the README has figures, of which some differ or none does.
		staleLines, soundLines []int
	}{
		{folder: "figures/hallmark", want: []string{"README.md:45 0.456 differs 0.16026 false_positive_rate"}, staleLines: []int{42, 43, 44, 45, 46, 47}},
		{folder: "figures/safe-gate", want: []string{"README.md:76 65.2 differs null overall_accuracy"}},
		{folder: "figures/commitlore", soundLines: []int{551, 552}},
		{folder: "figures/turbovec", want: []string{"README.md:19 19 untraced|differs", "README.md:19 31 untraced|differs"}},
		{folder: "corpus/anvil", want: []string{"docs/findings/2026-07-27-anvil-serving-release-readiness-sweep.md:109 0.11 differs 717.14 metrics.ttft_p95_ms"}},
	} {
		t.Run(c.folder, func(t *testing.T) {
			r := traceShared(t, c.folder)
			for _, line := range c.want {
				expect(t, r, line)
			}
			for _, line := range slices.Concat(c.staleLines, c.soundLines) {
				var statuses []string
				for _, f := range r.Figures {
					if f.Source == "README.md" && f.Line == line {
						statuses = append(statuses, statusOf(f))
					}
				}
				if isStale := slices.Contains(c.staleLines, line); len(statuses) == 0 || slices.Contains(statuses, "differs") != isStale {
					t.Errorf("README.md:%d: got [%s], want figures, and a difference is %t", line, strings.Join(statuses, " "), isStale)
				}
			}
		})
	}
}
