//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"hash"
	"io"
	"syscall/js"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/core/sigstore"
)

// workers is the number of the core's goroutines. They share one thread, but let the browser read and hash
// several files at once. Eight files fill the four SIMD lanes of two processor cores.
const workers = 8

// job is the part of a request that comes as JSON, which crosses into Go far
// faster than one value for each file.
type job struct {
	Files []offer `json:"files"`
	Loose bool    `json:"loose"`
	Trust trust   `json:"trust"`
}

func jobOf(request js.Value) (core.Input, core.Options, error) {
	var j job
	if err := json.Unmarshal([]byte(request.Get("job").String()), &j); err != nil {
		return core.Input{}, core.Options{}, fmt.Errorf("reading the request: %w", err)
	}
	policy, err := j.Trust.policy()
	host := request.Get("host")
	opts := core.Options{
		Policy:   policy,
		Workers:  workers,
		Sigstore: func(q sigstore.Question) (sigstore.Answer, error) { return askSigstore(host, q) },
		Detached: func(q detached.Question, content io.Reader) ([]detached.Answer, error) {
			return askDetached(host, q, content)
		},
		Progress: func(done, total int64) { host.Call("progress", done, total) },
	}
	if host.Get("newHash").Truthy() {
		opts.NewSHA256 = func() hash.Hash { return newKernelHash(host) }
	}
	return core.Input{Files: hostFiles(host, j.Files), Loose: j.Loose}, opts, err
}

func verify(request js.Value) (any, error) {
	latest = nil
	in, opts, err := jobOf(request)
	if err == nil {
		latest, err = core.Verify(context.Background(), in, opts)
	}
	if err != nil {
		return nil, err
	}
	return asJSON(answerOf(latest))
}
