package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"
)

// longHistory is a stream for git fast-import. The claimed files change in the first commits, so the whole history is searched.
func longHistory(commits, files, changed int) *bytes.Buffer {
	stream, list := new(bytes.Buffer), new(strings.Builder)
	name := func(i int) string { return fmt.Sprintf("results/run-%d/%d.json", i%200, i/200) }
	content := func(i, version int) string { return fmt.Sprintf("{\"run\": %d, \"tps\": %d.5}\n", i, version) }
	put := func(path, content string) {
		fmt.Fprintf(stream, "M 100644 inline %s\ndata %d\n%s\n", path, len(content), content)
	}
	for c := range commits {
		fmt.Fprintf(stream, "commit refs/heads/main\ncommitter Test <test@example.com> %d +0000\ndata 4\nRun\n", 1_700_000_000+c)
		switch {
		case c == 0:
			for i := range files {
				put(name(i), content(i, 0))
			}
			for i := range changed {
				fmt.Fprintf(list, "%x  %s\n", sha256.Sum256([]byte(content(i, 0))), name(i))
			}
			put("SHA256SUMS", list.String())
		case c <= changed:
			put(name(c-1), content(c-1, c))
		default:
			i := changed + c*7919%(files-changed)
			put(name(i), content(i, c))
		}
	}
	return stream
}

func BenchmarkHistory(b *testing.B) {
	const changed = 20
	assay, folder := buildAssay(b), b.TempDir()
	generate := exec.Command("sh", "-c", "git init -q -b main && git fast-import --quiet && git reset -q --hard")
	generate.Dir, generate.Stdin = folder, longHistory(10_000, 20_000, changed)
	if printed, err := generate.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, printed)
	}
	if found := strings.Count(output(b, folder, "sh", "-c", `"$0" verify . --history --format json; [ $? = 1 ]`, assay), `"earlier"`); found != changed {
		b.Fatalf("history explains %d claims, want %d", found, changed)
	}
	measure := func(flag string) (seconds, peakMiB float64) {
		seconds = math.Inf(1)
		for range 3 {
			var took, kib float64
			printed := output(b, folder, "sh", "-c", `env time -q -f '%e %M' "$0" verify . "$1" 2>&1 >/dev/null | tail -n 1`, assay, flag)
			if _, err := fmt.Sscan(printed, &took, &kib); err != nil {
				b.Fatalf("%v: %s", err, printed)
			}
			seconds, peakMiB = min(seconds, took), max(peakMiB, kib/1024)
		}
		return seconds, peakMiB
	}
	plainSeconds, plainMiB := measure("--no-history")
	seconds, peakMiB := measure("--history")
	b.ReportMetric(plainSeconds, "plain-s")
	b.ReportMetric(seconds-plainSeconds, "added-s")
	b.ReportMetric(peakMiB-plainMiB, "added-MiB")
}
