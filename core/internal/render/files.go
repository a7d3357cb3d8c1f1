package render

import (
	"cmp"
	"path"
	"slices"

	"github.com/assay-verify/assay/core/report"
)

// Share is the files that have one status.
type Share struct {
	Status report.FileStatus `json:"status"`
	// Label is the status in plain words, and Meaning a sentence on it.
	Label   string `json:"label"`
	Meaning string `json:"meaning"`
	Files   int    `json:"files"`
}

// fileStatuses stand in the order of a coverage bar.
var fileStatuses = []Share{
	{Status: report.FileCovered, Label: "unchanged", Meaning: "A digest or a signature shows that this file is unchanged."},
	{Status: report.FileRoot, Label: "vouching for others", Meaning: "This file vouches for others, and nothing vouches for it."},
	{Status: report.FileExplained, Label: "converted", Meaning: "This is not exactly the file that was hashed, and assay found out why."},
	{Status: report.FileRedacted, Label: "redacted", Meaning: "The publisher declares this to be a sanitized copy of a private file."},
	{Status: report.FileUncovered, Label: "not vouched for", Meaning: "Nothing vouches for this file, so anyone could have edited it."},
	{Status: report.FileChanged, Label: "changed", Meaning: "This file has changed since it was hashed or signed."},
}

func shareOf(status report.FileStatus) Share {
	return fileStatuses[slices.IndexFunc(fileStatuses, func(s Share) bool { return s.Status == status })]
}

func coverage(r *report.Report) []Share {
	counts := map[report.FileStatus]int{}
	for _, f := range r.Files {
		counts[f.Status]++
	}
	shares := []Share{}
	for _, share := range fileStatuses {
		if share.Files = counts[share.Status]; share.Files > 0 {
			shares = append(shares, share)
		}
	}
	return shares
}

// FileReview is what a report says of one file.
type FileReview struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
	Share
	// Claims are the first few that are about it.
	Claims []Item `json:"claims"`
}

// ReviewFile arranges what a report says of its i-th file.
func ReviewFile(r *report.Report, i int) FileReview {
	const mostClaims = 5
	f := r.Files[i]
	review := FileReview{Bytes: f.Bytes, SHA256: f.SHA256, Share: shareOf(f.Status), Claims: []Item{}}
	for _, c := range r.Claims {
		if c.Target == f.Path && len(review.Claims) < mostClaims {
			review.Claims = append(review.Claims, Item{File: c.Source, Line: c.Line, Message: cmp.Or(c.Message, "states this digest")})
		}
	}
	return review
}

// missing gives the paths at which the bundle's absent files are expected.
func missing(r *report.Report) []string {
	paths := []string{}
	for _, c := range r.Claims {
		if c.Wanted != "" {
			paths = append(paths, c.Wanted)
		}
	}
	for _, s := range r.Summaries {
		for _, name := range s.Missing {
			paths = append(paths, path.Join(path.Dir(s.File), name))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
