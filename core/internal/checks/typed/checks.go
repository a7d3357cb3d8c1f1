package typed

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// Checks are the rules about all typed documents.
var Checks = []*check.Check{invalidDocument, repeatedKey, irregularDocument, unknownSchema}

var invalidDocument = &check.Check{
	ID:        "invalid-document",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Documents that break their own format",
	Remedy:    "The tool that writes this format does not write this. Ask the author whether it was edited.",
	Doc: `A document of a known format must have that format's fields, with the right types and within their ranges. The
finding gives the path of the field. Unknown fields are tolerated. The format's other checks do not run on such a document.`,
	Run: reportBreaches(false),
}

var irregularDocument = &check.Check{
	ID:       "irregular-document",
	Severity: report.Warning,
	Title:    "Documents that do not fit their format as assay knows it",
	Remedy:   "The format's own checks did not run on them, so read them yourself.",
	Doc: `As invalid-document, for the formats that are known from too few examples, or that change too often, for a breach
to show that a document was altered.`,
	Run: reportBreaches(true),
}

func reportBreaches(lenient bool) func(*check.Pass) {
	return func(p *check.Pass) {
		for file, r := range evidence.With[reading](p.Bundle) {
			if r.format.Lenient != lenient {
				continue
			}
			p.Examined()
			for _, breach := range r.breaches {
				p.Reportf(file, breach.At, "%s (%s)", breach.Message, r.format.Name)
			}
		}
	}
}

var repeatedKey = &check.Check{
	ID:        "repeated-key",
	Severity:  report.Error,
	Integrity: true,
	Title:     "Documents with a key that stands twice",
	Remedy:    "Ask the author for the document as their tool wrote it.",
	Doc: `Where a key stands twice in one object of a typed or signed document, a person reads one value and a program
may read the other. A signature can then hold for a figure that nobody sees.`,
	Run: func(p *check.Pass) {
		for _, file := range p.Files {
			if IsTyped(file.Facts) || len(file.Signatures) > 0 {
				p.Examined()
			}
			for _, repeated := range file.Repeated {
				p.Reportf(file, check.Line(repeated.Line, repeated.Key), "the key %q stands twice in one object, so readers can disagree about its value", repeated.Key)
			}
		}
	},
}

// namedSchema is what a document of no known format says that it is.
type namedSchema struct {
	name string
	line int
}

// ownSchemas are those of assay's own reports and policies, which are often kept beside the evidence.
var ownSchemas = []string{report.Schema, report.FiguresSchema, "assay.diff/v1", "assay.policy/v1", "assay.result/v1", "assay.job/v1"}

func noteUnknownSchema(file *evidence.Document, name string, line int) {
	if slices.Contains(ownSchemas, name) {
		return
	}
	file.Facts = append(file.Facts, &namedSchema{strings.Clone(phrase.Clip(name, 120)), line})
}

var unknownSchema = &check.Check{
	ID:       "unknown-schema",
	Severity: report.Note,
	Title:    "Formats or versions that assay does not know",
	Remedy:   "Their digests were checked, but not whether they agree with themselves.",
	Doc: `A JSON document names a schema, or a version of one, that assay has no rules for. It is searched for claims like
any other. Reported once for each name. Assay's own reports and policies are passed over.`,
	Run: func(p *check.Pass) {
		counts := map[string]int{}
		for _, schema := range evidence.With[namedSchema](p.Bundle) {
			counts[schema.name]++
		}
		for file, schema := range evidence.With[namedSchema](p.Bundle) {
			if n := counts[schema.name]; n > 0 {
				p.Reportf(file, check.Line(schema.line, schema.name), "the format is %q, which assay has no rules for, so %s only searched for claims",
					schema.name, phrase.Count(n, "document was", "documents were"))
				counts[schema.name] = 0
			}
		}
	},
}
