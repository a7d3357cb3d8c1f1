package syntax

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// longestAlias bounds what is repeated for each use of an anchor.
const longestAlias = 256

// mostYAMLMarks bounds the library's tree, which takes some 200 bytes for a value that may be written in two.
const mostYAMLMarks = 4_000_000

// FitsYAML reports whether the text has few enough of the marks that can start a value to be read as YAML.
func (s *Source) FitsYAML() bool {
	const marksPerAlias = 4 // it is expanded
	marks := marksPerAlias * strings.Count(s.Text, "*")
	for _, mark := range []string{":", ",", "[", "{", "?", "- ", "-\t", "-\r", "-\n"} {
		marks += strings.Count(s.Text, mark)
	}
	return marks <= mostYAMLMarks
}

// YAML reads the text as an array of its YAML documents. It gives nil for a template, or anything else that does not parse.
func (s *Source) YAML() *Record {
	var builder tree.Builder
	builder.Array("")
	for decoder := yaml.NewDecoder(cancellable{s, strings.NewReader(text.FromWindows(s.Text))}); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil
		}
		for _, root := range document.Content {
			buildYAML(&builder, "", root)
		}
	}
	return s.built(&builder)
}

func buildYAML(builder *tree.Builder, key string, node *yaml.Node) {
	switch node.Kind {
	case yaml.MappingNode:
		builder.Object(key)
		for i := 0; i+1 < len(node.Content); i += 2 {
			buildYAML(builder, node.Content[i].Value, node.Content[i+1])
		}
		builder.Close()
	case yaml.SequenceNode:
		builder.Array(key)
		for _, element := range node.Content {
			buildYAML(builder, "", element)
		}
		builder.Close()
	case yaml.AliasNode:
		// Only a name or a digest is expanded: a larger anchor is read where it stands, and could be a bomb.
		if node.Alias.Kind == yaml.ScalarNode && len(node.Alias.Value) <= longestAlias {
			builder.String(key, node.Alias.Value, node.Line)
		}
	default:
		builder.String(key, node.Value, node.Line)
	}
}

// A cancellable is the only way to stop the library in the middle of a document.
type cancellable struct {
	src *Source
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.src.Context().Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}
