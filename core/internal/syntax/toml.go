package syntax

import (
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// A tomlReader builds the tree in the order of the document. A table that is reopened later becomes a second member with
// the same key.
type tomlReader struct {
	tree.Builder
	parser unstable.Parser
	lines  lineCounter
	open   []tomlTable
}

type tomlTable struct {
	key     string
	isArray bool
}

// TOML reads the text as TOML. It returns nil where that does not parse.
func (s *Source) TOML() *Record {
	source := text.FromWindows(s.Text)
	r := &tomlReader{lines: lineCounter{text: source}}
	r.parser.Reset([]byte(source))
	r.Object("")
	for !s.Cancelled() && r.parser.NextExpression() {
		switch expression := r.parser.Expression(); expression.Kind {
		case unstable.Table, unstable.ArrayTable:
			keys := keysOf(expression) // those past the limit of nesting are never read
			r.enter(keys[:min(len(keys), s.Nesting+1)], expression.Kind == unstable.ArrayTable)
		case unstable.KeyValue:
			r.value(strings.Join(keysOf(expression), "."), expression.Value())
		}
	}
	if r.parser.Error() != nil {
		return nil
	}
	return s.built(&r.Builder)
}

func keysOf(node *unstable.Node) []string {
	var keys []string
	for parts := node.Key(); parts.Next(); {
		keys = append(keys, string(parts.Node().Data))
	}
	return keys
}

// enter closes the open tables that do not enclose a header, and opens those that do.
func (r *tomlReader) enter(keys []string, isArray bool) {
	shared := 0
	for shared < min(len(keys), len(r.open)) && r.open[shared].key == keys[shared] {
		shared++
	}
	for ; len(r.open) > shared; r.open = r.open[:len(r.open)-1] {
		if r.Close(); r.open[len(r.open)-1].isArray {
			r.Close()
		}
	}
	if shared == len(keys) && r.open[shared-1].isArray { // the next element
		r.Close()
		r.Object("")
	}
	for i := shared; i < len(keys); i++ {
		table := tomlTable{keys[i], isArray && i == len(keys)-1}
		if r.open = append(r.open, table); table.isArray {
			r.Array(table.key)
		}
		r.Object(table.key)
	}
}

func (r *tomlReader) value(key string, node *unstable.Node) {
	switch children := node.Children(); node.Kind {
	case unstable.Array:
		for r.Array(key); children.Next(); {
			r.value("", children.Node())
		}
		r.Close()
	case unstable.InlineTable:
		for r.Object(key); children.Next(); {
			r.value(strings.Join(keysOf(children.Node()), "."), children.Node().Value())
		}
		r.Close()
	case unstable.Integer:
		r.String(key, strings.ReplaceAll(string(node.Data), "_", ""), 0)
	default:
		r.String(key, string(node.Data), r.lines.at(int(node.Raw.Offset)))
	}
}

// A lineCounter converts offsets to lines. Offsets must not decrease from call to call.
type lineCounter struct {
	text             string
	offset, newlines int
}

func (c *lineCounter) at(offset int) int {
	if offset > c.offset {
		c.offset, c.newlines = offset, c.newlines+strings.Count(c.text[c.offset:offset], "\n")
	}
	return c.newlines + 1
}
