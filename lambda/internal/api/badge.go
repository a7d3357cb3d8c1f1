package api

import (
	"fmt"
	"html"
	"time"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// A badge shows the date and the bundle's digest beside the verdict, because the README around it can change.
// It holds no text that a user supplied.
type badge struct {
	verdict      core.Verdict
	date, digest string
}

func badgeOf(r result.Result) badge {
	const shortDigest = 12
	b := badge{verdict: r.Verdict, digest: r.BundleDigest[:min(shortDigest, len(r.BundleDigest))]}
	if r.Finished != nil {
		b.date = r.Finished.UTC().Format(time.DateOnly)
	}
	return b
}

func (b badge) altText() string {
	return fmt.Sprintf("assay: %s on %s for the bundle %s", b.verdict, b.date, b.digest)
}

var verdictColours = map[core.Verdict]string{core.Pass: "#22694a", core.Qualified: "#96590a", core.Unproven: "#556274", core.Fail: "#ae2f26"}

// svg draws the badge. It stretches each text to the width of its field, because the reader's fonts are not known.
func (b badge) svg() SVG {
	const letter, padding = 7, 6
	fields := [][2]string{{"assay", "#211f1a"}, {string(b.verdict), verdictColours[b.verdict]}, {b.date + " · " + b.digest, "#4d493f"}}
	body, x := "", 0
	for _, field := range fields {
		length := letter * len([]rune(field[0]))
		body += fmt.Sprintf(`<rect x="%d" width="%d" height="20" fill="%s"/><text x="%d" y="14" textLength="%d">%s</text>`,
			x, length+2*padding, field[1], x+padding, length, html.EscapeString(field[0]))
		x += length + 2*padding
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="20" role="img" aria-label="%[2]s"><title>%[2]s</title>`+
		`<clipPath id="c"><rect width="%[1]d" height="20" rx="3"/></clipPath>`+
		`<g clip-path="url(#c)" fill="#fff" font-family="ui-monospace,Menlo,Consolas,monospace" font-size="11.5">%[3]s</g></svg>`, x, html.EscapeString(b.altText()), body)
}
