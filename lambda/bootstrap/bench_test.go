package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/internal/testkit/bench"
	"github.com/assay-verify/assay/lambda/internal/awstest"
)

// largeTar writes a bundle that passes, whose one large file is a hole on disk.
func largeTar(b *testing.B, size int64) *os.File {
	digest, block := sha256.New(), make([]byte, 1<<20)
	for range size >> 20 {
		digest.Write(block)
	}
	list := fmt.Appendf(nil, "%x  weights.bin\n", digest.Sum(nil))
	glue, glueErr := core.TarGlue([]core.File{{Path: "SHA256SUMS", Size: int64(len(list))}, {Path: "weights.bin", Size: size}})
	file, err := os.Create(filepath.Join(b.TempDir(), "large.tar"))
	must(b, errors.Join(glueErr, err))
	b.Cleanup(func() { file.Close() })
	head := slices.Concat(glue[0], list, glue[1])
	_, headErr := file.WriteAt(head, 0)
	_, endErr := file.WriteAt(glue[2], int64(len(head))+size)
	must(b, errors.Join(headErr, endErr))
	return file
}

// peakMiB returns the most memory that any running process of a program has held.
func peakMiB(b testing.TB, program string) (peak float64) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if exe, _ := os.Readlink(process + "/exe"); exe == program {
			peak = max(peak, bench.PeakMiB(b, process))
		}
	}
	if peak == 0 {
		b.Skip("this system does not tell a process's peak memory")
	}
	return peak
}

// BenchmarkLargeArchive has the real bootstrap verify 2 GiB from S3.
func BenchmarkLargeArchive(b *testing.B) {
	const size = 2 << 30
	d := deploy(b)
	upload := d.PutFrom(b, "bundles/large.tar", largeTar(b, size))
	b.SetBytes(size)
	b.ResetTimer()
	d.deliver(b, notification(upload, size))
	if r := d.results(b, upload.Key, 1)[0]; r.Verdict != core.Pass {
		b.Fatalf("%+v", r)
	}
	b.ReportMetric(peakMiB(b, d.bootstrap), "peak-MiB")
}

// BenchmarkStart measures from starting the program until it asks Lambda for its first event.
func BenchmarkStart(b *testing.B) {
	bootstrap, asked := build(b, "."), make(chan struct{})
	runtimeAPI := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		<-r.Context().Done()
	}))
	defer runtimeAPI.Close()
	for b.Loop() {
		cmd := exec.Command(bootstrap)
		cmd.Env = append(new(awstest.Stack).Env(runtimeAPI.URL, runtimeAPI.URL), "AWS_LAMBDA_RUNTIME_API="+runtimeAPI.Listener.Addr().String(),
			"ASSAY_BUCKET=b", "ASSAY_TABLE=t", "ASSAY_KEY=k", "ASSAY_QUEUE=q", "ASSAY_DEAD_LETTERS=d")
		must(b, cmd.Start())
		<-asked
		b.StopTimer()
		_, _ = cmd.Process.Kill(), cmd.Wait()
		b.StartTimer()
	}
}
