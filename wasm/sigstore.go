//go:build js && wasm

package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/assay-verify/assay/core/sigstore"
	"github.com/assay-verify/assay/wasm/internal/bridge"
)

// askSigstore checks a signature in the separate module wasm/sigstore, which the worker loads on first use.
func askSigstore(host js.Value, question sigstore.Question) (answer sigstore.Answer, err error) {
	encoded, _ := json.Marshal(question) // strings always encode
	reply, err := bridge.Await(host.Call("sigstore", string(encoded)))
	if err == nil {
		err = json.Unmarshal([]byte(reply.String()), &answer)
	}
	return answer, err
}
