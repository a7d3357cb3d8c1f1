package report

// Earlier is a version of a file that history has, and the bundle does not. It explains, and never vouches.
type Earlier struct {
	// The commit that had that version, in full. It is empty where the version came from the user.
	Commit string `json:"commit"`
	// The file's path in that commit, from the repository's root.
	Path string `json:"path"`
	// The commit that ended that version, or empty for an edit that is not yet committed.
	ChangedIn string `json:"changed_in"`
	// The first line of that commit's message.
	Subject string `json:"subject,omitempty"`
	// That version has the stated digest only once its line endings are converted.
	Converted bool `json:"converted,omitempty"`
	// What has changed since, in a few lines: those of a diff, or the figures that moved.
	Changes []string `json:"changes,omitempty"`
}
