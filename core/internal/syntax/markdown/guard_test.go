package markdown

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

// costly holds the shapes on which goldmark takes more than linear time, each with n repeats.
var costly = map[string]func(n int) string{
	"unclosed links":      func(n int) string { return strings.Repeat("[a](", n) },
	"unclosed angles":     func(n int) string { return strings.Repeat("[a](<", n) },
	"nested brackets":     func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) },
	"nested images":       func(n int) string { return strings.Repeat("![", n) + strings.Repeat("](a)", n) },
	"labels on lines":     func(n int) string { return strings.Repeat("[a]\n", n) },
	"unclosed code":       func(n int) string { return strings.Repeat("\\``\n", n) },
	"mismatched emphasis": func(n int) string { return strings.Repeat("*a_ ", n) },
	"links after a star":  func(n int) string { return strings.Repeat("[*a](b)", n) },
	"unclosed tags":       func(n int) string { return "a" + strings.Repeat("<a:b", n) },
	"deep quotes":         func(n int) string { return strings.Repeat("> ", n) + strings.Repeat("a\n", n) },
	"deep lists":          func(n int) string { return strings.Repeat("- ", n) + "a" + strings.Repeat("\n", n) },
	"definitions":         func(n int) string { return strings.Repeat("[a]:b\n", n) },
	"long definition":     func(n int) string { return "[a]: " + strings.Repeat("b", n) + strings.Repeat("\n\n[a]", n) },
}

func fullParser() guardedParser {
	return newGuardedParser(parser.DefaultInlineParsers(), []util.PrioritizedValue{util.Prioritized(pipeTables{}, 200)})
}

func TestCostlyMarkupIsWithheld(t *testing.T) {
	for name, shape := range costly {
		if _, complete := fullParser().parse(t.Context(), []byte(shape(20_000))); complete {
			t.Errorf("%s: it was all parsed", name)
		}
	}
}

func TestLargeWriteUpsAreParsedAsWithoutTheGuard(t *testing.T) {
	for name, source := range map[string]string{
		"a paragraph of links": numbered("[the run number %[1]d](results/run_%[1]d/summary.json)\n", 1200),
		"a long list":          numbered("- **run** `%d`: <b>see</b> [it](a.json), <https://example.org>\n", 5000),
		"a changelog":          numbered("## [%d]\n\n", 3000) + numbered("[%[1]d]: https://example.org/compare/v%[1]d\n", 3000),
		"a pasted log":         numbered("step_number=%d tokens_per_second=1.5\n", 10_000) + "[data](a.json)",
		"nested lists":         strings.Repeat("- > ", 10) + "*a*",
	} {
		var got, want bytes.Buffer
		plain := goldmark.New()
		root, complete := fullParser().parse(t.Context(), []byte(source))
		if err := plain.Renderer().Render(&got, []byte(source), root); err != nil {
			t.Fatal(err)
		}
		if err := plain.Convert([]byte(source), &want); err != nil || !complete || got.String() != want.String() {
			t.Errorf("%s: the guard changed it (complete: %v, error: %v)", name, complete, err)
		}
	}
}

func TestOnlyTheCostlyBlockStaysPlainText(t *testing.T) {
	root, complete := Parse(t.Context(), []byte("[a](a.json)\n\n"+strings.Repeat("[a](", 60_000)+"\n\n[b](b.json)\n"))
	if complete || root.FirstChild().FirstChild().Kind() != ast.KindLink || root.LastChild().FirstChild().Kind() != ast.KindLink {
		t.Errorf("the links around it were not read (complete: %v)", complete)
	}
}

func TestNoMarkupIsReadAfterACancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if root, complete := fullParser().parse(ctx, []byte("- [a](b)")); complete || root.FirstChild().Kind() != ast.KindParagraph {
		t.Error("the list was parsed")
	}
}

// BenchmarkCostlyMarkup fills a document with blocks of several sizes, since the worst are just within the bounds.
func BenchmarkCostlyMarkup(b *testing.B) {
	for name, shape := range costly {
		for _, n := range []int{30, 200, 600, 2000, 100_000} {
			block := shape(n) + "\n\nend\n\n"
			source := []byte(strings.Repeat(block, max(1, (1<<20)/len(block))))
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.SetBytes(int64(len(source)))
				for b.Loop() {
					fullParser().parse(b.Context(), source)
				}
			})
		}
	}
}
