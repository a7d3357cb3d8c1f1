package client_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"net/http/httptest"
	"os"
	"testing/fstest"
	"time"

	"github.com/assay-verify/assay/core/report"
	"github.com/assay-verify/assay/lambda"
	"github.com/assay-verify/assay/lambda/client"
)

// This example uploads an archive in which a file does not match its checksum, and reads the report.
func Example() {
	address, token, stop := startService()
	defer stop()
	archive := zipOf(fstest.MapFS{
		"run.log":    {Data: []byte("edited after the run\n")},
		"SHA256SUMS": {Data: []byte("5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03  run.log\n")},
	})

	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	service := client.Client{URL: address, Token: token}
	started, err := service.Upload(ctx, client.Upload{Name: "evidence.zip", Content: archive, Size: archive.Size()})
	check(err)
	result, data, err := service.Report(ctx, started.ID)
	check(err)
	fmt.Println(result.State, result.Verdict)

	var details report.Report
	check(json.Unmarshal(data, &details))
	for _, file := range details.Files {
		fmt.Println(file.Path, file.Status)
	}
	// Output:
	// done fail
	// SHA256SUMS root
	// run.log changed
}

// startService runs a service on 127.0.0.1, so that the example is complete.
// A program that calls a service elsewhere does not import package lambda.
func startService() (address, token string, stop func()) {
	folder, err := os.MkdirTemp("", "assay-example")
	check(err)
	service, err := lambda.Open(folder, lambda.Settings{Log: slog.New(slog.DiscardHandler)})
	check(err)
	server := httptest.NewServer(service)
	return server.URL, service.Token, func() {
		server.Close()
		check(service.Close())
		check(os.RemoveAll(folder))
	}
}

func zipOf(files fstest.MapFS) *bytes.Reader {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	check(writer.AddFS(files))
	check(writer.Close())
	return bytes.NewReader(archive.Bytes())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
