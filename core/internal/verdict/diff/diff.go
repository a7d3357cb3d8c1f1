// Package diff tells what differs between two reports.
package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict/reworded"
	"github.com/assay-verify/assay/core/report"
)

// An item is one thing on one side. Lines are no part of it, since they move.
type item struct{ file, subject, value string }

// compare pairs off the items that are equal, and then those of one file and subject.
func compare(kind string, before, after []item) []report.Change {
	unpaired := map[item]int{}
	for _, it := range after {
		unpaired[it]++
	}
	var changes []report.Change
	waiting := map[item][]int{}
	for _, it := range before {
		if unpaired[it] > 0 {
			unpaired[it]--
			continue
		}
		place := item{file: it.file, subject: it.subject}
		waiting[place], changes = append(waiting[place], len(changes)), append(changes, report.Change{Kind: kind, File: it.file, Subject: it.subject, Old: it.value})
	}
	for _, it := range after {
		switch place := (item{file: it.file, subject: it.subject}); {
		case unpaired[it] == 0:
			continue
		case len(waiting[place]) > 0:
			changes[waiting[place][0]].New, waiting[place] = it.value, waiting[place][1:]
		default:
			changes = append(changes, report.Change{Kind: kind, File: it.file, Subject: it.subject, New: it.value})
		}
		unpaired[it]--
	}
	slices.SortStableFunc(changes, func(a, b report.Change) int { return strings.Compare(a.File, b.File) })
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
func Files(before, after *report.Report) []report.Change {
	as := func(f report.File) item { return item{f.Path, "", f.SHA256} }
	return compare("file", itemsOf(before.Files, as), itemsOf(after.Files, as))
}

// Reports compares two reports. figures are the changed numbers, which the caller has found; they follow the changed files.
func Reports(before, after *report.Report, figures []report.Change) report.Difference {
	asClaim := func(c report.Claim) item {
		return item{c.Source, cmp.Or(c.Name, c.Target, phrase.Short(c.Digest)), cmp.Or(c.Reservation(), string(c.Status))}
	}
	asSignature := func(s report.Signature) item { return item{s.Source, cmp.Or(s.Signer, s.Kind), string(s.Status)} }
	asFinding := func(f report.Finding) item {
		return item{f.File, reworded.Message(f.Message) + " [" + f.Check + "]", string(f.Severity)}
	}
	// A matching or opaque claim that was only added or removed is left out, since the change to its file already shows that.
	claims := slices.DeleteFunc(compare("claim", itemsOf(before.Claims, asClaim), itemsOf(after.Claims, asClaim)), func(c report.Change) bool {
		return c.Old+c.New == string(report.Match) || c.Old+c.New == string(report.Opaque)
	})
	d := report.Difference{Schema: report.DifferenceSchema, Notes: []string{}, Changes: append([]report.Change{}, slices.Concat(
		compare("verdict", []item{{value: string(before.Verdict)}}, []item{{value: string(after.Verdict)}}),
		Files(before, after), figures, claims,
		compare("signature", itemsOf(before.Signatures, asSignature), itemsOf(after.Signatures, asSignature)),
		compare("finding", itemsOf(before.Findings, asFinding), itemsOf(after.Findings, asFinding)),
	)...)}
	if before.PolicyDigest != after.PolicyDigest || before.Rules != after.Rules {
		d.Notes = append(d.Notes, "The two reports were made with different policies or versions of the rules. That alone can change a status.")
	}
	return d
}
