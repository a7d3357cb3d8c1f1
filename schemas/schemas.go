// Package schemas holds the JSON Schemas of assay's formats. They are generated
// from the Go structs and their comments: run go generate after changing one.
package schemas

import (
	"embed"
	"io/fs"
	"strings"
)

//go:generate go run ./internal/generate

const suffix = ".schema.json"

//go:embed *.schema.json
var files embed.FS

// Names lists the schemas, such as "report.v1".
func Names() []string {
	names, _ := fs.Glob(files, "*"+suffix) // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, suffix)
	}
	return names
}

// Get gives a schema by its name, and reports whether there is one.
func Get(name string) ([]byte, bool) {
	data, err := files.ReadFile(name + suffix)
	return data, err == nil
}
