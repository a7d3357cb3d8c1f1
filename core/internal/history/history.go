// Package history explains claims and figures by the earlier versions of files, which a host offers.
// Whoever owns a history can rewrite it, so nothing here vouches for a file.
package history

import (
	"context"

	"github.com/assay-verify/assay/core/bundle"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

const longestLine = 160

func earlierOf(v bundle.Version) report.Earlier {
	return report.Earlier{Commit: v.Commit, Path: verdict.CleanText(v.Path), ChangedIn: v.ChangedIn, Subject: quoted(v.Subject)}
}

// quoted makes a line fit to publish. It is clipped last, since a secret that is cut short is not recognised.
func quoted(line string) string { return phrase.Clip(verdict.CleanText(line), longestLine) }

// Given is one earlier version of a bundle, as the content at each path. It comes from the user, and so has no commits.
type Given map[string][]byte

// Versions implements [bundle.History].
func (g Given) Versions(ctx context.Context, paths []string, visit func(bundle.Version) bool) error {
	for _, path := range paths {
		if content, isGiven := g[path]; isGiven {
			visit(bundle.Version{File: path, Path: path, Content: content})
		}
	}
	return ctx.Err()
}
