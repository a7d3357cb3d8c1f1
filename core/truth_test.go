package core_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

// A truthRow is a row of one of the corpus's truth tables. It labels a digest that a source states on one line or more.
type truthRow struct{ source, digest, target, label string }

// An outcome is a claim's status, with its cause after a slash, and its target.
type outcome struct{ status, target string }

// A statement is a digest on one line of a source.
type statement struct {
	source string
	line   int
	digest string
}

// Every line that states a digest of the tables must yield a claim with the right outcome, and no other line may yield
// a SHA-256 claim. Nothing here comes from assay's output: the lines are found by a plain search, the outcome of a row
// with a target by hashing that file, and that of any other row from its label or from truthCorrections.
func TestRealClaimsAgreeWithTheTruthTables(t *testing.T) {
	rows, ambiguous, used := 0, 0, map[*truthCorrection]int{}
	for _, root := range []string{".", "wild"} {
		table := readTruthTable(t, root)
		for _, folder := range slices.Sorted(maps.Keys(table)) {
			bundle := corpus(t, path.Join(root, folder))
			want, stated := map[statement][]outcome{}, map[string]map[string]map[int]string{}
			for _, row := range table[folder] {
				if stated[row.source] == nil {
					stated[row.source] = linesByDigest(bundle[row.source])
				}
				if stated[row.source][row.digest] == nil {
					t.Errorf("the table lists %s for %s, which does not state it", row.digest, row.source)
				}
				isAmbiguous := false
				for line, text := range stated[row.source][row.digest] {
					outcomes := []outcome{row.outcome(t, bundle)}
					if c := correctionFor(folder, row, text); c != nil {
						outcomes = c.outcomes(row)
						used[c]++
					}
					want[statement{row.source, line, row.digest}] = outcomes
					isAmbiguous = isAmbiguous || len(outcomes) > 1
				}
				if rows++; isAmbiguous {
					ambiguous++
				}
			}
			t.Run(folder, func(t *testing.T) { checkClaims(t, bundle, want) })
		}
	}
	for _, c := range truthCorrections {
		if used[c] != c.lines {
			t.Errorf("the correction for %s applies to %d lines, want %d", c.text, used[c], c.lines)
		}
	}
	t.Logf("%d rows, of which %d admit two outcomes", rows, ambiguous)
}

// readTruthTable returns the rows of the table in a folder of the corpus, by the bundle that they describe.
func readTruthTable(t *testing.T, root string) map[string][]truthRow {
	t.Helper()
	data, err := os.ReadFile(corpusPath(t, path.Join(root, "truth.tsv")))
	if err != nil {
		t.Fatal(err)
	}
	table := map[string][]truthRow{}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		if len(cells) != 5 {
			t.Fatalf("this row does not have five cells: %q", line)
		}
		table[cells[0]] = append(table[cells[0]], truthRow{source: cells[1], digest: cells[2], target: cells[3], label: cells[4]})
	}
	return table
}

// linesByDigest finds each run of exactly 64 hex digits in a text, and returns the lines that hold it by their numbers.
func linesByDigest(text string) map[string]map[int]string {
	found := map[string]map[int]string{}
	isNotHex := func(r rune) bool { return (r < '0' || r > '9') && (r < 'a' || r > 'f') }
	for i, line := range strings.Split(text, "\n") {
		for run := range strings.FieldsFuncSeq(strings.ToLower(line), isNotHex) {
			if len(run) != 2*sha256.Size {
				continue
			}
			if found[run] == nil {
				found[run] = map[int]string{}
			}
			found[run][i+1] = strings.TrimSpace(line)
		}
	}
	return found
}

// outcome works out what a claim with the row's digest must come to.
func (row truthRow) outcome(t *testing.T, bundle files) outcome {
	t.Helper()
	if row.target == "" {
		if row.label == "absent" {
			return outcome{status: "absent"}
		}
		return outcome{status: "opaque"}
	}
	content, isHere := bundle[row.target]
	fits := func(s string) bool { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) == row.digest }
	withLF := strings.ReplaceAll(content, "\r\n", "\n")
	status := "changed"
	switch {
	case fits(content):
		status = "match"
	case fits(withLF) || fits(strings.ReplaceAll(withLF, "\n", "\r\n")):
		status = "explained/line-endings"
	}
	if !isHere || row.label != "unsure" && !strings.HasPrefix(status, row.label) {
		t.Fatalf("the table says %s of %s, but hashing the file gives %s", row.label, row.target, status)
	}
	return outcome{status, row.target}
}

// checkClaims verifies a bundle, and holds its SHA-256 claims to exactly the wanted statements.
func checkClaims(t *testing.T, bundle files, want map[statement][]outcome) {
	var faults []string
	missing := maps.Clone(want)
	for _, c := range verify(t, bundle.input(), core.Options{}).Claims {
		at := statement{c.Source, c.Line, c.Digest}
		got := outcome{strings.TrimSuffix(string(c.Status)+"/"+string(c.Cause), "/"), c.Target}
		_, isWantedHere := bundle[c.Wanted]
		delete(missing, at)
		switch {
		case want[at] == nil && len(c.Digest) != 2*sha256.Size && c.Status == report.Opaque:
			// The tables list only SHA-256 digests.
		case !slices.Contains(want[at], got) || c.Algorithm != "sha256":
			faults = append(faults, fmt.Sprintf("%v: got %s %v, want sha256 and one of %v", at, c.Algorithm, got, want[at]))
		case got.status == "absent" && isWantedHere && !path.IsAbs(c.Name): // an absolute path is wanted by its base name alone
			faults = append(faults, fmt.Sprintf("%v: %s is reported as absent, but is here", at, c.Wanted))
		}
	}
	for at, outcomes := range missing {
		faults = append(faults, fmt.Sprintf("%v: got no claim, want one of %v", at, outcomes))
	}
	if len(faults) > 0 {
		const mostShown = 20
		slices.Sort(faults)
		t.Errorf("%d faults in %d statements:\n%s", len(faults), len(want), strings.Join(faults[:min(len(faults), mostShown)], "\n"))
	}
}
