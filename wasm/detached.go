//go:build js && wasm

package main

import (
	"encoding/json"
	"errors"
	"io"
	"syscall/js"

	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/wasm/internal/bridge"
)

// askDetached checks a signature in the separate module wasm/detached, which reads the content a block at a time.
func askDetached(host js.Value, question detached.Question, content io.Reader) (answers []detached.Answer, err error) {
	var block []byte
	next := js.FuncOf(func(js.Value, []js.Value) any {
		return bridge.Promise(func() (any, error) {
			if len(block) < 1<<20 { // most signed files are short lists
				block = make([]byte, max(16*len(block), 4<<10))
			}
			n, err := io.ReadAtLeast(content, block, 1)
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return bridge.Bytes(block[:n]), err
		})
	})
	defer next.Release()
	encoded, _ := json.Marshal(question) // strings and bytes always encode
	reply, err := bridge.Await(host.Call("detached", string(encoded), next))
	if err == nil {
		err = json.Unmarshal([]byte(reply.String()), &answers)
	}
	return answers, err
}
