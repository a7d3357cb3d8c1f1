package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/uuid"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// evidence is a bundle that passes, with a trace of the given size that does not compress.
func evidence(traceBytes int) fstest.MapFS {
	trace := make([]byte, traceBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(trace)
	log := []byte("step 1 took 12 ms\n")
	summary := fmt.Appendf(nil, `{"files": [{"path": "logs/run é.log", "sha256": "%x"}]}`, sha256.Sum256(log))
	sums := fmt.Appendf(nil, "%x  summary.json\n%x  trace.bin\n", sha256.Sum256(summary), sha256.Sum256(trace))
	return fstest.MapFS{"SHA256SUMS": {Data: sums}, "summary.json": {Data: summary}, "logs/run é.log": {Data: log}, "trace.bin": {Data: trace}}
}

// archives returns the files as each kind of archive, by its name.
func archives(t *testing.T, files fs.FS) map[string][]byte {
	var zipped, tarred bytes.Buffer
	zipWriter, gzipWriter := zip.NewWriter(&zipped), gzip.NewWriter(&tarred)
	tarWriter := tar.NewWriter(gzipWriter)
	must(t, errors.Join(zipWriter.AddFS(files), zipWriter.Close(), tarWriter.AddFS(files), tarWriter.Close(), gzipWriter.Close()))
	return map[string][]byte{"run 1+é.zip": zipped.Bytes(), "run 1+é.tar.gz": tarred.Bytes()}
}

// commandReport returns what the command prints for the files as a folder.
func commandReport(t *testing.T, assay string, files fs.FS, wantExit int) []byte {
	t.Helper()
	folder := t.TempDir()
	must(t, os.CopyFS(folder, files))
	cmd := exec.Command(assay, "verify", "--format", "json", folder)
	report, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != wantExit {
		t.Fatalf("assay verify: %v, want exit status %d\n%s", err, wantExit, report)
	}
	return report
}

func (d *deployment) wantReport(t *testing.T, id string, want []byte) {
	t.Helper()
	if got := d.call(t, "GET /v1/results/"+id+"/report", nil); !bytes.Equal(got, want) {
		t.Errorf("the service's report:\n%s\nthe command's:\n%s", got, want)
	}
	var r result.Result
	var report core.Report
	must(t, errors.Join(json.Unmarshal(d.call(t, "GET /v1/results/"+id, nil), &r), json.Unmarshal(want, &report)))
	if r.State != result.Done || r.Verdict != report.Verdict || r.BundleDigest != report.Bundle.Digest ||
		r.ReportDigest != fmt.Sprintf("%x", sha256.Sum256(want)) || uuid.MustParse(r.ID).Version() != 7 {
		t.Errorf("the result %+v does not fit its report", r)
	}
}

func TestService(t *testing.T) {
	d := deploy(t)
	assay := build(t, "../../cmd/assay")
	honest, altered := evidence(100_000), evidence(100_000)
	altered["trace.bin"].Data[50_000]++

	t.Run("the report is the command's", func(t *testing.T) {
		want := commandReport(t, assay, honest, 0)
		for name, archive := range archives(t, honest) {
			d.wantReport(t, d.upload(t, "bundles/"+name, archive).ID, want)
			d.wantReport(t, d.post(t, name, archive).ID, want)
		}
	})

	t.Run("an upload of several ranges", func(t *testing.T) {
		large := evidence(20 << 20)
		want := commandReport(t, assay, large, 0)
		for name, archive := range archives(t, large) {
			d.wantReport(t, d.upload(t, "bundles/large/"+name, archive).ID, want)
		}
	})

	t.Run("each version has one result, whatever the order of events", func(t *testing.T) {
		const key = "bundles/overwritten.zip"
		first, second := archives(t, altered)["run 1+é.zip"], archives(t, honest)["run 1+é.zip"]
		older, newer := d.Put(t, key, first), d.Put(t, key, second)
		d.deliver(t, `{"Service":"Amazon S3","Event":"s3:TestEvent"}`,
			notification(newer, len(second)), notification(older, len(first)), notification(newer, len(second)))
		d.deliver(t, notification(older, len(first)))
		want := map[string][]byte{older.Version: commandReport(t, assay, altered, 1), newer.Version: commandReport(t, assay, honest, 0)}
		for _, r := range d.results(t, key, 2) {
			d.wantReport(t, r.ID, want[r.Version])
			delete(want, r.Version)
		}
	})

	t.Run("a damaged archive is refused", func(t *testing.T) {
		for name, archive := range archives(t, honest) {
			cut := archive[:len(archive)/2]
			for _, r := range []result.Result{d.upload(t, "bundles/cut/"+name, cut), d.post(t, name, cut)} {
				if r.State != result.Refused || r.Verdict != "" || !strings.Contains(r.Reason, name) {
					t.Errorf("%s: %+v", name, r)
				}
			}
		}
	})

	t.Run("a deleted upload is refused", func(t *testing.T) {
		upload := d.Put(t, "bundles/deleted.zip", []byte("x"))
		d.Delete(t, upload)
		d.deliver(t, notification(upload, 1))
		if r := d.results(t, upload.Key, 1)[0]; r.State != result.Refused || !strings.Contains(r.Reason, "deleted") {
			t.Errorf("%+v", r)
		}
	})

	t.Run("no token, no data", func(t *testing.T) {
		id := d.post(t, "note.txt", []byte("text")).ID
		for _, line := range []string{"POST /v1/verify?name=note.txt", "GET /v1/results/" + id, "GET /v1/results/" + id + "/report"} {
			if status, body := d.request(t, "", line, []byte("text")); status != http.StatusUnauthorized {
				t.Errorf("%s: %d %s", line, status, body)
			}
		}
	})
}
