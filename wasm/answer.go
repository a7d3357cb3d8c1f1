//go:build js && wasm

package main

import (
	"strings"

	"github.com/assay-verify/assay/core"
)

// mostListed limits each list that is sent to the page, so that the page stays responsive. Saved reports are not limited.
const mostListed = 1000

// answer is what the page shows of a result.
type answer struct {
	Review core.Review `json:"review"`
	// Totals holds the number of items in each group of the review, before the limit of mostListed.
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

// fileColumns describes all files in two strings, which pass between threads much faster than 100,000 objects.
type fileColumns struct {
	// Paths are joined by NUL.
	Paths string `json:"paths"`
	// Shares has one digit for each path: the index of the file's status in the review's coverage.
	Shares string `json:"shares"`
}

// truncated returns a copy of the first mostListed elements. It is never nil, so it encodes as a JSON array.
func truncated[T any](list []T) []T { return append([]T{}, list[:min(len(list), mostListed)]...) }

func answerOf(result *core.Result) answer {
	r := result.Report
	a := answer{Review: result.Review(), Totals: []int{}, Summaries: truncated(r.Summaries), Map: truncated(core.Vouchers(r)),
		Bundle: r.Bundle, LeftOut: truncated(result.LeftOut), IsArchive: result.IsArchive, WriteUps: truncated(result.WriteUps())}
	a.Review.Missing = truncated(a.Review.Missing)
	a.Missing = digestsOf(a.Review.Missing, r)
	for i, group := range a.Review.Groups {
		a.Totals, a.Review.Groups[i].Items = append(a.Totals, len(group.Items)), truncated(group.Items)
	}
	paths, shares := make([]string, len(r.Files)), make([]byte, len(r.Files))
	for i, file := range r.Files {
		paths[i], shares[i] = file.Path, '0'+byte(a.Review.ShareOf(r, file))
	}
	a.Files = fileColumns{strings.Join(paths, "\x00"), string(shares)}
	return a
}

// digestsOf maps each missing path to the SHA-256 that is stated for it, or to "".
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
