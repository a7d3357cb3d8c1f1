package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/assay-verify/assay/cmd/assay/internal/terminal"
	"github.com/assay-verify/assay/core"
)

// authorsRemedies has advice for the author on the problems that are most common in a freshly sealed folder, by their ID.
var authorsRemedies = map[string]string{
	"absent":            "Add each missing file. If you cannot publish one, tell readers why, and that --allow absent=PATH accepts it.",
	"changed":           "Restore each file, correct its recorded checksum, or declare the edit with --originals.",
	"redacted":          "Readers have only your word for this. Tell them what you removed, and that --allow redacted accepts it.",
	"missing-reference": "Add those files, or tell readers where to find them.",
	"exposed-secret":    "Remove each secret and seal again. If one was ever published or committed, revoke it too.",
	"home-folder":       "If you do not want to publish the name, remove it and seal again.",
}

// sayProblems prints the report that a reviewer will get, if it has any problem, with advice for the author in place
// of the advice for a reviewer.
func sayProblems(r *core.Report) error {
	groups := core.NewReview(r).Groups
	if len(groups) == 0 {
		return nil
	}
	var text strings.Builder
	if err := core.Write(&text, "text", r, core.Style{Colour: terminal.HasColour(os.Stderr)}); err != nil {
		return err
	}
	// seal has neither --allow nor --all.
	pairs := []string{"To accept one, give its [name] to --allow.", "Readers can accept one with assay verify --allow NAME.", "--all lists", "assay verify --all lists"}
	for _, g := range groups {
		pairs = append(pairs, g.Remedy, remedyForAuthor(g.ID, g.Remedy))
	}
	terminal.Say(os.Stderr, "a reviewer who verifies the sealed folder will find this:")
	_, err := fmt.Fprint(os.Stderr, strings.NewReplacer(pairs...).Replace(text.String()))
	return err
}

// remedyForAuthor replaces the sentences of a remedy that send the reader to the author.
func remedyForAuthor(id, remedy string) string {
	if own, found := authorsRemedies[id]; found {
		return own
	}
	speaksOfAuthor := func(s string) bool { return strings.Contains(s, "the author") }
	if !speaksOfAuthor(remedy) {
		return remedy
	}
	kept := strings.Join(slices.DeleteFunc(strings.SplitAfter(remedy, ". "), speaksOfAuthor), "")
	return strings.TrimSpace(strings.TrimSpace(kept) + " Correct this and seal again, or explain it to your readers.")
}
