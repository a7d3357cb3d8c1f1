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

// YAML reads the text as an array of its YAML documents. It gives nil for a template, or anything else that does not parse.
func (s *Source) YAML() *Record {
	var builder tree.Builder
	builder.Array("")
	for decoder := yaml.NewDecoder(strings.NewReader(text.FromWindows(s.Text))); ; {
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
	return s.Built(&builder)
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
