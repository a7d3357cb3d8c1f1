package hygiene

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/report"
)

var impersonalNames = words.SetOf(`user username you me runner ubuntu root admin example redacted public shared default jovyan
	vscode app appuser node ec2-user linuxbrew docker name`)

// home is the first home folder that a file names.
type home struct {
	account string
	line    int
}

var homeFolder = &check.Check{
	ID:       "home-folder",
	Severity: report.Note,
	Title:    "Paths that reveal a user name",
	Remedy:   "This does not affect the results, but the author may not have meant to publish the name.",
	Doc: `A file contains a path under /home, /Users or C:\Users, which reveals a user name. Stock names such as ubuntu or runner
are ignored, and only the first name in a file counts. Each name is reported once, at its first file, and the report does not
repeat the name. If a policy makes this a warning or an error, every file is reported, so that a baseline notices a new one.`,
	Scan: func(s *check.Scan) {
		if s.Examined(); evidence.Kept[home](*s.Facts) != nil { // in an earlier piece of a long file
			return
		}
		account := ""
		at := firstFitting(s.Text, []string{"/home/", "Users"}, func(before, marker, after string) bool {
			name := accountAt(before, marker, after)
			if name != "" {
				account = name
			}
			return name != ""
		})
		if at >= 0 {
			evidence.Update(s.Facts, func(h *home) { *h = home{strings.Clone(account), s.LineAt(at)} })
		}
	},
	Run: func(p *check.Pass) {
		const message = "a path here lies in somebody's home folder, and so names their account"
		files := map[string]int{}
		for _, h := range evidence.With[home](p.Bundle) {
			files[h.account]++
		}
		// The user name is left out of the finding's identity, because it could be guessed from that hash.
		for file, h := range evidence.With[home](p.Bundle) {
			switch n := files[h.account]; {
			case n == 1 || p.Severity != report.Note:
				p.Reportf(file, check.Line(h.line), message)
			case n > 1:
				p.Reportf(file, check.Line(h.line), message+", as %s", phrase.Count(n-1, "other file does", "other files do"))
				files[h.account] = 0
			}
		}
	},
}

// accountAt gives the account whose home folder starts at a marker, in lower case, or "".
func accountAt(before, marker, after string) string {
	if marker == "Users" && (!strings.HasSuffix(before, "/") && !strings.HasSuffix(before, `\`) || strings.IndexAny(after, `/\`) != 0) {
		return ""
	}
	// The path starts here, or after a drive; example.org/home/news is none.
	before = strings.TrimRight(before, `/\`)
	if last, _ := utf8.DecodeLastRuneInString(before); unicode.IsLetter(last) && !strings.HasSuffix(before, "/mnt/c") {
		return ""
	}
	name := strings.ToLower(leading(strings.TrimLeft(after, `/\`), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }))
	if impersonalNames[name] {
		return ""
	}
	return name
}
