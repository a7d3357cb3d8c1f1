//go:build js && wasm

package main

import (
	"context"
	"syscall/js"

	"github.com/assay-verify/assay/core"
)

// compare tells how the latest result differs from an earlier bundle or saved report.
func compare(request js.Value) (any, error) {
	if latest == nil {
		return nil, errNoResult
	}
	in, opts, err := jobOf(request)
	if err != nil {
		return nil, err
	}
	earlier, err := core.Load(context.Background(), in, opts)
	if err != nil {
		return nil, err
	}
	difference, err := core.Compare(context.Background(), earlier, latest)
	if err != nil {
		return nil, err
	}
	explained, err := latest.ExplainBy(context.Background(), earlier)
	if err != nil {
		return nil, err
	}
	sections, page := difference.Sections(mostListed), pageWording()
	for i, section := range sections {
		switch section.Title {
		case "Claims":
			sections[i].Title = "Checksums"
		case "Figures":
			sections[i].Title = "Numbers"
		}
		for j, line := range section.Lines {
			section.Lines[j] = page.Text(line)
		}
	}
	return asJSON(map[string]any{"sections": sections, "notes": append(difference.Notes, explained...), "text": difference.Text(len(difference.Changes))})
}
