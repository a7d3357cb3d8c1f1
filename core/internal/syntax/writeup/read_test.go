package writeup

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/assay-verify/assay/core/internal/syntax"
)

var update = flag.Bool("update", false, "rewrite the expected readings in testdata")

func read(name, content string) *Document { return Read(&syntax.Source{Name: name, Text: content}) }

// describe writes a block on each line. A styled span is ‹flags:text›, and ^ marks a cell that continues another.
func describe(d *Document) string {
	if d == nil {
		return "no write-up\n"
	}
	var out strings.Builder
	for _, block := range d.Blocks {
		out.WriteString([]string{"paragraph", "heading", "item", "quote", "code", "table", "comment"}[block.Kind])
		if n := block.Level + block.HeaderRows; n > 0 {
			fmt.Fprint(&out, " ", n)
		}
		fmt.Fprintln(&out, strings.TrimRight(" "+block.Marker, " ")+strings.TrimRight(": "+describePassage(block.Text), " "))
		for _, row := range block.Rows {
			for _, cell := range row {
				out.WriteString(" | ")
				if cell.Continues {
					out.WriteString("^")
				}
				out.WriteString(describePassage(cell.Text))
			}
			out.WriteString(" |\n")
		}
	}
	return out.String()
}

func describePassage(p Passage) string {
	var out strings.Builder
	for len(p) > 0 {
		n := 1
		for n < len(p) && p[n].Style == p[0].Style && p[n].Link == p[0].Link {
			n++
		}
		text, flags := strings.ReplaceAll(p[:n].String(), "\n", "⏎"), ""
		for i, flag := range "belxsi" {
			if p[0].Style&(1<<i) != 0 {
				flags += string(flag)
			}
		}
		if p[0].Link != "" {
			flags += "@" + p[0].Link
		}
		if flags != "" {
			text = "‹" + flags + ":" + text + "›"
		}
		out.WriteString(text)
		p = p[n:]
	}
	return out.String()
}

// checkRules asserts what holds of every document, and that a reading is no larger than a multiple of its source.
func checkRules(t *testing.T, d *Document) {
	t.Helper()
	if d == nil {
		return
	}
	size := 0
	check := func(p Passage) {
		size++
		for _, span := range p {
			size += len(span.Text)
			if span.Offset < 0 || span.Offset > len(d.Source) {
				t.Fatalf("%q is at %d, outside the source", span.Text, span.Offset)
			}
			if strings.ContainsFunc(span.Text, unicode.IsDigit) && !strings.HasPrefix(d.Source[span.Offset:], span.Text) {
				t.Fatalf("%q is not at %d", span.Text, span.Offset)
			}
		}
	}
	for _, block := range d.Blocks {
		check(block.Text)
		if block.HeaderRows > len(block.Rows) || (block.Kind == Table) != (len(block.Rows) > 0) {
			t.Fatalf("a block of kind %d has %d rows, of which %d are its header", block.Kind, len(block.Rows), block.HeaderRows)
		}
		for _, row := range block.Rows {
			if len(row) == 0 || len(row) != len(block.Rows[0]) {
				t.Fatalf("a row has %d cells, and the first has %d", len(row), len(block.Rows[0]))
			}
			for _, cell := range row {
				check(cell.Text)
			}
		}
	}
	if size > 16*len(d.Source)+100_000 {
		t.Fatalf("%d bytes gave a reading of size %d", len(d.Source), size)
	}
}

// archives holds pairs of files: a source, and its expected reading.
func archives(t testing.TB, pattern string) map[string]*txtar.Archive {
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern+".txtar"))
	if len(paths) == 0 {
		t.Fatalf("no test data matches %s", pattern)
	}
	found := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		found[path] = archive
	}
	return found
}

func TestReadings(t *testing.T) {
	for path, archive := range archives(t, "*") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			for i := 0; i < len(archive.Files); i += 2 {
				source, want := archive.Files[i], &archive.Files[i+1]
				d := read(source.Name, string(source.Data))
				checkRules(t, d)
				got := describe(d)
				if *update {
					want.Data = []byte(got)
				}
				if got != string(want.Data) {
					t.Errorf("%s: got\n%swant\n%s", source.Name, got, want.Data)
				}
				windows := describe(read(source.Name, strings.ReplaceAll(string(source.Data), "\n", "\r\n")))
				if windows = strings.ReplaceAll(windows, "\r", ""); windows != got {
					t.Errorf("%s with CRLF: got\n%swant\n%s", source.Name, windows, got)
				}
			}
			if *update {
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func TestMayBe(t *testing.T) {
	for want, names := range map[bool]string{
		true:  "a.md A.MD a.markdown a.mdx a.tex a.rst a.txt a.text 12.txt README RESULTS final-report",
		false: "a.json a.log run_log.txt README.html Makefile SHA256SUMS LICENSE LICENSE.txt requirements-dev.txt CMakeLists.txt",
	} {
		for name := range strings.FieldsSeq(names) {
			if MayBe(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}

func TestWhatIsNotRead(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, src := range map[string]*syntax.Source{
		"a piece":     {Name: "a.md", Text: "It took 5 s.", IsPiece: true},
		"a long file": {Name: "a.md", Text: strings.Repeat("a", largest+1)},
		"cancelled":   (&syntax.Source{Name: "a.tex", Text: "It took 5 s."}).WithContext(ctx),
	} {
		if Read(src) != nil {
			t.Errorf("%s was read", name)
		}
	}
}

// costly holds shapes that invite a search to the end from each repeat, deep nesting or a vast table.
// Each is a start, a part to repeat, and a second part to repeat after that.
var costly = map[string][][3]string{
	"a.md": {
		{"", "$a ", ""}, {"", "[^", ""}, {"", "~~a ", ""}, {"", "&a", ""}, {"", "www.", ""}, {"", "*a ", "a* "},
		{"<div>", "<a ", ""}, {"<div>", "<!--", ""}, {"<div>", "<pre></", ""}, {"<div><a ", "b=c ", ""}, {"<div>", "<", ""},
		{"<table>", "<td colspan=9999 rowspan=9999>a", "<tr><td>"}, {"<table>", "<td>", "<tr><td>a"},
		{"", "|a", "\n|-|\n"}, {"$", "{", "}$"},
	},
	"a.tex": {
		{"", "{", "}"}, {"$", "^", ""}, {"", `\a[`, ""}, {"", `\begin{a}`, `\end{b}`}, {"", `\frac`, ""}, {"", `\verb|`, ""},
		{"", `\cmidrule(`, ""}, {"", `\a{`, "}{"}, {"", "\n", ""}, {"", "&", `a\\`},
		{"", `\multicolumn{9999}{c}{\multirow{9999}{*}{a}}&`, `&\\`}, {"", `&\\`, `\multirow{-9999}{*}{a}&\\`},
		{`\begin{table}\caption{`, "a ", `}\begin{tabular}{ll}a\end{tabular}`},
	},
	"a.rst": {
		{"", "a  b\n", ""}, {"", "a | b\n", ""}, {"a  b\n", "---\n", ""}, {"", "a  ", "\nb  1"}, {"", "|a", "|\n|a"},
		{"", ".. a\n", ""}, {"", "a::\n", ""}, {"", "```\n", ""}, {"", "<!--\n", ""},
	},
}

func repeated(shape [3]string, n int) string {
	return shape[0] + strings.Repeat(shape[1], n) + strings.Repeat(shape[2], n)
}

func TestCostlyMarkup(t *testing.T) {
	for name, shapes := range costly {
		for _, shape := range shapes {
			t.Run(fmt.Sprintf("%s %q", name, shape), func(t *testing.T) { checkRules(t, read(name, repeated(shape, 5000))) })
		}
	}
}

// BenchmarkCostlyMarkup should show about the same speed for both sizes of a shape.
func BenchmarkCostlyMarkup(b *testing.B) {
	for name, shapes := range costly {
		for _, shape := range shapes {
			for _, n := range []int{5000, 50_000} {
				b.Run(fmt.Sprintf("%s %q/%d", name, shape, n), func(b *testing.B) { benchmark(b, name, repeated(shape, n)) })
			}
		}
	}
}

func BenchmarkMarkdown(b *testing.B) {
	const section = "## Latency\n\nThe median fell to **41.3 ms** once the cache was warm, and it stayed there for the\n" +
		"rest of the run. See [the samples](runs/warm.json), which `bench --warm` wrote.\n\n" +
		"| Run | Median (ms) | Requests |\n|---|---|---|\n| cold | 77.9 | 1,200 |\n| warm | 41.3 | 2,400 |\n\n"
	benchmark(b, "a.md", strings.Repeat(section, 50))
}

func benchmark(b *testing.B, name, source string) {
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		read(name, source)
	}
}

func FuzzMarkdown(f *testing.F) { fuzz(f, "markdown*", "a.md") }
func FuzzLaTeX(f *testing.F)    { fuzz(f, "latex*", "a.tex") }
func FuzzPlain(f *testing.F)    { fuzz(f, "plain*", "a.txt", "a.rst") }

func fuzz(f *testing.F, seeds string, names ...string) {
	for _, archive := range archives(f, seeds) {
		for i := 0; i < len(archive.Files); i += 2 {
			f.Add(string(archive.Files[i].Data))
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range names {
			checkRules(t, read(name, source))
		}
	})
}
