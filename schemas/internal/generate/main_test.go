package main

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/assay-verify/assay/schemas"
)

func TestCommittedSchemasAreFresh(t *testing.T) {
	t.Chdir("../..")
	files, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	if len(formats()) != len(schemas.Names()) {
		t.Errorf("%d schemas are generated, and %v are committed", len(formats()), schemas.Names())
	}
	for name, want := range files {
		if got, err := os.ReadFile(name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./schemas", name)
		}
	}
}

type described struct {
	Description string
	Properties  map[string]described
	// OneOf holds the description of a field that may be null.
	OneOf []described
	Defs  map[string]described `json:"$defs"`
}

func TestEveryFieldIsDescribed(t *testing.T) {
	var visit func(where string, schema described)
	visit = func(where string, schema described) {
		for name, field := range schema.Properties {
			if field.Description == "" && (len(field.OneOf) == 0 || field.OneOf[0].Description == "") {
				t.Errorf("%s.%s has no comment", where, name)
			}
		}
		for name, definition := range schema.Defs {
			visit(where+" "+name, definition)
		}
	}
	for _, name := range schemas.Names() {
		var schema described
		if data, _ := schemas.Get(name); json.Unmarshal(data, &schema) != nil || len(schema.Properties) == 0 {
			t.Fatalf("%s has no properties", name)
		}
		visit(name, schema)
	}
}
