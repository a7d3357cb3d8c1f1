package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
)

// DifferenceSchema names the stored format of a difference.
const DifferenceSchema = "assay.diff/v1"

// Difference is all that differs between two bundles.
type Difference struct {
	// The format of this document and its version.
	Schema string `json:"schema" jsonschema:"enum=assay.diff/v1"`
	// What differs, by kind and then by file. It is empty where nothing does.
	Changes []Change `json:"changes"`
	// What could not be compared.
	Notes []string `json:"notes"`
}

// Change is one thing that differs.
type Change struct {
	// What kind of thing it is.
	Kind string `json:"kind" jsonschema:"enum=verdict,enum=file,enum=figure,enum=claim,enum=signature,enum=finding"`
	// The file that it is, or stands in.
	File string `json:"file"`
	// The figure's path, the claim's name, the signer, or the finding's message.
	Subject string `json:"subject"`
	// The verdict, SHA-256, value, status or severity before; empty for what is new.
	Old string `json:"old"`
	// The same afterwards; empty for what is gone.
	New string `json:"new"`
}

// Section is the changes of one kind, in words.
type Section struct {
	// Title names the kind, such as Files.
	Title string `json:"title"`
	// Lines holds one line for each change.
	Lines []string `json:"lines"`
	// More counts the lines that were left out.
	More int `json:"more"`
}

var sectionTitles = map[string]string{"verdict": "Verdict", "file": "Files", "figure": "Figures", "claim": "Claims", "signature": "Signatures", "finding": "Findings"}

// Sections describes the changes in words, with up to most lines for each kind of change.
func (d Difference) Sections(most int) []Section {
	sections := []Section{}
	for i, c := range d.Changes {
		if i == 0 || c.Kind != d.Changes[i-1].Kind {
			sections = append(sections, Section{Title: sectionTitles[c.Kind], Lines: []string{}})
		}
		if s := &sections[len(sections)-1]; len(s.Lines) < most {
			s.Lines = append(s.Lines, phrase.Visible(c.words()))
		} else {
			s.More++
		}
	}
	return sections
}

// Text writes the sections as plain text.
func (d Difference) Text(most int) string {
	var paragraphs []string
	for _, s := range d.Sections(most) {
		if s.More > 0 {
			s.Lines = append(s.Lines, fmt.Sprintf("… and %d more, which --all lists", s.More))
		}
		paragraphs = append(paragraphs, s.Title+"\n  "+strings.Join(s.Lines, "\n  ")+"\n")
	}
	return strings.Join(paragraphs, "\n")
}

func (c Change) words() string {
	what := strings.Join(slices.DeleteFunc([]string{c.File, c.Subject}, func(s string) bool { return s == "" }), ": ")
	verb, values := "changed  ", ": "+c.Old+" → "+c.New+c.percent()
	switch {
	case c.Kind == "verdict":
		return c.Old + " → " + c.New
	case c.Old == "":
		verb, values = "added    ", " ("+c.New+")"
	case c.New == "":
		verb, values = "removed  ", " ("+c.Old+")"
	}
	if c.Kind == "file" { // its digests tell a reader nothing
		return verb + what
	}
	return verb + what + values
}

func (c Change) percent() string {
	old, oldErr := strconv.ParseFloat(c.Old, 64)
	now, nowErr := strconv.ParseFloat(c.New, 64)
	// The conversion keeps an architecture from fusing the operations.
	change := float64(float64(now-old)/math.Abs(old)) * 100
	if oldErr != nil || nowErr != nil || !(math.Abs(change) >= 0.05 && math.Abs(change) < 1e6) {
		return ""
	}
	return fmt.Sprintf(" (%+.1f%%)", change)
}
