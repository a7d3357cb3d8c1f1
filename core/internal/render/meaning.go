package render

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/verdict"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// meaningOf explains the verdict, without a final full stop. Beside numbers that differ, a verdict would mislead
// without a word on what it is about.
func meaningOf(r *report.Report, groups []Group) string {
	meaning := meaningForFiles(r, groups)
	if r.Figures == nil || r.Figures.Differs == 0 {
		return phrase.Capitalised(meaning)
	}
	const onlyFiles = "The verdict is only about the files: "
	differ := phrase.Count(r.Figures.Differs, "reported number differs", "reported numbers differ") + " from the data"
	switch r.Verdict {
	case report.Pass:
		return onlyFiles + differ
	case report.Fail: // a policy can make the numbers the reason
		return phrase.Capitalised(meaning) + ", and " + differ
	}
	return differ + ". " + onlyFiles + meaning
}

func meaningForFiles(r *report.Report, groups []Group) string {
	switch {
	case r.Verdict == report.Fail:
		return "the evidence failed verification"
	case r.Verdict == report.Qualified:
		return "this is not a pass" + because(groups)
	case r.Verdict == report.Unproven:
		// A file that was only renamed or converted is one step from being confirmed.
		nearly := slices.DeleteFunc(slices.Clone(groups), func(g Group) bool { return g.Items[0].About == "" })
		if reasons := because(nearly); reasons != "" {
			return "no file is confirmed yet" + reasons
		}
		return "no file can be shown to be unchanged"
	case r.Bundle.Covered == 0 || slices.ContainsFunc(r.Reservations, func(each report.Reservation) bool { return each.Allowed > 0 }):
		return "this passes only with the exceptions that you allowed"
	case r.Scope != nil:
		return "every file in scope is accounted for"
	case r.Bundle.Roots == 1: // the headline says "6 of 7", which raises the question
		return "every file is accounted for: the remaining one holds the checksums"
	}
	return "every file is accounted for"
}

// because gives the first reservations among the groups as a clause, or "".
func because(groups []Group) string {
	var reasons []string
	isOffChain := false
	for _, g := range groups {
		// Where files lack an anchor's cover, the uncovered ones are among them.
		if g.Level != verdict.LevelReservation || g.ID == policy.Uncovered && isOffChain {
			continue
		}
		if isOffChain = isOffChain || listsFiles(g.ID); listsFiles(g.ID) && len(g.Items) == 1 {
			g.Title = g.Items[0].File + strings.TrimPrefix(g.Title, "1 file")
		}
		reasons = append(reasons, g.Title)
	}
	switch len(reasons) {
	case 0:
		return ""
	case 1, 2:
		return " because " + strings.Join(reasons, ", and ")
	}
	return " because " + reasons[0] + ", and for " + phrase.Number(len(reasons)-1) + " more reasons given below"
}
