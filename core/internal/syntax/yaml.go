package syntax

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// longestAlias is the longest value that is copied to each alias of an anchor.
const longestAlias = 256

// maxYAMLMarks limits the memory of the library's tree, which takes about 200 bytes for a value that can be written in
// two.
const maxYAMLMarks = 4_000_000

// FitsYAML reports whether the text is small enough to parse as YAML, by counting the characters that can start a value.
func (s *Source) FitsYAML() bool {
	const marksPerAlias = 4 // it is expanded
	marks := marksPerAlias * strings.Count(s.Text, "*")
	for _, mark := range []string{":", ",", "[", "{", "?", "- ", "-\t", "-\r", "-\n"} {
		marks += strings.Count(s.Text, mark)
	}
	return marks <= maxYAMLMarks
}

// YAML reads the text as an array of its YAML documents. It returns nil for a template, or anything else that does not parse.
func (s *Source) YAML() *Record {
	var builder tree.Builder
	builder.Array("")
	// A failing reader is the only way to stop the library in the middle of a document.
	for decoder := yaml.NewDecoder(Cancellable(s.Context(), strings.NewReader(text.FromWindows(s.Text)))); ; {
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
		// Only a short scalar, such as a name or a digest, is expanded. Expanding larger anchors would allow a bomb.
		if node.Alias.Kind == yaml.ScalarNode && len(node.Alias.Value) <= longestAlias {
			builder.String(key, node.Alias.Value, node.Line)
		}
	default:
		builder.String(key, node.Value, node.Line)
	}
}
