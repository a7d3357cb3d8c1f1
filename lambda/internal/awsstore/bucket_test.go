package awsstore

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/assay-verify/assay/lambda/internal/job"
)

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
