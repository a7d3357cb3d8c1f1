//go:build js && wasm

// Wasm is the core behind a message interface, for the page's worker.
//
// It defines one global function, assayCore(request), which gives a promise of
// the reply. A request's type picks its handler. A request that cannot be
// answered rejects the promise with an Error whose message is for the user.
// web/page/worker/core.d.ts has the shapes of requests and replies.
//
// In this package, the host is the JavaScript object in a request whose methods
// read and hash the user's files. web/page/worker/host.js implements it.
package main

import (
	"errors"
	"fmt"
	"syscall/js"

	"github.com/assay-verify/assay/wasm/internal/bridge"
)

var handlers = map[string]func(request js.Value) (reply any, err error){
	"verify":  verify,
	"compare": compare,
	"write":   write,
	"view":    view,
	"mark":    markWriteUp,
	"open":    openReport,
	"glue":    tarHeaders,

	"contrast": contrastWithRecord,
	"receipt":  checkReceipt,

	"recognise":    recognise,
	"policy":       writePolicy,
	"tryAllowance": tryAllowance,
}

func main() {
	js.Global().Set("assayCore", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return bridge.Promise(func() (any, error) { return handle(args[0]) })
	}))
	select {}
}

func handle(request js.Value) (any, error) {
	kind := request.Get("type").String()
	handler, ok := handlers[kind]
	if !ok {
		return nil, fmt.Errorf("the page sent the unknown request %q; reload the page", kind)
	}
	reply, err := handler(request)
	if err != nil {
		return nil, errors.New(pageWording().Text(err.Error()))
	}
	return reply, nil
}
