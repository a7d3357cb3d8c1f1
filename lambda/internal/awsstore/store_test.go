package awsstore

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/assay-verify/assay/lambda/internal/awstest"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func begin(t *testing.T, table *Table, u job.Upload) result.Result {
	t.Helper()
	r, err := result.New(u.Key, u.Version)
	must(t, err)
	r, err = table.Begin(t.Context(), u, r)
	must(t, err)
	return r
}

func TestStore(t *testing.T) {
	stack := awstest.Start(t, "../../../template.yaml")
	bucket, table := NewBucket(stack.Versity, awstest.Bucket), NewTable(stack.Moto, awstest.Table)

	t.Run("a read is pinned to its upload", func(t *testing.T) {
		old := stack.Put(t, "bundles/a", []byte("first bytes"))
		current := stack.Put(t, "bundles/a", []byte("later bytes, and more"))
		for want, u := range map[string]job.Upload{"rst": old, "ter": {Key: current.Key, ETag: current.ETag}} {
			got := make([]byte, 3)
			if err := bucket.ReadRange(t.Context(), u, got, 2); err != nil || string(got) != want {
				t.Errorf("%+v: read %q, %v; want %q", u, got, err, want)
			}
		}
		if size, err := bucket.Size(t.Context(), old); err != nil || size != 11 {
			t.Errorf("size = %d, %v; want 11", size, err)
		}
		stack.Delete(t, old)
		for _, u := range []job.Upload{old, {Key: old.Key, ETag: old.ETag}} {
			if err := bucket.ReadRange(t.Context(), u, make([]byte, 3), 0); !errors.Is(err, job.ErrGone) {
				t.Errorf("%+v: %v, want ErrGone", u, err)
			}
		}
	})

	t.Run("a report's URL needs no credentials", func(t *testing.T) {
		must(t, bucket.PutReport(t.Context(), "abc", []byte("{}\n")))
		url, err := bucket.ReportURL(t.Context(), "abc")
		must(t, err)
		response, err := http.Get(url)
		must(t, err)
		defer response.Body.Close()
		if got, err := io.ReadAll(response.Body); err != nil || string(got) != "{}\n" {
			t.Errorf("got %q, %v", got, err)
		}
	})

	t.Run("an upload has one result, which is finished once", func(t *testing.T) {
		upload := job.Upload{Key: "bundles/once", Version: "1"}
		first, second := begin(t, table, upload), begin(t, table, upload)
		if !reflect.DeepEqual(first, second) {
			t.Fatalf("began both %+v and %+v", first, second)
		}
		first.Refuse("damaged")
		second.Finish(result.Done)
		must(t, table.Finish(t.Context(), first))
		must(t, table.Finish(t.Context(), second))
		if got := begin(t, table, upload); !reflect.DeepEqual(got, first) {
			t.Errorf("got %+v, want %+v", got, first)
		}
	})

	t.Run("a list is newest first and goes on from an ID", func(t *testing.T) {
		var ids []string
		for _, version := range []string{"1", "2", "3", "4"} {
			ids = append(ids, begin(t, table, job.Upload{Key: "bundles/list", Version: version}).ID)
		}
		for before, want := range map[string][]string{"": {ids[3], ids[2]}, ids[2]: {ids[1], ids[0]}, ids[0]: nil} {
			found, err := table.List(t.Context(), result.Query{Source: "bundles/list", Before: before, Limit: 2})
			must(t, err)
			if !slices.EqualFunc(found, want, func(r result.Result, id string) bool { return r.ID == id }) {
				t.Errorf("before %q: got %+v, want %v", before, found, want)
			}
		}
	})

	t.Run("an unknown ID or format is an error", func(t *testing.T) {
		if _, err := table.Get(t.Context(), "unknown"); !errors.Is(err, result.ErrNotFound) {
			t.Errorf("got %v, want ErrNotFound", err)
		}
		must(t, table.Finish(t.Context(), result.Result{Schema: "assay.result/v2", ID: "later", Source: "x"}))
		if _, err := table.Get(t.Context(), "later"); err == nil || !strings.Contains(err.Error(), "assay.result/v2") {
			t.Errorf("got %v, want an error that names the format", err)
		}
	})
}

func TestBrokenBodyIsFetchedAgain(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "4")
		_, _ = io.WriteString(w, "data"[:2*requests.Add(1)])
	}))
	defer server.Close()
	bucket := NewBucket(aws.Config{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{}}, "evidence")
	got := make([]byte, 4)
	if err := bucket.ReadRange(t.Context(), job.Upload{Key: "a", Version: "1"}, got, 0); err != nil || string(got) != "data" {
		t.Errorf("read %q, %v", got, err)
	}
}
