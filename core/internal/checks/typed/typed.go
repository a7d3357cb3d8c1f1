// Package typed reads JSON documents of known formats into Go structs. Each
// format is a package below this one, and package checks lists them.
//
// A format's struct is its specification: [Decode] validates by it, and its JSON
// Schema is generated from it and its comments. Unknown fields are tolerated.
package typed

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/trust/signed"
	"github.com/assay-verify/assay/core/report"
)

// Format is one kind of typed document, which is a JSON document that assay has a struct and rules for.
type Format struct {
	// Name is that of the published schema, such as "incident-correlation.v1", and the kind in a summary.
	Name string
	// Title is what people call such a document, such as "Incident correlation".
	Title string
	// Recognises judges by content. It sees every JSON document, so it should be quick.
	Recognises func(root tree.Node) bool
	// OtherVersion, if set, names a version that assay has no rules for. Such a document gets a note, and is not decoded.
	OtherVersion func(root tree.Node) (name string, isOther bool)
	// New gives a pointer to the struct. A valid document stays with its file as
	// a fact of that type: see [evidence.With] and [evidence.Fact].
	New func() Document
	// Lenient makes a field that does not fit the struct a warning instead of an error. It is for formats that are known
	// from few examples.
	Lenient bool
	// Claims, if set, corrects what the search for claims found, valid document or not.
	Claims func(root tree.Node, found []claim.Claim) []claim.Claim
	// Signatures, if set, verifies those that the document carries, valid document or not.
	Signatures func(root tree.Node, trust *signed.Verifier) []report.Signature
	// Signed gives the members that those signatures cover. No other member yields claims.
	Signed func(root tree.Node) []tree.Node
	// Links, if set, gives the symbolic links that a valid document records.
	Links func(Document) []evidence.RecordedLink
	// Checks are the rules about such documents.
	Checks []*check.Check
}

// Document is a decoded document.
type Document interface {
	// Summary says what the evidence is. File, Kind and Title are filled in by the caller.
	Summary(file *evidence.File, bundle *evidence.Bundle) report.Summary
}

// reading is the result of decoding a file as a typed document.
type reading struct {
	format   *Format
	document Document // nil where there are breaches
	breaches []Breach
}

// Formats are tried in order.
type Formats []*Format

// Read adds to what was found in a text the information that its format gives, if it has one of the formats.
func (formats Formats) Read(src *syntax.Source, found evidence.Document, trust *signed.Verifier) evidence.Document {
	root := src.Root
	if root.Kind() != tree.Object {
		return found
	}
	for _, f := range formats {
		if f.Recognises(root) {
			f.read(&found, src, trust)
			return found
		}
	}
	if schema := root.Get("schema"); schema.Text() != "" {
		noteUnknownSchema(&found, schema.Text(), schema.Line())
	}
	return found
}

func (f *Format) read(file *evidence.Document, src *syntax.Source, trust *signed.Verifier) {
	root := src.Root
	if f.Claims != nil {
		file.Claims = f.Claims(root, file.Claims)
	}
	if f.Signatures != nil {
		file.Signatures, file.NeedsSignature = f.Signatures(root, trust), true
		file.Claims, file.Signed = signedClaims(f.Signed(root), src.Nesting)
	}
	if f.OtherVersion != nil {
		if name, isOther := f.OtherVersion(root); isOther {
			noteUnknownSchema(file, name, root.Line())
			return
		}
	}
	file.NoteRepeatedKey(root, 0)
	r, document := &reading{format: f}, f.New()
	if r.breaches = Decode(root, document); len(r.breaches) == 0 {
		r.document, file.Facts = document, append(file.Facts, document)
		if f.Links != nil {
			file.Links = f.Links(document)
		}
	}
	file.Facts = append(file.Facts, r)
}

// Summaries gives one for each valid typed document.
func Summaries(bundle *evidence.Bundle) []report.Summary {
	summaries := []report.Summary{}
	for file, r := range evidence.With[reading](bundle) {
		if r.document != nil {
			s := r.document.Summary(file, bundle)
			s.File, s.Kind, s.Title = file.Path, r.format.Name, r.format.Title
			summaries = append(summaries, s)
		}
	}
	return summaries
}

// Each makes the Run of a check that looks at every valid document of one type.
func Each[T any](run func(p *check.Pass, file *evidence.File, document *T)) func(*check.Pass) {
	return func(p *check.Pass) {
		for file, document := range evidence.With[T](p.Bundle) {
			p.Examined()
			run(p, file, document)
		}
	}
}

// HasSchema makes the Recognises of a format whose documents name it in "schema".
func HasSchema(name string) func(tree.Node) bool {
	return func(root tree.Node) bool { return root.Get("schema").Text() == name }
}

// IsTyped reports whether the facts are those of a document in one of the formats.
func IsTyped(facts evidence.Facts) bool { return evidence.Kept[reading](facts) != nil }

// Stated makes a summary's facts from alternating names and values. It leaves out those without a value.
func Stated(namesAndValues ...string) []report.Fact {
	var facts []report.Fact
	for pair := range slices.Chunk(namesAndValues, 2) {
		if value := strings.TrimSpace(pair[1]); value != "" {
			facts = append(facts, report.Fact{Name: pair[0], Value: value})
		}
	}
	return facts
}
