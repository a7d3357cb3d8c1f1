//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"hash"
	"syscall/js"

	"github.com/assay-verify/assay/core"
)

// workers share one thread. They let the host read and hash several files at once.
const workers = 4

// latest is the result that later requests are about.
var latest *core.Result

// job is the part of a request that comes as JSON, which crosses into Go far
// faster than one value for each file.
type job struct {
	Files []offer `json:"files"`
	Loose bool    `json:"loose"`
	Trust trust   `json:"trust"`
}

// trust is what the user gave beside the files, as the command's --policy, --key and --expect.
type trust struct {
	Policy *given   `json:"policy"`
	Keys   []given  `json:"keys"`
	Expect []string `json:"expect"`
}

type given struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (t trust) policy() (policy core.Policy, err error) {
	if t.Policy != nil {
		if policy, err = core.ParsePolicy([]byte(t.Policy.Text)); err != nil {
			return policy, fmt.Errorf("the policy %s: %w", t.Policy.Name, err)
		}
	}
	for _, key := range t.Keys {
		if policy, err = policy.WithSigner(key.Text); err != nil {
			return policy, fmt.Errorf("%s: %w", key.Name, err)
		}
	}
	policy.Expect = append(policy.Expect, t.Expect...)
	return policy, nil
}

func verify(request js.Value) (any, error) {
	latest = nil
	var j job
	if err := json.Unmarshal([]byte(request.Get("job").String()), &j); err != nil {
		return nil, fmt.Errorf("reading the request: %w", err)
	}
	policy, err := j.Trust.policy()
	if err != nil {
		return nil, err
	}
	host := request.Get("host")
	opts := core.Options{
		Policy:   policy,
		Workers:  workers,
		Progress: func(done, total int64) { host.Call("progress", done, total) },
	}
	if host.Get("newHash").Truthy() {
		opts.NewSHA256 = func() hash.Hash { return newKernelHash(host) }
	}
	if latest, err = core.Verify(context.Background(), core.Input{Files: hostFiles(host, j.Files), Loose: j.Loose}, opts); err != nil {
		return nil, err
	}
	return asJSON(answerOf(latest))
}

func asJSON(value any) (any, error) {
	encoded, err := json.Marshal(value)
	return string(encoded), err
}
