package render

import (
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// History says which earlier version of a file a digest or a figure belongs to.
type History struct {
	// Sentence names that version, and what ended it. It has no final punctuation.
	Sentence string `json:"sentence"`
	// Changes are the lines that say what has changed since.
	Changes []string `json:"changes,omitempty"`
}

// historyOf describes an earlier version. lead starts the sentence, and ending says what was done to the file.
func historyOf(e *report.Earlier, lead, ending string) *History {
	version := e.Path + " at commit " + shortCommit(e.Commit)
	if e.Commit == "" {
		version = "the earlier version of " + e.Path + " that you gave"
	}
	if e.Converted {
		version += ", apart from its line endings"
	}
	end := "commit " + shortCommit(e.ChangedIn)
	switch {
	case e.Commit == "":
		end = "a later edit"
	case e.ChangedIn == "":
		end = "an edit that is not yet committed"
	case e.Subject != "":
		const longestSubject = 100
		end += " (“" + phrase.Clip(e.Subject, longestSubject) + "”)"
	}
	return &History{Sentence: lead + " " + version + "; " + end + " " + ending, Changes: e.Changes}
}

func shortCommit(commit string) string { return commit[:min(len(commit), 12)] }

// claimHistory is nil where there is no claim, or no earlier version.
func claimHistory(c *report.Claim) *History {
	switch {
	case c == nil || c.Earlier == nil:
		return nil
	case c.Target == "" && c.Namesake == "" && len(c.Earlier.Changes) == 0:
		return historyOf(c.Earlier, "This was", "moved or removed it")
	}
	return historyOf(c.Earlier, "This was", "changed it")
}

// history names the earlier version that a difference's figures agreed with. If they agreed with different versions,
// it names the commonest.
func (d *difference) history() *History {
	type version struct{ commit, path string }
	var commonest *report.Earlier
	counts, most := map[version]int{}, 0
	for _, f := range d.figures {
		if e := f.Earlier; e != nil {
			v := version{e.Commit, e.Path}
			if counts[v]++; counts[v] > most {
				commonest, most = e, counts[v]
			}
		}
	}
	lead := phrase.Number(most) + " of these figures"
	switch {
	case commonest == nil:
		return nil
	case len(d.figures) == 1:
		lead = "This figure"
	case most == len(d.figures):
		lead = "These figures"
	}
	return historyOf(commonest, lead+" agreed with", "changed that file")
}

// allChanges and fewChanges are limits for [History.lines].
const allChanges, fewChanges = -1, 8

// lines gives the sentence, and then up to most lines of the changes. A nil history has none.
func (h *History) lines(most int) []string {
	if h == nil {
		return nil
	}
	if most == 0 || len(h.Changes) == 0 {
		return []string{h.Sentence + "."}
	}
	lines := append([]string{h.Sentence + ":"}, head(h.Changes, most, most == allChanges)...)
	if more := len(h.Changes) + 1 - len(lines); more > 0 {
		lines = append(lines, "… and "+phrase.Count(more, "more line", "more lines"))
	}
	return lines
}

// indented is as lines, with the changes set in under the sentence.
func (h *History) indented(most int) []string {
	lines := h.lines(most)
	for i := 1; i < len(lines); i++ {
		lines[i] = "  " + lines[i]
	}
	return lines
}

// changesFor gives the limit for the i-th entry of a list. Only the first few entries have room for their changes.
func changesFor(i int, all bool) int {
	const mostWithChanges = 3
	switch {
	case all:
		return allChanges
	case i < mostWithChanges:
		return fewChanges
	}
	return 0
}

// shownChanges holds the changes that a report on figures has already shown, since many figures may depend on one file.
type shownChanges map[string]bool

// changesFor gives the limit for a history, which is 0 where its changes were shown before.
func (told shownChanges) changesFor(h *History, all bool) int {
	if h == nil || len(h.Changes) == 0 {
		return 0
	}
	changes := strings.Join(h.Changes, "\n")
	if told[changes] {
		return 0
	}
	told[changes] = true
	return changesFor(len(told)-1, all)
}

func (h *History) isSameAsFor(d *difference) bool {
	other := d.history()
	return other != nil && other.Sentence == h.Sentence
}
