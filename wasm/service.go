//go:build js && wasm

package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"syscall/js"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/wasm/internal/bridge"
)

// openReport makes a stored report the latest one.
func openReport(request js.Value) (any, error) {
	report, err := core.ParseReport([]byte(request.Get("report").String()))
	if err != nil {
		return nil, err
	}
	latest = &core.Result{Report: report}
	return asJSON(answerOf(latest))
}

// tarHeaders returns the bytes that go before, between and after some files to make a tar of them.
func tarHeaders(request js.Value) (any, error) {
	var files []offer
	if err := decodeField(request, "files", &files); err != nil {
		return nil, err
	}
	pieces, err := core.TarGlue(hostFiles(js.Undefined(), files))
	arrays := make([]any, len(pieces))
	for i, piece := range pieces {
		arrays[i] = bridge.Bytes(piece)
	}
	return arrays, err
}

// checkReceipt fails unless a key signed a receipt, and the receipt is for one result and its report.
func checkReceipt(request js.Value) (any, error) {
	key, stored := request.Get("key").String(), []byte(request.Get("report").String())
	receipt, err := core.OpenReceipt(request.Get("receipt").String(), key)
	switch {
	case err != nil:
		return nil, err
	case receipt.ID != request.Get("result").String():
		return nil, fmt.Errorf("the receipt is for another result, %s", receipt.ID)
	case receipt.ReportDigest != fmt.Sprintf("%x", sha256.Sum256(stored)):
		return nil, errors.New("the receipt is for another report, not the one that the service returned")
	}
	trusting, err := core.Policy{}.WithSigner(key)
	if err != nil {
		return nil, err
	}
	return asJSON(map[string]any{"signer": strings.Join(trusting.Fingerprints(), ", "), "verdict": receipt.Verdict, "time": receipt.Time})
}
