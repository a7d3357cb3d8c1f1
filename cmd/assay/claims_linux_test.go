package main

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkRepeatedClaims gives the peak of memory for 35 MB of claims, which deflate packs into about 122 KB.
func BenchmarkRepeatedClaims(b *testing.B) {
	const size = 35_000_000
	assay, line := buildAssay(b), listLine("a", "a.txt")
	digest, members := line[:64], map[string]string{}
	for i := range 150 {
		members[fmt.Sprint(i, "/SHA256SUMS")] = strings.Repeat(line, size/150/len(line))
	}
	for name, contents := range map[string]map[string]string{
		"list":    {"SHA256SUMS": strings.Repeat(line, size/len(line))},
		"members": members,
		"log":     oneFile("a.log", "", "wrote a.txt, then "+digest+"\n", "")(size),
		"json":    oneFile("a.json", "[", `{"path": "a.txt", "sha256": "`+digest+`"},`, "{}]")(size),
		"csv":     oneFile("a.csv", "file,sha256\n", "a.txt,"+digest+"\n", "")(size),
	} {
		b.Run(name, func(b *testing.B) {
			seconds, peak := cost(b, assay, writeFiles(b, contents))
			for unit, value := range map[string]float64{"ns/op": 0, "s": seconds, "peak-MiB": peak} {
				b.ReportMetric(value, unit)
			}
		})
	}
}
