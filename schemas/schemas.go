// Package schemas provides the JSON Schemas (draft 2020-12) of the documents that
// assay writes and reads. Use them to validate a document, or to generate types for
// it in another language.
//
// A schema's name is that of its format and version: "report.v1" describes the
// output of "assay verify --format json", and "policy.v1" a policy file. [Names]
// lists them all. They include the formats of evidence for which assay has checks.
//
// The schemas are embedded, and the package imports only the standard library.
package schemas

import (
	"embed"
	"io/fs"
	"strings"
)

// The schemas are generated from the Go structs and their comments. Run go generate after you change either.
//go:generate go run ./internal/generate

const suffix = ".schema.json"

//go:embed *.schema.json
var files embed.FS

// Names returns the names of all schemas, such as "report.v1".
func Names() []string {
	names, _ := fs.Glob(files, "*"+suffix) // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, suffix)
	}
	return names
}

// Get returns the JSON of the schema with the given name, and reports whether there is one.
func Get(name string) ([]byte, bool) {
	data, err := files.ReadFile(name + suffix)
	return data, err == nil
}
