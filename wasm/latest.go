//go:build js && wasm

package main

import (
	"bytes"
	"context"
	"errors"
	"syscall/js"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/wasm/internal/bridge"
)

// latest is the result that later requests are about.
var latest *core.Result

var errNoResult = errors.New("this report is no longer loaded; choose the files again")

// write returns the latest report as JSON, Markdown or HTML.
func write(request js.Value) (any, error) {
	if latest == nil {
		return nil, errNoResult
	}
	var out bytes.Buffer
	err := core.Write(&out, request.Get("form").String(), latest.Report, core.Style{All: request.Get("all").Truthy()})
	return bridge.Bytes(out.Bytes()), err
}

// view gives some lines of a file of the latest report.
func view(request js.Value) (any, error) {
	if latest == nil {
		return nil, errNoResult
	}
	at := core.Place{File: request.Get("file").String(), Line: request.Get("line").Int(), Column: request.Get("column").Int()}
	if field := request.Get("field"); field.Truthy() {
		at.Field = field.String()
	}
	file, err := latest.ViewAt(context.Background(), at, request.Get("first").Int(), request.Get("count").Int())
	if err != nil {
		return nil, err
	}
	return asJSON(file)
}

// markWriteUp gives a write-up of the latest report with its figures marked.
func markWriteUp(request js.Value) (any, error) {
	if latest == nil {
		return nil, errNoResult
	}
	marked, err := latest.MarkWriteUp(request.Get("path").String())
	if err != nil {
		return nil, err
	}
	return asJSON(marked)
}
