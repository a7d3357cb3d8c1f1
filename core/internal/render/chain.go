package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// chains gives one line for each path by which trust passes from a signer or an expected list to files: "signer →
// list → 12 files".
func chains(r *report.Report) []string {
	signers := map[string]string{}
	for _, s := range r.Signatures {
		if s.Status == report.Trusted && signers[s.Source] == "" {
			signers[s.Source] = signerOf(s)
		}
	}
	lists := map[string]string{}
	for _, f := range r.Files {
		if f.PinnedBy != f.Path {
			lists[f.PinnedBy] = "the checksum that you gave"
		}
	}
	pinnedBy := func(f report.File) string {
		if f.PinnedBy == f.Path && lists[f.Path] == "" {
			return ""
		}
		return f.PinnedBy
	}
	return append(chainsFrom(r, signers, func(f report.File) string { return f.TrustedBy }), chainsFrom(r, lists, pinnedBy)...)
}

// chainsFrom follows one kind of chain. The anchors are named by the files at which they start.
func chainsFrom(r *report.Report, anchors map[string]string, before func(report.File) string) []string {
	above, passesOn := map[string]string{}, map[string]bool{}
	for _, f := range r.Files {
		if by := before(f); by != "" && by != f.Path {
			above[f.Path], passesOn[by] = by, true
		}
	}
	ends := map[string][]string{}
	for _, f := range r.Files {
		if before(f) == "" || passesOn[f.Path] {
			continue
		}
		var links []string
		top := f.Path
		// The bound is for a stored report, which could have been edited into a loop.
		for ; above[top] != "" && len(links) < len(above); top = above[top] {
			links = append(links, above[top])
		}
		links = append(links, anchors[top])
		slices.Reverse(links)
		chain := strings.Join(links, " → ")
		ends[chain] = append(ends[chain], f.Path)
	}
	lines := []string{}
	for _, chain := range slices.Sorted(maps.Keys(ends)) {
		end := ends[chain][0]
		if len(ends[chain]) > 1 {
			end = phrase.Number(len(ends[chain])) + " files"
		}
		lines = append(lines, chain+" → "+end)
	}
	return lines
}

// firstChains keeps the first few chains, unless all are wanted.
func firstChains(chains []string, all bool) []string {
	const most = 3
	if all || len(chains) <= most+1 {
		return chains
	}
	return append(chains[:most:most], "… and "+phrase.Number(len(chains)-most)+" more chains")
}
