package schemas_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/assay-verify/assay/schemas"
)

// This example checks two policy files against their schema. Any validator for JSON Schema 2020-12 will do.
func Example() {
	data, ok := schemas.Get("policy.v1")
	if !ok {
		log.Fatal("there is no such schema; there are ", schemas.Names())
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	check(err)
	compiler := jsonschema.NewCompiler()
	check(compiler.AddResource("policy.json", document))
	schema, err := compiler.Compile("policy.json")
	check(err)

	for _, text := range []string{
		`{"schema": "assay.policy/v1", "allow": ["line-endings"]}`,
		`{"schema": "assay.policy/v1", "alow": ["line-endings"]}`,
	} {
		policy, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		check(err)
		fmt.Println("valid:", schema.Validate(policy) == nil)
	}
	// Output:
	// valid: true
	// valid: false
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
