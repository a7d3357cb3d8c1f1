// Package render arranges a report for people, and writes it.
package render

import (
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/report"
)

// Review is a report arranged for a reader: what needs attention, worst first, with repeats grouped. The command and
// the page both take their wording from it.
type Review struct {
	Verdict report.Verdict `json:"verdict"`
	// Meaning says what the verdict means, what withholds a pass, and how many numbers differ.
	Meaning string `json:"meaning"`
	// Headline carries the coverage.
	Headline string `json:"headline"`
	// Caveat says what even a pass does not show.
	Caveat string `json:"caveat"`
	// Tally counts the claims by status, in words.
	Tally string `json:"tally"`
	// Figures counts the figures by status, in words. It is empty where the headline does that.
	Figures  string  `json:"figures"`
	Coverage []Share `json:"coverage"`
	Groups   []Group `json:"groups"`
	// Chains has a line for each path by which trust passes from a signer to files. The page draws these in its map instead.
	Chains []string `json:"-"`
	// Notes lists the limits of the guarantee, the verdict on each opened archive, and what signed files were built from.
	Notes []string `json:"notes"`
	// Missing holds the paths at which absent files are expected.
	Missing []string `json:"missing"`
}

// Group is all the problems of one kind.
type Group struct {
	// ID is the name of the status, reservation or check.
	ID    string        `json:"id"`
	Level verdict.Level `json:"level"`
	// Title says what is wrong, and how often.
	Title string `json:"title"`
	// Remedy says what to do, or what to ask the author.
	Remedy string `json:"remedy"`
	Items  []Item `json:"items"`
	// IsFolded says that the title tells all, so the items are shown only on request.
	IsFolded bool `json:"isFolded,omitempty"`
}

// Item is one problem. File is empty if it concerns the whole bundle, and Line is 0 if it concerns the whole file.
// Message may be empty.
type Item struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	// About is the file that the problem concerns, if that is in the bundle and is not File.
	About string `json:"about,omitempty"`
	// Subject is the same for the items of a group that repeat one another, and may be empty.
	Subject string `json:"subject,omitempty"`
	// Allowance is the entry of a policy's allow list that accepts a reservation for this one file.
	Allowance string `json:"allowance,omitempty"`
	// History names the earlier version that has a claim's digest, where one was found.
	History *History `json:"history,omitempty"`
	// Status is the claim's status. It is set only in a [FileReview].
	Status report.Status `json:"status,omitempty"`
	// Figure is the place of a figure that differs, and Data that of the value that it was compared with.
	// A stored report has neither.
	Figure *Place `json:"figure,omitempty"`
	Data   *Place `json:"data,omitempty"`

	// countedAs is the same for the items that the group's title counts once. It is empty where each item counts.
	countedAs string
}

// Place is a file, and perhaps a line of it and a column in code points. Both count from 1, and are 0 where unknown.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Field is set where a list or a table starts there. It names the field of its rows that is meant.
	Field string `json:"field,omitempty"`
}
