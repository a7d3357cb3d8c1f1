package bundle

import "context"

// History offers earlier versions of a bundle's files, such as those in a git repository.
// They explain a difference, and never vouch for a file.
type History interface {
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
