package render

import (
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
	// Covered says that something vouches for these files. Such shares add up to the number in the headline.
	Covered bool `json:"covered"`
	// IsOutside says that these files are outside the policy's scope and need nothing to vouch for them. They are no part of the bar.
	IsOutside bool `json:"isOutside,omitempty"`
	Files     int  `json:"files"`
}

// shares stand in the order of a coverage bar. Each file is in exactly one.
var shares = []Share{
	{Status: report.FileCovered, Covered: true, Label: "unchanged", Meaning: "A checksum or a signature shows that this file is unchanged."},
	{Status: report.FileExplained, Covered: true, Label: "matching one checksum, but converted since another",
		Meaning: "This file matches one checksum. Another was computed before the file was converted."},
	{Status: report.FileRedacted, Covered: true, Label: "unchanged since redaction",
		Meaning: "This file matches a checksum. The publisher says that it is a sanitized copy of a private file."},
	{Status: report.FileRoot, Label: "vouching for others", Meaning: "This file vouches for others, but no checksum or signature covers the file itself."},
	{Status: report.FileExplained, Label: "converted", Meaning: "This is not exactly the file that was hashed, and assay found out why."},
	{Status: report.FileRedacted, Label: "redacted", Meaning: "The publisher says that this is a sanitized copy of a private file."},
	{Status: report.FileUncovered, Label: "not vouched for", Meaning: "No checksum or signature covers this file, so anyone could have edited it."},
	{Status: report.FileChanged, Label: "changed", Meaning: "This file has changed since it was hashed or signed."},
	{Status: report.FileUncovered, IsOutside: true, Label: "outside the scope", Meaning: "You did not ask for this file to be checked, and no checksum was found to cover it."},
}

// shareAmong gives the index of the share that a file belongs to, or -1. A stored report may combine Status and
// Covered in a way that no share does. The status alone then decides.
func shareAmong(among []Share, r *report.Report, f report.File) int {
	isOutside := false
	if r.Scope != nil {
		_, isOutside = slices.BinarySearch(r.Scope.Outside, f.Path)
	}
	i := slices.IndexFunc(among, func(s Share) bool { return s.Status == f.Status && s.Covered == f.Covered && s.IsOutside == isOutside })
	if i < 0 {
		i = slices.IndexFunc(among, func(s Share) bool { return s.Status == f.Status })
	}
	return i
}

func shareOf(r *report.Report, f report.File) Share { return shares[shareAmong(shares, r, f)] }

// ShareOf gives the place of one of a report's files in the review's coverage.
func (r *Review) ShareOf(of *report.Report, f report.File) int { return shareAmong(r.Coverage, of, f) }

func coverage(r *report.Report) []Share {
	counts := map[Share]int{}
	for _, f := range r.Files {
		counts[shareOf(r, f)]++
	}
	filled := []Share{}
	for _, share := range shares {
		if share.Files = counts[share]; share.Files > 0 {
			filled = append(filled, share)
		}
	}
	return filled
}

// missingPaths gives the paths at which the bundle's absent files are expected.
func missingPaths(r *report.Report) []string {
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
