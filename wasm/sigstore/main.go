//go:build js && wasm

// Sigstore is package core/sigstore as a module of its own, which the page's worker loads
// for the few bundles that need it. It is built with the tag "sigstore".
//
// It defines one global function, assaySigstore(question), from JSON to JSON.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/assay-verify/assay/core/sigstore"
)

func main() {
	js.Global().Set("assaySigstore", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var question sigstore.Question
		_ = json.Unmarshal([]byte(args[0].String()), &question) // the core encoded it
		answer, _ := json.Marshal(sigstore.Verify(question))    // strings always encode
		return string(answer)
	}))
	select {}
}
