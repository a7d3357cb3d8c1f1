// Command contract writes the service's OpenAPI document from its routes and
// their Go types. It runs in the folder of package api.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"log"
	"maps"
	"net/http"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/assay-verify/assay/lambda/internal/api"
	"github.com/assay-verify/assay/schemas"
)

const lambdaPackage = "github.com/assay-verify/assay/lambda"

type object = map[string]any

func main() {
	document, err := generate()
	if err == nil {
		err = os.WriteFile("openapi.json", document, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type builder struct {
	reflector  jsonschema.Reflector
	components object
}

func generate() ([]byte, error) {
	b := builder{jsonschema.Reflector{Anonymous: true, DoNotReference: true, AllowAdditionalProperties: true}, object{}}
	for _, folder := range []string{"../access", "../api", "../job", "../../client"} {
		if err := b.reflector.AddGoComments(lambdaPackage+"/internal/api", folder, jsonschema.WithFullComment()); err != nil {
			return nil, err
		}
	}
	// The routes return a result.Result, whose fields are declared and documented in client.Result.
	for name, comment := range maps.Clone(b.reflector.CommentMap) {
		if field, ok := strings.CutPrefix(name, lambdaPackage+"/client.Result"); ok {
			b.reflector.CommentMap[lambdaPackage+"/internal/result.Result"+field] = strings.ReplaceAll(comment, "\n", " ")
		}
	}
	paths := map[string]object{}
	for _, route := range api.Routes {
		if paths[route.Path] == nil {
			paths[route.Path] = object{}
		}
		paths[route.Path][strings.ToLower(route.Method)] = b.operation(route)
	}
	document, err := json.MarshalIndent(object{
		"openapi":    "3.1.0",
		"info":       object{"title": "assay", "version": "1", "description": "Verifies bundles of evidence from their stored bytes, and records the results."},
		"security":   []object{{"token": []string{}}},
		"paths":      paths,
		"components": object{"schemas": b.components, "securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}}},
	}, "", "  ")
	return append(document, '\n'), err
}

func (b builder) operation(route api.Route) object {
	parameters := []object{}
	for _, match := range regexp.MustCompile(`\{(\w+)\}`).FindAllStringSubmatch(route.Path, -1) {
		parameters = append(parameters, object{"name": match[1], "in": "path", "required": true, "schema": object{"type": "string"}})
	}
	for _, query := range route.Query {
		parameters = append(parameters, object{"name": query[0], "in": "query", "required": query[0] == "name", "description": query[1], "schema": object{"type": "string"}})
	}
	status := cmp.Or(route.Status, http.StatusOK)
	operation := object{"summary": route.Summary, "parameters": parameters, "responses": object{
		strconv.Itoa(status): object{"description": http.StatusText(status), "content": b.content(route.Answer)},
		"default":            object{"description": "A problem", "content": object{"application/problem+json": b.content(api.Problem{})["application/json"]}},
	}}
	if route.Request != nil {
		operation["requestBody"] = object{"required": true, "content": b.content(route.Request)}
	}
	if route.IsOpen {
		operation["security"] = []object{}
	}
	return operation
}

func (b builder) content(body any) object {
	if body == nil {
		return object{}
	}
	name := reflect.TypeOf(body).Name()
	switch body := body.(type) {
	case api.Bytes:
		return object{"application/octet-stream": object{}}
	case api.PEM:
		return object{"application/x-pem-file": object{}}
	case api.SVG:
		return object{"image/svg+xml": object{}}
	case object:
		return object{"application/json": object{"schema": object{"type": "object"}}}
	case string:
		// The body names a published schema. Its references must point to the place that it has in this document.
		published, _ := schemas.Get(body)
		var schema object
		_ = json.Unmarshal(bytes.ReplaceAll(published, []byte(`"#/`), []byte(`"#/components/schemas/`+body+`/`)), &schema) // a generated schema is valid JSON
		delete(schema, "$id")
		name, b.components[body] = body, schema
	default:
		b.components[name] = b.reflector.Reflect(body)
	}
	return object{"application/json": object{"schema": object{"$ref": "#/components/schemas/" + name}}}
}
