// Package markdown keeps of a write-up what checks compare with the data: its links and its tables.
package markdown

import (
	"context"
	"net/url"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"github.com/assay-verify/assay/core/internal/syntax"
)

// Outline is the links and the tables of a write-up.
type Outline struct {
	Links  []Link
	Tables []Table
}

// Link leads to a local path.
type Link struct {
	Line int
	Path string
}

// Table is one table.
type Table struct {
	// Near holds the paths that its header, and the paragraphs directly above and below it, link or name.
	Near   []string
	Header Row
	Rows   []Row
}

// Row is one row of a table.
type Row struct {
	Line  int
	Cells []Cell
}

// Cell is one cell of a row.
type Cell struct {
	// Text is without markup, and without what stands for a path.
	Text string
	// Paths are those that it links, or names as code.
	Paths []string
}

var markdownParser = sync.OnceValue(func() guardedParser {
	return newGuardedParser(
		[]util.PrioritizedValue{util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(parser.NewLinkParser(), 200)},
		[]util.PrioritizedValue{util.Prioritized(pipeTables{}, 200)},
	)
})

// largest bounds the time and memory of a parse. No write-up is longer.
const largest = 1 << 20

// Read gives the outline of a Markdown file, or of a .txt with a table, as pasted text often is. Of any other text it gives nil.
func Read(src *syntax.Source) *Outline {
	if !src.IsMarkdown() && src.Extension() != ".txt" || src.IsPiece || len(src.Text) > largest {
		return nil
	}
	hasTable := strings.Contains(src.Text, "-|") || strings.Contains(src.Text, "- |") || strings.Contains(src.Text, "-:")
	if !src.IsMarkdown() && !hasTable {
		return nil
	}
	r := reader{source: []byte(src.Text), outline: new(Outline)}
	if hasTable || strings.Contains(src.Text, "](") || strings.Contains(src.Text, "]:") {
		r.read(src.Context())
	}
	return r.outline
}

type reader struct {
	source  []byte
	outline *Outline
	// The walk goes forwards, so lines are counted on from the last offset.
	offset, newlines int
}

func (r *reader) read(ctx context.Context) {
	root, _ := markdownParser().parse(ctx, r.source)
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor never fails
		if !entering {
			return ast.WalkContinue, nil
		}
		if path := localPath(node); path != "" {
			r.outline.Links = append(r.outline.Links, Link{r.lineOf(node), path})
		}
		switch node.Kind() {
		case tables.KindTable:
			r.outline.Tables = append(r.outline.Tables, r.table(node))
		case tables.KindTableRow:
			table := &r.outline.Tables[len(r.outline.Tables)-1]
			table.Rows = append(table.Rows, r.row(node))
		}
		return ast.WalkContinue, nil
	})
}

func (r *reader) table(node ast.Node) Table {
	t := Table{Header: r.row(node.FirstChild())}
	for _, near := range []ast.Node{node.PreviousSibling(), node.FirstChild(), node.NextSibling()} {
		if near != nil && (near.Kind() == ast.KindParagraph || near.Kind() == tables.KindTableHeader || near == node.PreviousSibling() && near.Kind() == ast.KindHeading) {
			t.Near = append(t.Near, r.cell(near).Paths...)
		}
	}
	return t
}

func (r *reader) row(node ast.Node) Row {
	row := Row{Line: r.lineOf(node)}
	for cell := node.FirstChild(); cell != nil; cell = cell.NextSibling() {
		row.Cells = append(row.Cells, r.cell(cell))
	}
	return row
}

func (r *reader) cell(node ast.Node) Cell {
	var cell Cell
	var content strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if plain, ok := child.(*ast.Text); ok {
			content.WriteString(strings.ReplaceAll(string(plain.Segment.Value(r.source)), "*", ""))
			continue
		}
		inner := r.cell(child)
		cell.Paths = append(cell.Paths, inner.Paths...)
		switch path := localPath(child); {
		case path != "":
			cell.Paths = append(cell.Paths, path)
		case child.Kind() == ast.KindCodeSpan && strings.HasSuffix(inner.Text, ".json"):
			cell.Paths = append(cell.Paths, inner.Text)
		default:
			content.WriteString(inner.Text)
		}
	}
	cell.Text = content.String()
	return cell
}

// lineOf gives the line of the first text in a node, or else of the block around it.
func (r *reader) lineOf(node ast.Node) int {
	offset := r.offset
	for inner := node; inner != nil; inner = inner.FirstChild() {
		if plain, ok := inner.(*ast.Text); ok {
			offset = plain.Segment.Start
		} else if inner.Type() == ast.TypeBlock && inner.Lines().Len() > 0 {
			offset = inner.Lines().At(0).Start
		}
	}
	if offset = max(offset, node.Pos()); offset > r.offset {
		r.newlines, r.offset = r.newlines+strings.Count(string(r.source[r.offset:offset]), "\n"), offset
	}
	return r.newlines + 1
}

func localPath(node ast.Node) string {
	var destination []byte
	switch link := node.(type) {
	case *ast.Link:
		destination = link.Destination
	case *ast.Image:
		destination = link.Destination
	default:
		return ""
	}
	parsed, err := url.Parse(string(util.UnescapePunctuations(destination)))
	if err != nil || parsed.Scheme != "" || parsed.Host != "" {
		return ""
	}
	return parsed.Path
}
