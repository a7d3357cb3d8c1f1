package verdict

import (
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// reservationWords says in plain words what each reservation is about.
var reservationWords = map[string]string{
	policy.Uncovered:               "files without a checksum",
	policy.Unread:                  "content that could not be examined",
	policy.Inside:                  "archives whose content fails",
	policy.UnknownSigner:           "signers whom you have not trusted",
	policy.Unsigned:                "files without a trusted signature",
	policy.Unpinned:                "files that your checksum does not cover",
	policy.Link:                    "unconfirmed symbolic links",
	string(report.Absent):          "missing files",
	string(report.NamesakeDiffers): "files that may have changed",
	string(report.Redacted):        "edits made before publishing",
	string(report.Appended):        "files that have grown",
	string(report.LFSPointer):      "Git LFS pointers in place of files",
	string(report.Renamed):         "files under other names",
	string(report.Compressed):      "files compressed after hashing",
	string(report.LineEndings):     "changed line endings",
	string(report.FinalNewline):    "changed final newlines",
	string(report.BOM):             "changed byte order marks",
	string(report.JSONFormatting):  "reformatted JSON",
}

// allowedInWords says what the policy allows and how often, as in "missing files (absent in 2 places)".
func allowedInWords(r report.Reservation) string {
	return reservationWords[r.Name] + " (" + r.Name + " in " + phrase.Count(r.Allowed, "place", "places") + ")"
}

// allowanceSentence names the exceptions without which a bundle would not pass. It gives "" where there are none.
func (j *judge) allowanceSentence() string {
	var allowed []string
	if _, covered := inScope(j.report); covered == 0 {
		allowed = append(allowed, "a bundle in which no file is covered ("+policy.Unproven+")")
	}
	for _, r := range j.report.Reservations {
		allowed = append(allowed, allowedInWords(r))
	}
	if j.report.Verdict != report.Pass || len(allowed) == 0 {
		return ""
	}
	return "It passes only with " + phrase.Agree(len(allowed), "an exception", "exceptions") + " for " + phrase.List(allowed, len(allowed)) + "."
}
