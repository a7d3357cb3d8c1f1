// Package diff tells what differs between two reports.
package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// Schema names the stored format of a difference.
const Schema = "assay.diff/v1"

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

// The kinds of change, in the order in which they are told.
const (
	kindVerdict   = "verdict"
	kindFile      = "file"
	kindFigure    = "figure"
	kindClaim     = "claim"
	kindSignature = "signature"
	kindFinding   = "finding"
)

// An item is one thing on one side. Lines are no part of it, since they move.
type item struct{ file, subject, value string }

// compare pairs off the items that are equal, and then those of one file and subject.
func compare(kind string, before, after []item) []Change {
	unpaired := map[item]int{}
	for _, it := range after {
		unpaired[it]++
	}
	var changes []Change
	waiting := map[item][]int{}
	for _, it := range before {
		if unpaired[it] > 0 {
			unpaired[it]--
			continue
		}
		place := item{file: it.file, subject: it.subject}
		waiting[place], changes = append(waiting[place], len(changes)), append(changes, Change{kind, it.file, it.subject, it.value, ""})
	}
	for _, it := range after {
		switch place := (item{file: it.file, subject: it.subject}); {
		case unpaired[it] == 0:
			continue
		case len(waiting[place]) > 0:
			changes[waiting[place][0]].New, waiting[place] = it.value, waiting[place][1:]
		default:
			changes = append(changes, Change{kind, it.file, it.subject, "", it.value})
		}
		unpaired[it]--
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return strings.Compare(a.File, b.File) })
	return changes
}

func itemsOf[T any](list []T, as func(T) item) []item {
	items := make([]item, len(list))
	for i, element := range list {
		items[i] = as(element)
	}
	return items
}

// Files gives the files that were added, removed or changed.
func Files(before, after *report.Report) []Change {
	as := func(f report.File) item { return item{f.Path, "", f.SHA256} }
	return compare(kindFile, itemsOf(before.Files, as), itemsOf(after.Files, as))
}

// Reports compares two reports, and puts the figures that moved in their place.
func Reports(before, after *report.Report, figures []Change) Difference {
	asClaim := func(c report.Claim) item {
		return item{c.Source, cmp.Or(c.Name, c.Target, phrase.Short(c.Digest)), cmp.Or(c.Reservation(), string(c.Status))}
	}
	asSignature := func(s report.Signature) item { return item{s.Source, cmp.Or(s.Signer, s.Kind), string(s.Status)} }
	asFinding := func(f report.Finding) item { return item{f.File, f.Message + " [" + f.Check + "]", string(f.Severity)} }
	// A claim that holds and merely comes or goes is told by its file.
	claims := slices.DeleteFunc(compare(kindClaim, itemsOf(before.Claims, asClaim), itemsOf(after.Claims, asClaim)), func(c Change) bool {
		return c.Old+c.New == string(report.Match) || c.Old+c.New == string(report.Opaque)
	})
	d := Difference{Schema: Schema, Notes: []string{}, Changes: append([]Change{}, slices.Concat(
		compare(kindVerdict, []item{{value: string(before.Verdict)}}, []item{{value: string(after.Verdict)}}),
		Files(before, after), figures, claims,
		compare(kindSignature, itemsOf(before.Signatures, asSignature), itemsOf(after.Signatures, asSignature)),
		compare(kindFinding, itemsOf(before.Findings, asFinding), itemsOf(after.Findings, asFinding)),
	)...)}
	if before.PolicyDigest != after.PolicyDigest || before.Rules != after.Rules {
		d.Notes = append(d.Notes, "The two were judged by different policies or rules, which can change a status by itself.")
	}
	return d
}
