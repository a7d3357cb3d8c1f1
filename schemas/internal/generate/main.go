// Command generate writes the JSON Schemas, and the manual's page on formats and checks.
// It runs in the folder of package schemas.
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/report"
)

const schemasPackage = "github.com/assay-verify/assay/schemas"

type format struct {
	name, title string
	value       any
	// closed formats reject unknown fields. The others may gain fields within a version.
	closed bool
}

func formats() []format {
	all := []format{
		{name: "report.v1", title: "assay report", value: core.Report{}},
		{name: "figures.v1", title: "assay figures", value: report.Figures{}},
		{name: "policy.v1", title: "assay policy", value: core.Policy{}, closed: true},
		{name: "diff.v1", title: "assay difference", value: core.Difference{}},
		{name: "receipt.v1", title: "assay receipt", value: core.Receipt{}},
	}
	for _, f := range core.Formats() {
		all = append(all, format{name: f.Name, title: f.Title, value: f.Value})
	}
	return all
}

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, data := range files {
		if err := os.WriteFile(name, data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate gives each file by its path.
func generate() (map[string][]byte, error) {
	reflector := jsonschema.Reflector{ExpandedStruct: true}
	if err := reflector.AddGoComments(schemasPackage, filepath.Join("..", "core"), jsonschema.WithFullComment()); err != nil {
		return nil, err
	}
	for key, comment := range reflector.CommentMap {
		reflector.CommentMap[key] = strings.Join(strings.Fields(comment), " ")
	}
	files := map[string][]byte{filepath.Join("..", "docs", "checks.md"): reference()}
	for _, f := range formats() {
		reflector.AllowAdditionalProperties = !f.closed
		schema, file := reflector.Reflect(f.value), f.name+".schema.json"
		schema.ID, schema.Title = jsonschema.ID("https://"+schemasPackage+"/"+file), f.title
		data, err := json.MarshalIndent(schema, "", "  ")
		if err != nil {
			return nil, err
		}
		files[file] = append(data, '\n')
	}
	return files, nil
}
