package markdown

import (
	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/assay-verify/assay/core/internal/syntax/table"
)

// pipeTables turns a paragraph that holds a pipe table into a table node. It replaces goldmark's extension, so that this
// parser splits cells exactly as the line-based search for claims does.
type pipeTables struct{}

func (pipeTables) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := paragraph.Lines()
	lineAt := func(i int) string {
		segment := lines.At(i)
		return string(reader.Source()[segment.Start:segment.Stop])
	}
	for rule := 1; rule < lines.Len(); rule++ {
		if !table.IsRule(lineAt(rule)) {
			continue
		}
		columns := len(table.PipeSpans(lineAt(rule)))
		header := pipeRow(lineAt(rule-1), lines.At(rule-1).Start, columns+1)
		if header.ChildCount() > columns {
			return
		}
		columns = header.ChildCount()
		node := tables.NewTable()
		node.AppendChild(node, tables.NewTableHeader(header))
		for i := rule + 1; i < lines.Len(); i++ {
			node.AppendChild(node, pipeRow(lineAt(i), lines.At(i).Start, columns))
		}
		parent := paragraph.Parent()
		parent.InsertAfter(parent, paragraph, node)
		if lines.SetSliced(0, rule-1); rule == 1 {
			parent.RemoveChild(parent, paragraph)
		}
		return
	}
}

// pipeRow parses a row, and drops the cells beyond the last column.
func pipeRow(line string, offset, columns int) *tables.TableRow {
	row, spans := tables.NewTableRow(nil), table.PipeSpans(line)
	for _, span := range spans[:min(len(spans), columns)] {
		cell := tables.NewTableCell()
		cell.Lines().Append(text.NewSegment(offset+span[0], offset+span[1]))
		row.AppendChild(row, cell)
	}
	return row
}
