package storetest

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/isolate"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/local"
	"github.com/assay-verify/assay/lambda/internal/result"
)

func TestMain(m *testing.M) {
	isolate.RunIfWorker()
	os.Exit(m.Run())
}

// greedyBundle is a small zip whose one document takes far more memory than the least budget.
func greedyBundle(t *testing.T) []byte {
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	table, err := zipper.Create("data.csv")
	must(t, err)
	fmt.Fprintln(table, "request,prompt_sha256")
	for n := range 150_000 {
		fmt.Fprintf(table, "r%d,%s\n", n, job.Digest([]byte{byte(n)}))
	}
	must(t, zipper.Close())
	return archive.Bytes()
}

func ranOutOfMemory(r result.Result) bool {
	return r.Final() && r.State == result.Error && strings.Contains(r.Reason, "ran out of memory") && r.ReceiptDigest != ""
}

type inMemory struct{ *bytes.Reader }

func (inMemory) Close() error { return nil }

// bundleOf returns the n-th bundle, of which every third is altered, and the report on it as a folder.
func bundleOf(n int) (fstest.MapFS, []byte) {
	data := fmt.Appendf(nil, "run %d\n", n)
	files := fstest.MapFS{"SHA256SUMS": {Data: fmt.Appendf(nil, "%s  result.txt\n", job.Digest(data))}, "result.txt": {Data: data}}
	if n%3 == 0 {
		data[0] = 'R'
	}
	var in core.Input
	for name, file := range files {
		in.Files = append(in.Files, core.File{Path: name, Size: int64(len(file.Data)), Open: func() (core.Content, error) { return inMemory{bytes.NewReader(file.Data)}, nil }})
	}
	verified, _ := core.Verify(context.Background(), in, core.Options{})
	var report bytes.Buffer
	_ = core.WriteJSON(&report, verified.Report)
	return files, report.Bytes()
}

func (s store) runner(t testing.TB) *job.Runner {
	key, err := local.LoadKey(filepath.Join(t.TempDir(), "key.pem"))
	must(t, err)
	return &job.Runner{
		Bucket: s.bucket, Records: s.records, Log: slog.New(slog.DiscardHandler),
		Policy:   func(context.Context) (core.Policy, error) { return core.Policy{}.Canonical() },
		Key:      func(context.Context) (crypto.Signer, error) { return key, nil },
		Announce: func(context.Context, result.Result) error { return nil },
	}
}

// flaky fails one call in twelve, before or after it has taken effect. Half of those calls end the worker instead.
type flaky struct{ faults, kills atomic.Int32 }

func (f *flaky) around(call func() error, mayKill bool) error {
	switch rand.IntN(48) {
	case 0:
		f.faults.Add(1)
		return io.ErrUnexpectedEOF // the error of a broken connection, and also that of an archive cut short
	case 1:
		f.faults.Add(1)
		return errors.Join(call(), errors.New("the answer was lost"))
	case 2, 3:
		if mayKill {
			if f.kills.Add(1)%2 == 0 {
				_ = call()
			}
			runtime.Goexit()
		}
	}
	return call()
}

type flakyBucket struct {
	job.Bucket
	flaky *flaky
}

func (b flakyBucket) ReadRange(ctx context.Context, u job.Upload, p []byte, off int64) error {
	return b.flaky.around(func() error { return b.Bucket.ReadRange(ctx, u, p, off) }, false)
}

func (b flakyBucket) Put(ctx context.Context, key string, data []byte) error {
	return b.flaky.around(func() error { return b.Bucket.Put(ctx, key, data) }, true)
}

type flakyRecords struct {
	job.Records
	flaky *flaky
}

func (r flakyRecords) Begin(ctx context.Context, u job.Upload, record result.Result) (got result.Result, err error) {
	err = r.flaky.around(func() (err error) { got, err = r.Records.Begin(ctx, u, record); return err }, true)
	return got, err
}

func (r flakyRecords) Advance(ctx context.Context, record result.Result, from result.State) (got result.Result, err error) {
	err = r.flaky.around(func() (err error) { got, err = r.Records.Advance(ctx, record, from); return err }, true)
	return got, err
}

func (s store) testLoad(t *testing.T) {
	want, events := map[string][]byte{}, []job.Upload{}
	greedy, crashing := greedyBundle(t), map[string]bool{}
	for n := range s.load {
		files, report := bundleOf(n)
		var archive bytes.Buffer
		zipper := zip.NewWriter(&archive)
		must(t, errors.Join(zipper.AddFS(files), zipper.Close()))
		key, data := fmt.Sprintf("bundles/run %d+.zip", n), archive.Bytes()
		if n%100 == 10 {
			crashing[key], data = true, greedy
		}
		upload := s.put(key, data)
		want[upload.Key], events = report, append(events, slices.Repeat([]job.Upload{upload}, 1+n%3)...)
	}
	rand.Shuffle(len(events), reflect.Swapper(events))

	jobs, chaos := s.runner(t), new(flaky)
	jobs.Bucket, jobs.Records = flakyBucket{s.bucket, chaos}, flakyRecords{s.records, chaos}
	var announced sync.Map
	jobs.Announce = func(_ context.Context, r result.Result) error {
		return chaos.around(func() error {
			if before, loaded := announced.LoadOrStore(r.Source, r); loaded && !reflect.DeepEqual(before, r) {
				t.Errorf("%s was announced as %+v and as %+v", r.Source, before, r)
			}
			return nil
		}, true)
	}
	// To keep the test cheap, only every tenth bundle goes to a worker process. The crashing ones are among them.
	isolated := *jobs
	isolated.Workers = isolate.NewPool(2, isolate.LeastBudget, "raise the budget")
	defer isolated.Workers.Close()
	queue := make(chan job.Upload, len(events))
	var undelivered sync.WaitGroup
	undelivered.Add(len(events))
	for _, event := range events {
		queue <- event
	}
	for range s.workers {
		go func() {
			for event := range queue {
				succeeded, jobs := false, jobs
				if strings.HasSuffix(event.Key, "0+.zip") {
					jobs = &isolated
				}
				var worker sync.WaitGroup
				worker.Go(func() {
					id, err := jobs.Begin(t.Context(), event)
					succeeded = err == nil && jobs.Resume(t.Context(), id) == nil
				})
				if worker.Wait(); succeeded {
					undelivered.Done()
				} else {
					queue <- event
				}
			}
		}()
	}
	undelivered.Wait()
	close(queue)

	results, err := s.records.List(t.Context(), result.Query{Limit: 2 * s.load})
	if err != nil || len(results) != s.load {
		t.Fatalf("%d uploads have %d results, %v", s.load, len(results), err)
	}
	for _, r := range results {
		if crashing[r.Source] {
			if _, ok := announced.Load(r.Source); !ok || !ranOutOfMemory(r) {
				t.Errorf("%+v: announced %t; want an error for memory", r, ok)
			}
			delete(crashing, r.Source)
			continue
		}
		report, err := s.bucket.Get(t.Context(), job.ReportKey(r.ReportDigest))
		_, receiptErr := s.bucket.Get(t.Context(), job.ReceiptKey(r.ReceiptDigest))
		if _, ok := announced.Load(r.Source); !ok || errors.Join(err, receiptErr) != nil || r.State != result.Done || !bytes.Equal(report, want[r.Source]) {
			t.Errorf("%+v: announced %t, %v, %v", r, ok, err, receiptErr)
		}
		delete(want, r.Source)
	}
	if posted, err := s.postGreedy(t, isolated.Workers, greedy); err != nil || !ranOutOfMemory(posted) {
		t.Errorf("a posted file gives %+v, %v", posted, err)
	}
	t.Logf("%d uploads, %d events, %d faults, %d workers killed", s.load, len(events), chaos.faults.Load(), chaos.kills.Load())
}

func (s store) postGreedy(t *testing.T, workers *isolate.Pool, data []byte) (result.Result, error) {
	jobs := s.runner(t)
	jobs.Workers = workers
	return jobs.VerifyFile(t.Context(), job.Submission{Name: "greedy.zip"}, data)
}

func (s store) testEndings(t *testing.T) {
	jobs := s.runner(t)
	begin := func(key string) string {
		id, err := jobs.Begin(t.Context(), s.put(key, []byte("text")))
		must(t, err)
		return id
	}
	late, dead, lost := begin("bundles/late"), begin("bundles/dead"), begin("bundles/lost")
	waiting, _, err := jobs.StartUpload(t.Context(), job.Submission{Name: "never.zip"}, 1)
	must(t, err)
	hurried, cancel := context.WithTimeout(t.Context(), 4*time.Second)
	defer cancel()
	must(t, errors.Join(jobs.Resume(hurried, late), jobs.Abandon(t.Context(), dead), jobs.Sweep(t.Context(), time.Now().Add(time.Hour))))
	if r, _ := s.records.Get(t.Context(), waiting.ID); r.Final() {
		t.Error("an upload expired after an hour")
	}
	must(t, errors.Join(jobs.Sweep(t.Context(), time.Now().Add(48*time.Hour)), jobs.Resume(t.Context(), dead)))
	for id, want := range map[string]string{late: "error: the bundle could not be verified in the time", dead: "error: the service failed", lost: "error: the job was lost", waiting.ID: "refused: the upload expired"} {
		if r, err := s.records.Get(t.Context(), id); err != nil || !strings.HasPrefix(string(r.State)+": "+r.Reason, want) || r.ReceiptDigest == "" {
			t.Errorf("got %+v, %v; want %s", r, err, want)
		}
	}
}
