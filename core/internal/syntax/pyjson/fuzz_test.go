package pyjson_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/syntax/pyjson"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// FuzzJSON holds the tree and the encoder to encoding/json.
func FuzzJSON(f *testing.F) {
	f.Add(`{"b": [1.50, -0, 1e22, "\u00e9\n😀"], "a": {"a": null, "a": true}} `)
	f.Fuzz(func(t *testing.T, document string) {
		root, rest, syntaxErr := tree.Parse(document, 1, 9000)
		var want, got any
		if json.Unmarshal([]byte(document), &want) != nil {
			return
		}
		if syntaxErr != nil && !syntaxErr.TooDeep || syntaxErr == nil && strings.TrimSpace(rest) != "" {
			t.Fatalf("JSON is refused: %v", syntaxErr)
		}
		encoded := pyjson.Style{}.Append(nil, root)
		// Python keeps halves of surrogate pairs apart, where Go makes them all one character.
		if syntaxErr == nil && utf8.ValidString(document) && !bytes.Contains(encoded, []byte(`\ud`)) && (json.Unmarshal(encoded, &got) != nil || !reflect.DeepEqual(got, want)) {
			t.Errorf("it becomes %s", encoded)
		}
	})
}
