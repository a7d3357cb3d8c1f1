//go:build js && wasm

package main

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"syscall/js"

	"github.com/assay-verify/assay/wasm/internal/bridge"

	"github.com/assay-verify/assay/core"
)

// mostListed bounds each list that goes to the page, whose thread has to take it in. The saved reports have all.
const mostListed = 1000

// answer is what the page shows of a result.
type answer struct {
	Review core.Review `json:"review"`
	// Totals holds the number of items that each group has in all.
	Totals    []int           `json:"totals"`
	Summaries any             `json:"summaries"`
	Map       []*core.Voucher `json:"map"`
	Bundle    any             `json:"bundle"`
	Files     fileColumns     `json:"files"`
	LeftOut   []string        `json:"leftOut"`
	IsArchive bool            `json:"isArchive"`
	WriteUps  any             `json:"writeUps"`
	// Missing gives the SHA-256 that is stated for each of the review's missing files, or "".
	Missing map[string]string `json:"missing"`
}

// fileColumns holds every file in two strings, which cross threads in no time where 100,000 objects would not.
type fileColumns struct {
	// Paths are joined by NUL.
	Paths string `json:"paths"`
	// Shares has a digit for each: its place in the review's coverage.
	Shares string `json:"shares"`
}

func first[T any](list []T) []T { return append([]T{}, list[:min(len(list), mostListed)]...) }

func answerOf(result *core.Result) answer {
	r := result.Report
	a := answer{Review: result.Review(), Totals: []int{}, Summaries: first(r.Summaries), Map: first(core.Vouchers(r)),
		Bundle: r.Bundle, LeftOut: first(result.LeftOut), IsArchive: result.IsArchive, WriteUps: first(result.WriteUps())}
	a.Review.Missing = first(a.Review.Missing)
	a.Missing = digestsOf(a.Review.Missing, r)
	for i, group := range a.Review.Groups {
		a.Totals, a.Review.Groups[i].Items = append(a.Totals, len(group.Items)), first(group.Items)
	}
	paths, shares := make([]string, len(r.Files)), make([]byte, len(r.Files))
	for i, file := range r.Files {
		paths[i], shares[i] = file.Path, '0'+byte(a.Review.ShareOf(r, file))
	}
	a.Files = fileColumns{strings.Join(paths, "\x00"), string(shares)}
	return a
}

func digestsOf(missing []string, r *core.Report) map[string]string {
	digests := make(map[string]string, len(missing))
	for _, path := range missing {
		digests[path] = ""
	}
	for _, c := range r.Claims {
		if _, isMissing := digests[c.Wanted]; isMissing && c.Algorithm == "sha256" {
			digests[c.Wanted] = c.Digest
		}
	}
	return digests
}

var errNoResult = errors.New("there is no report any more; check the files again")

// write gives the latest report in one of its forms.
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
