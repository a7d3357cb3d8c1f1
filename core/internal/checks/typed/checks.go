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
	Remedy:    "The tool behind this format never writes this. Ask the author whether the file was edited.",
	Doc: `A document of a known format must have that format's fields, with the right types and within their ranges. The
finding gives the path of the field. Unknown fields are tolerated. The format's other checks do not run on such a document.`,
	Run: reportBreaches(false),
}

var irregularDocument = &check.Check{
	ID:       "irregular-document",
	Severity: report.Warning,
	Title:    "Documents that do not fit their format as assay knows it",
	Remedy:   "The other checks of that format did not run on them, so read them yourself.",
	Doc: `A document lacks a field of its format, or has one of the wrong type or range. Unlike invalid-document, this does not
show that it was altered, because assay knows the format from too few examples, or the format changes often.`,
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
	Title:     "Documents with a duplicate key",
	Remedy:    "Ask the author for the document as their tool wrote it.",
	Doc: `A key appears twice in one object of a signed document, or of one in a known format. A person may read one value while a
program reads the other, so a signature can be valid for a number that nobody sees.`,
	Run: func(p *check.Pass) {
		for _, file := range p.Files {
			if IsTyped(file.Facts) || len(file.Signatures) > 0 {
				p.Examined()
			}
			for _, repeated := range file.Repeated {
				p.Reportf(file, check.Line(repeated.Line, repeated.Key), "the key %q appears twice in one object, so readers can disagree about its value", repeated.Key)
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
	Remedy:   "The checksums in them were checked, but not whether their other values are consistent.",
	Doc: `A JSON document names a schema, or a version of one, that assay has no rules for. It is still searched for checksums.
Reported once for each name. Assay's own reports and policies are ignored.`,
	Run: func(p *check.Pass) {
		counts := map[string]int{}
		for _, schema := range evidence.With[namedSchema](p.Bundle) {
			counts[schema.name]++
		}
		for file, schema := range evidence.With[namedSchema](p.Bundle) {
			if n := counts[schema.name]; n > 0 {
				p.Reportf(file, check.Line(schema.line, schema.name), "the format is %q, which assay has no rules for, so %s only searched for checksums",
					schema.name, phrase.Count(n, "document was", "documents were"))
				counts[schema.name] = 0
			}
		}
	},
}
