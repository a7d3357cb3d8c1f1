package core_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// claimShapes gives, by a file's name, a document of n claims on a.txt.
var claimShapes = map[string]func(n int) string{
	"SHA256SUMS": repeating("", "HEX  a.txt\n", ""),
	"a.hashdeep": repeating("%%%% HASHDEEP-1.0\n%%%% size,sha256,filename\n", "1,HEX,a.txt\n", ""),
	"a.log":      repeating("", "wrote a.txt, then HEX\n", ""),
	"line.md":    repeating("", "HEX ", ""),
	"a.json":     repeating("[", `{"path": "a.txt", "sha256": "HEX"},`, "0]"),
	"text.json":  repeating(`{"output": "`, `HEX  a.txt\n`, `"}`),
	"a.jsonl":    repeating("", `{"path": "a.txt", "sha256": "HEX"}`+"\n", ""),
	"a.csv":      repeating("file,sha256\n", "a.txt,HEX\n", ""),
	"table.md":   repeating("| file | sha256 |\n|-|-|\n", "| a.txt | HEX |\n", ""),
	"a.yaml":     repeating("", "- {path: a.txt, sha256: HEX}\n", ""),
	"a.toml":     repeating("", "[[files]]\npath = 'a.txt'\nsha256 = 'HEX'\n", ""),
	"a.ini":      repeating("", "path = a.txt\nsha256 = HEX\n", ""),
}

func repeating(head, repeated, tail string) func(int) string {
	return func(n int) string {
		return head + strings.Repeat(strings.ReplaceAll(repeated, "HEX", sum("a")), n) + tail
	}
}

func withClaimLimit(claims, workers int) core.Options {
	return core.Options{Policy: core.Policy{Limits: core.Limits{Claims: policy.ClaimLimit(claims)}}, Workers: workers}
}

func isPastClaimLimit(err error) bool {
	refusal, ok := errors.AsType[*core.Refusal](err)
	return ok && strings.Contains(refusal.Reason, "--max-claims")
}

func TestTheLimitOnClaimsIsExactForEachShapeAndAnyNumberOfWorkers(t *testing.T) {
	const each = 20
	all := files{}
	for name, shape := range claimShapes {
		all[name] = shape(each)
		if _, err := core.Verify(t.Context(), files{name: all[name]}.input(), withClaimLimit(each-1, 1)); !isPastClaimLimit(err) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	total := each * len(all)
	for _, workers := range []int{1, 2, 16} {
		if r := verify(t, all.input(), withClaimLimit(total, workers)); len(r.Claims) != total {
			t.Errorf("%d workers: got %d claims, want %d", workers, len(r.Claims), total)
		}
		if _, err := core.Verify(t.Context(), all.input(), withClaimLimit(total-1, workers)); !isPastClaimLimit(err) {
			t.Errorf("%d workers: got %v", workers, err)
		}
	}
}

func allocations() (count, size uint64) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs, stats.TotalAlloc
}

func TestTheSearchStopsAtTheLimitOnClaims(t *testing.T) {
	const claims = 50_000
	for _, name := range []string{"SHA256SUMS", "a.log", "line.md", "text.json", "a.jsonl", "a.csv", "table.md"} {
		in := files{name: claimShapes[name](claims)}.input()
		before, _ := allocations()
		_, err := core.Verify(t.Context(), in, withClaimLimit(10, 1))
		if after, _ := allocations(); !isPastClaimLimit(err) || after-before > claims/2 {
			t.Errorf("%s: got %v after %d allocations", name, err, after-before)
		}
	}
}

func TestAmongVeryManyClaimsOnlyRepeatsAreLeftOut(t *testing.T) {
	skipIfShort(t)
	const lines = 60_000
	list := claimShapes["SHA256SUMS"](lines)
	for name, in := range map[string]files{
		"one list":  {"a.txt": "a", "SHA256SUMS": list + list + sum("b") + "  a.txt\n", "z.sha256": sum("a") + "  a.txt\n"},
		"two lists": {"a.txt": "a", "SHA256SUMS": strings.Repeat("\n", lines) + list + sum("b") + "  a.txt\n", "z.sha256": list},
	} {
		for _, workers := range []int{1, 4} {
			r := verify(t, in.input(), core.Options{Workers: workers})
			if len(r.Claims) != 3 || r.Claims[1].Status != report.Changed || r.Claims[1].Line != 2*lines+1 {
				t.Errorf("%s, %d workers: got %d claims, and the verdict %s", name, workers, len(r.Claims), r.Verdict)
			}
		}
	}
}

func TestMemoryIsLinearInTheSizeOfADocument(t *testing.T) {
	skipIfShort(t)
	hex, repeat := sum("a"), strings.Repeat
	for name, shape := range map[string]func(n int) string{
		"tables.md":     repeating("", "|file|sha256|\n|-|-|\n|a.txt|HEX|\n\n", ""),
		"links.md":      func(n int) string { return "|a|\n|-|\n|" + repeat("`a` ", n/10) + "|\n\n" + repeat("[a](", 10*n) },
		"long-key.json": func(n int) string { return `{"` + repeat("k ", 4*n) + `":[` + repeat(`"`+hex+`",`, n) + "0]}" },
		"long-size.json": func(n int) string {
			return `{"size":"` + repeat("k", 50*n) + `"` + repeat(`,"sha256":"`+hex+`"`, n) + "}"
		},
		"subtrees.json": func(n int) string {
			return repeat(`{"a_sha256":"`+hex+`","a":`, n/5) + `"` + repeat("a", 50*n) + `"` + repeat("}", n/5)
		},
		"indented.json": func(n int) string { return repeat("[", 2*n) + repeat("]", 2*n) },
	} {
		cost := func(n int) uint64 {
			in := files{name: shape(n), "SHA256SUMS": hex + "  " + name + "\n"}.input()
			_, before := allocations()
			verify(t, in, core.Options{Workers: 1})
			_, after := allocations()
			return after - before
		}
		if small, large := cost(500), cost(4000); large > 16*small {
			t.Errorf("%s: 8 times the input allocates %d times as much", name, large/small)
		}
	}
}

func TestTheJSONReportHasTheBytesOfOneEncoding(t *testing.T) {
	reports := []*core.Report{{}}
	for _, n := range []int{0, 1, 256, 257, 600} {
		in := files{"SHA256SUMS": claimShapes["SHA256SUMS"](n)}
		for i := range n {
			in[fmt.Sprintf("<%d>[].txt", i)] = "/home/somebody/"
		}
		reports = append(reports, verify(t, in.input(), core.Options{}))
	}
	for _, r := range reports {
		var got, want bytes.Buffer
		encoder := json.NewEncoder(&want)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := errors.Join(encoder.Encode(r), core.WriteJSON(&got, r)); err != nil || got.String() != want.String() {
			t.Errorf("the report of %d claims differs (error: %v)", len(r.Claims), err)
		}
	}
}
