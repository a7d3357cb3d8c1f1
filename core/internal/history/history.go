// Package history explains claims and figures by the earlier versions of files, which a host offers.
// Whoever owns a history can rewrite it, so nothing here vouches for a file.
package history

import (
	"context"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// Source offers earlier versions of files.
type Source interface {
	// Versions calls visit with the earlier versions of the files at some paths, which start from the bundle's root.
	// The newest come first, and those that one commit ended come together. Once visit returns false, no more
	// versions of that file are offered. An error says in words why some history was not searched.
	Versions(ctx context.Context, paths []string, visit func(Version) bool) error
}

// Version is an earlier version of a file.
type Version struct {
	// File is the path that was asked for.
	File string
	// Commit had this version at Path, which starts from the repository's root.
	Commit, Path string
	// ChangedIn is the commit that ended it, and Subject the first line of that commit's message.
	// Both are empty for an edit that is not yet committed.
	ChangedIn, Subject string
	// Content must not be changed.
	Content []byte
}

const longestLine = 160

func (v Version) earlier() report.Earlier {
	return report.Earlier{Commit: v.Commit, Path: verdict.CleanText(v.Path), ChangedIn: v.ChangedIn, Subject: quoted(v.Subject)}
}

// quoted makes a line fit to publish. It is clipped last, since a secret that is cut short is not recognised.
func quoted(line string) string { return phrase.Clip(verdict.CleanText(line), longestLine) }

// Given is one earlier version of a bundle, as the content at each path. It comes from the user, and so has no commits.
type Given map[string][]byte

// Versions implements [Source].
func (g Given) Versions(ctx context.Context, paths []string, visit func(Version) bool) error {
	for _, path := range paths {
		if content, isGiven := g[path]; isGiven {
			visit(Version{File: path, Path: path, Content: content})
		}
	}
	return ctx.Err()
}
