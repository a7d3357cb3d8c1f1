package awsstore_test

import (
	"archive/tar"
	"bytes"
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/internal/testkit/bench"
	"github.com/assay-verify/assay/lambda/internal/awsstore"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/local"
	"github.com/assay-verify/assay/lambda/internal/result"
)

const connectionBytesPerSecond = 85e6

// throttled paces one response as S3 does one connection.
type throttled struct {
	*bytes.Reader
	start time.Time
	sent  int
}

func (t *throttled) Read(p []byte) (int, error) {
	n, err := t.Reader.Read(p)
	t.sent += n
	time.Sleep(time.Until(t.start.Add(time.Duration(float64(t.sent) / connectionBytesPerSecond * float64(time.Second)))))
	return n, err
}

// BenchmarkThrottledObject has the Lambda's own job read through the AWS SDK. The server only
// holds one object in memory: a whole S3 on the same cores would be most of what is measured.
func BenchmarkThrottledObject(b *testing.B) {
	object := bytes.NewBuffer(make([]byte, 0, bench.GiB+bench.MiB))
	archive := tar.NewWriter(object)
	if err := errors.Join(archive.AddFS(os.DirFS(bench.NewFolder(b, 1, bench.GiB).Path)), archive.Close()); err != nil {
		b.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPut {
			w.Header().Set("ETag", `"1"`)
			http.ServeContent(w, r, "a.tar", time.Unix(1, 0), &throttled{Reader: bytes.NewReader(object.Bytes()), start: time.Now()})
		}
	}))
	defer server.Close()

	records, recordsErr := local.OpenRecords(filepath.Join(b.TempDir(), "records"))
	key, keyErr := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err := errors.Join(recordsErr, keyErr); err != nil {
		b.Fatal(err)
	}
	defer records.Close()
	jobs := &job.Runner{
		Bucket:  awsstore.NewBucket(aws.Config{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{}}, "evidence"),
		Records: records, Log: slog.New(slog.DiscardHandler),
		Policy: func(context.Context) (core.Policy, error) { return core.Policy{}, nil },
		Key:    func(context.Context) (crypto.Signer, error) { return key, nil },
		Announce: func(_ context.Context, r result.Result) error {
			if r.Verdict != core.Pass {
				return fmt.Errorf("want a pass, got %+v", r)
			}
			return nil
		},
	}
	assay := func() string {
		id, err := jobs.Begin(b.Context(), job.Upload{Key: "bundles/" + rand.Text() + ".tar", ETag: "1"})
		if err = errors.Join(err, jobs.Resume(b.Context(), id)); err != nil {
			b.Fatal(err)
		}
		return id
	}
	oneConnection := func() string {
		response, err := http.Get(server.URL)
		if err != nil {
			b.Fatal(err)
		}
		defer response.Body.Close()
		digest := sha256.New()
		_, _ = io.Copy(digest, response.Body) // the digest would show an error
		return hex.EncodeToString(digest.Sum(nil))
	}
	bench.Race(b, 4, []string{job.Digest(object.Bytes())}, bench.Contender{Run: assay}, map[string]bench.Contender{"one-connection": {Run: oneConnection}})
}
