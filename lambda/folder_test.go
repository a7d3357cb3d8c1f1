package lambda_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/assay-verify/assay/lambda"
	"github.com/assay-verify/assay/lambda/client"
	"github.com/assay-verify/assay/lambda/internal/api"
	"github.com/assay-verify/assay/lambda/internal/local"
	"github.com/assay-verify/assay/lambda/internal/result"
)

func TestABackupTakenDuringUploadsRestoresWhole(t *testing.T) {
	s := start(t)
	token, err := lambda.LocalTokens(s.folder).Add(t.Context(), "ci")
	must(t, err)
	var posted result.Result
	var published api.Publication
	must(t, json.Unmarshal(s.call("POST /v1/verify?name=a.txt", "text", 200, "done"), &posted))
	must(t, json.Unmarshal(s.call("PUT /v1/results/"+posted.ID+"/publication", "", 200, ""), &published))
	key := s.call("GET /v1/key", "", 200, "")

	var senders sync.WaitGroup
	var isOver atomic.Bool
	acknowledged := make(chan string, 1000)
	for sender := range 3 {
		senders.Go(func() {
			for i := 0; i < 300 && !isOver.Load(); i++ {
				content := strings.NewReader(fmt.Sprint(sender, i))
				r, err := client.Client{URL: s.url, Token: token}.Upload(t.Context(), client.Upload{Name: "a.txt", Content: content, Size: content.Size()})
				if acknowledged <- r.ID; err != nil {
					t.Error(err)
				}
			}
		})
	}
	var ids []string
	for range 15 {
		ids = append(ids, <-acknowledged)
	}
	file, folder := filepath.Join(t.TempDir(), "backup.tar.gz"), t.TempDir()
	_, err = lambda.Backup(t.Context(), s.folder, file)
	isOver.Store(true)
	senders.Wait()
	must(t, err)
	manifest, err := lambda.Restore(t.Context(), file, folder)
	must(t, err)

	restored, err := lambda.Open(folder, lambda.Settings{Token: "secret", Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	server := httptest.NewServer(restored)
	defer func() { server.Close(); restored.Close() }()
	s.url = server.URL
	s.call("GET /v1/key", "", 200, string(key))
	s.call("GET /v1/published/"+published.Address, "", 200, posted.ID)
	var page api.Page
	must(t, json.Unmarshal(s.call("GET /v1/results", "", 200, ""), &page))
	for _, r := range page.Results {
		if r.State != result.Waiting {
			ids = append(ids, r.ID)
		}
	}
	for _, id := range ids {
		_, _, err := client.Client{URL: s.url, Token: token}.Report(t.Context(), id)
		must(t, err)
		s.call("GET /v1/results/"+id+"/receipt", "", 200, "signatures")
	}
	if manifest.Results < 16 || manifest.Incomplete > 0 || len(manifest.LeftOut) > 0 {
		t.Errorf("%+v", manifest)
	}
}

func TestAJobOfAnOldBackupIsNotTakenForLost(t *testing.T) {
	folder, quiet := t.TempDir(), slog.New(slog.DiscardHandler)
	data, err := local.OpenFolder(folder, quiet)
	must(t, err)
	old := result.New(result.Running, "")
	old.Source, old.Created = "uploads/"+old.ID+"/a.txt", old.Created.AddDate(0, 0, -7)
	must(t, data.Bucket.Put(t.Context(), old.Source, []byte(strings.Repeat("a line\n", 1<<17))))
	objects, err := data.Bucket.List(t.Context(), old.Source, time.Now())
	must(t, err)
	old.ETag = objects[0].ETag
	_, err = data.Records.Advance(t.Context(), old, "")
	must(t, errors.Join(err, data.Close()))

	service, err := lambda.Open(folder, lambda.Settings{Log: quiet})
	must(t, err)
	server := httptest.NewServer(service)
	defer func() { server.Close(); service.Close() }()
	_, _, err = client.Client{URL: server.URL, Token: service.Token}.Report(t.Context(), old.ID)
	must(t, err)
}

func TestAnUploadThatCannotFinishIsRefusedBeforeItIsSent(t *testing.T) {
	s := start(t)
	s.call("POST /v1/uploads", `{"name": "a.zip", "bytes": 4000000000000}`, 413, "a.zip cannot be taken")
	s.call("GET /v1/results", "", 200, `"results":[]`)
}
