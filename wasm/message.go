//go:build js && wasm

package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/assay-verify/assay/wasm/internal/wording"
)

// decodeField decodes one field of a request, by way of JSON.
func decodeField(request js.Value, name string, value any) error {
	return json.Unmarshal([]byte(js.Global().Get("JSON").Call("stringify", request.Get(name)).String()), value)
}

// asJSON encodes a reply, with the page's controls named in place of the command's flags.
func asJSON(reply any) (any, error) { return pageWording().JSON(reply) }

func pageWording() wording.Page {
	if latest == nil {
		return wording.For(nil)
	}
	return wording.For(latest.Report)
}
