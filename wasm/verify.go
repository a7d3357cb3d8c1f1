//go:build js && wasm

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash"
	"syscall/js"

	"github.com/assay-verify/assay/core"
)

// workers share one thread. They let the host read and hash several files at once.
const workers = 4

// job is the part of a request that comes as JSON, which crosses into Go far
// faster than one value for each file.
type job struct {
	Files []offer `json:"files"`
	Loose bool    `json:"loose"`
}

// summary is what the page shows. It spares the page parsing a large report.
type summary struct {
	Review    core.Review    `json:"review"`
	Documents any            `json:"documents"`
	Digest    string         `json:"digest"`
	Files     int            `json:"files"`
	Bytes     int64          `json:"bytes"`
	Statuses  map[string]int `json:"statuses"`
	LeftOut   []string       `json:"leftOut,omitempty"`
}

func verify(request js.Value) (any, error) {
	var j job
	if err := json.Unmarshal([]byte(request.Get("job").String()), &j); err != nil {
		return nil, fmt.Errorf("reading the request: %w", err)
	}
	host := request.Get("host")
	opts := core.Options{
		Workers:  workers,
		Progress: func(done, total int64) { host.Call("progress", done, total) },
	}
	if host.Get("digest").Truthy() {
		opts.NewSHA256 = func() hash.Hash { return &hostHash{host: host} }
	}
	result, err := core.Verify(context.Background(), core.Input{Files: hostFiles(host, j.Files), Loose: j.Loose}, opts)
	if err != nil {
		return nil, err
	}

	var report bytes.Buffer
	if err := core.WriteJSON(&report, result.Report); err != nil {
		return nil, err
	}
	shown, err := json.Marshal(summarise(result))
	if err != nil {
		return nil, err
	}
	return map[string]any{"report": bytesToJS(report.Bytes()), "summary": string(shown)}, nil
}

func summarise(result *core.Result) summary {
	report := result.Report
	statuses := map[string]int{}
	for _, file := range report.Files {
		statuses[string(file.Status)]++
	}
	return summary{
		Review:    core.NewReview(report),
		Documents: report.Summaries,
		Digest:    report.Bundle.Digest,
		Files:     report.Bundle.Files,
		Bytes:     report.Bundle.Bytes,
		Statuses:  statuses,
		LeftOut:   result.LeftOut,
	}
}
