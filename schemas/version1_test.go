package schemas

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A shape is the part of a JSON Schema that gives the names and types of a document's fields.
type shape struct {
	Ref        string `json:"$ref"`
	Type       string
	Properties map[string]shape
	Items      *shape
	Defs       map[string]shape `json:"$defs"`
}

// fieldTypes maps the path of each field, such as .files[].path, to its JSON type.
func fieldTypes(t *testing.T, schema []byte) map[string]string {
	t.Helper()
	var root shape
	if err := json.Unmarshal(schema, &root); err != nil || len(root.Properties) == 0 {
		t.Fatalf("the schema has no properties: %v", err)
	}
	types := map[string]string{}
	var visit func(path string, s shape)
	visit = func(path string, s shape) {
		if name, isRef := strings.CutPrefix(s.Ref, "#/$defs/"); isRef {
			s = root.Defs[name]
		}
		types[path] = s.Type
		for name, field := range s.Properties {
			visit(path+"."+name, field)
		}
		if s.Items != nil {
			visit(path+"[]", *s.Items)
		}
	}
	visit("", root)
	return types
}

// apidiff does not look at struct tags, so a renamed tag would pass make api and make stored files unreadable.
// testdata/version1 has the schemas of version 0.1.0, and TestCommittedSchemasAreFresh ties today's to the structs.
func TestEveryFieldOfVersion1KeepsItsNameAndType(t *testing.T) {
	paths, _ := filepath.Glob("testdata/version1/*" + suffix)
	if len(paths) == 0 {
		t.Fatal("the released schemas are missing")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), suffix)
		t.Run(name, func(t *testing.T) {
			released, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			current, _ := Get(name)
			now := fieldTypes(t, current)
			for field, was := range fieldTypes(t, released) {
				if is, ok := now[field]; !ok {
					t.Errorf("the field %s is gone, but version 0.1.0 wrote it; restore its JSON tag", field)
				} else if is != was {
					t.Errorf("the field %s has the type %q, but version 0.1.0 wrote %q", field, is, was)
				}
			}
		})
	}
}
