package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/cmd/assay/internal/repo"
	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

// hintAtFilesElsewhere prints a hint if files that are missing from a subfolder exist elsewhere in its repository.
// It reads none of them.
func (f *scopeFlags) hintAtFilesElsewhere(listing *disk.Listing, result *core.Result) {
	var absent []*report.Claim
	for i := range result.Report.Claims {
		if c := &result.Report.Claims[i]; c.Status == report.Absent && !c.Allowed && c.Name != "" {
			absent = append(absent, c)
		}
	}
	if len(absent) == 0 || listing.Input.Loose {
		return
	}
	r, err := repo.Around(listing.Root())
	if err != nil || r.Prefix == "" {
		return
	}
	has := func(name string) bool {
		info, err := os.Lstat(filepath.Join(r.Root, filepath.FromSlash(name)))
		return err == nil && info.Mode().IsRegular()
	}
	byBase := map[string][]string{}
	if f.snapshot != nil {
		has = f.snapshot.Has
	} else if tracked, err := r.Tracked(); err == nil {
		for _, name := range tracked {
			byBase[path.Base(name)] = append(byBase[path.Base(name)], name)
		}
	}
	var found []string
	for _, c := range absent {
		name := strings.ReplaceAll(c.Name, `\`, "/")
		places := possiblePaths(name, path.Join(r.Prefix, c.Source))
		if namesakes := byBase[path.Base(name)]; len(namesakes) == 1 {
			places = append(places, namesakes[0])
		}
		isElsewhere := func(place string) bool {
			return filepath.IsLocal(place) && !strings.HasPrefix(place, r.Prefix+"/") && has(place)
		}
		if i := slices.IndexFunc(places, isElsewhere); i >= 0 {
			found = append(found, places[i])
		}
	}
	if found = slices.Compact(slices.Sorted(slices.Values(found))); len(found) > 0 {
		terminal.Say(os.Stderr, fmt.Sprintf("the missing files may be elsewhere in the repository, such as %s; to check that, verify the repository's top folder with --only './%s/'",
			firstNames(found), r.Prefix))
	}
}

// possiblePaths gives what a name in a document can mean: a path from any folder above the document, or one from another machine.
func possiblePaths(name, document string) (places []string) {
	for folder := document; folder != "."; {
		folder = path.Dir(folder)
		places = append(places, path.Join(folder, name))
	}
	for _, rest, more := strings.Cut(name, "/"); more; _, rest, more = strings.Cut(rest, "/") {
		places = append(places, path.Clean(rest))
	}
	return places
}

// warnOfIgnored warns of the files in a seal that a clone will not have.
func warnOfIgnored(listing *disk.Listing, sealed *core.Report) {
	names := make([]string, len(sealed.Files))
	for i, f := range sealed.Files {
		names[i] = f.Path
	}
	// The warning is no reason to refuse a seal where the repository cannot be read.
	if ignored, _ := repo.Ignored(listing.Root(), names); len(ignored) > 0 {
		terminal.Say(os.Stderr, "the seal has files that git ignores, so a clone will lack them: "+firstNames(ignored)+"; --gitignore leaves them out, unless another file states their checksum")
	}
}
