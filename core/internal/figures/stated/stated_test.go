package stated_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

func blocksIn(markdown string) []*stated.Block {
	return stated.In(writeup.Read(syntax.Parse("README.md", markdown+"\n", 100))).Blocks
}

func figuresIn(markdown string) (figures []*stated.Figure) {
	for _, block := range blocksIn(markdown) {
		figures = slices.AppendSeq(figures, block.Figures())
	}
	return figures
}

// A reading is what a figure says. Its unit is a symbol.
type reading struct {
	text        string
	value, step float64
	unit        string
}

func readingsIn(markdown string) (readings []reading) {
	for _, f := range figuresIn(markdown) {
		readings = append(readings, reading{f.Text, f.Value, f.Step, f.Unit.Symbol})
	}
	return readings
}

func TestValueStepAndUnit(t *testing.T) {
	for written, want := range map[string]reading{
		"0.730":        {"0.730", 0.73, 0.001, ""},
		".73":          {".73", 0.73, 0.01, ""},
		"418":          {"418", 418, 1, ""},
		"**41.8**":     {"41.8", 41.8, 0.1, ""},
		"`41.8`":       {"41.8", 41.8, 0.1, ""},
		"+2.6":         {"+2.6", 2.6, 0.1, ""},
		"-2.6":         {"-2.6", -2.6, 0.1, ""},
		"−2.6":         {"−2.6", -2.6, 0.1, ""},
		"(−2.6%)":      {"−2.6", -2.6, 0.1, "%"},
		"1,234,567":    {"1,234,567", 1234567, 1, ""},
		"12,345.6":     {"12,345.6", 12345.6, 0.1, ""},
		"12\u202f345":  {"12\u202f345", 12345, 1, ""},
		"3.1e-4":       {"3.1e-4", 0.00031, 0.00001, ""},
		"3.1 × 10^-4":  {"3.1", 0.00031, 0.00001, ""},
		"7%":           {"7", 7, 1, "%"},
		"73.5 %":       {"73.5", 73.5, 0.1, "%"},
		"73.5 percent": {"73.5", 73.5, 0.1, "%"},
		"4.2k":         {"4.2", 4.2, 0.1, "k"},
		"4.2M":         {"4.2", 4.2, 0.1, "M"},
		"4.2G":         {"4.2", 4.2, 0.1, "G"},
		"4.2 million":  {"4.2", 4.2, 0.1, "M"},
		"85 ns":        {"85", 85, 1, "ns"},
		"85 µs":        {"85", 85, 1, "µs"},
		"85us":         {"85", 85, 1, "µs"},
		"85\u00a0ms":   {"85", 85, 1, "ms"},
		"8.5 seconds":  {"8.5", 8.5, 0.1, "s"},
		"8.5 min":      {"8.5", 8.5, 0.1, "min"},
		"8.5 h":        {"8.5", 8.5, 0.1, "h"},
		"640 bytes":    {"640", 640, 1, "B"},
		"640 KB":       {"640", 640, 1, "kB"},
		"6.4 MiB":      {"6.4", 6.4, 0.1, "MiB"},
		"6.4GB":        {"6.4", 6.4, 0.1, "GB"},
		"2.75×":        {"2.75", 2.75, 0.01, "×"},
		"2.75x":        {"2.75", 2.75, 0.01, "×"},
		"2025 ms":      {"2025", 2025, 1, "ms"},
	} {
		markdown := "The café measured " + written + " here."
		if got := readingsIn(markdown); !slices.Equal(got, []reading{want}) {
			t.Errorf("%s: got %v, want %v", written, got, want)
		} else if offset := figuresIn(markdown)[0].Offset; offset != strings.Index(markdown, want.text) {
			t.Errorf("%s: the figure is placed at %q", written, markdown[offset:])
		}
	}
}

func TestPairs(t *testing.T) {
	for _, c := range []struct {
		written       string
		first, second reading
		joint         stated.Connector
	}{
		{"5.2 ± 0.3 ms", reading{"5.2", 5.2, 0.1, "ms"}, reading{"0.3", 0.3, 0.1, "ms"}, stated.PlusMinus},
		{"5.2% +/- 0.3", reading{"5.2", 5.2, 0.1, "%"}, reading{"0.3", 0.3, 0.1, "%"}, stated.PlusMinus},
		{"0.4 / 0.95 s", reading{"0.4", 0.4, 0.1, "s"}, reading{"0.95", 0.95, 0.01, "s"}, stated.Slash},
		{"7/9", reading{"7", 7, 1, ""}, reading{"9", 9, 1, ""}, stated.Slash},
		{"7 of 90", reading{"7", 7, 1, ""}, reading{"90", 90, 1, ""}, stated.OutOf},
		{"81 → 64 MB", reading{"81", 81, 1, "MB"}, reading{"64", 64, 1, "MB"}, stated.Arrow},
		{"1.2 s -> 640 ms", reading{"1.2", 1.2, 0.1, "s"}, reading{"640", 640, 1, "ms"}, stated.Arrow},
		{"14–27%", reading{"14", 14, 1, "%"}, reading{"27", 27, 1, "%"}, stated.Range},
		{"14-27%", reading{"14", 14, 1, "%"}, reading{"27", 27, 1, "%"}, stated.Range},
		{"[-0.12, 0.47]", reading{"-0.12", -0.12, 0.01, ""}, reading{"0.47", 0.47, 0.01, ""}, stated.Apart},
		{"36 (4.5%)", reading{"36", 36, 1, ""}, reading{"4.5", 4.5, 0.1, "%"}, stated.Bracket},
	} {
		markdown := "We measured " + c.written + " here."
		if got, want := readingsIn(markdown), []reading{c.first, c.second}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", c.written, got, want)
		} else if joint := figuresIn(markdown)[1].Connector; joint != c.joint {
			t.Errorf("%s: got joint %d, want %d", c.written, joint, c.joint)
		}
	}
}

func TestTables(t *testing.T) {
	for _, c := range []struct {
		name, markdown string
		want           []reading
	}{
		{"small counts", "| Suite | Failed | Skipped |\n|-|-|-|\n| unit | 0 | 3 |", []reading{{"0", 0, 1, ""}, {"3", 3, 1, ""}}},
		{"a unit in the heading", "| Suite | Time (ms) |\n|-|-|\n| unit | 7.5 |", []reading{{"7.5", 7.5, 0.1, "ms"}}},
		{"a unit in the label", "| Metric | Value |\n|-|-|\n| Heap (MB) | 7.5 |", []reading{{"7.5", 7.5, 0.1, "MB"}}},
		{"a cell's own unit", "| Suite | Time (ms) |\n|-|-|\n| unit | 7.5 s |", []reading{{"7.5", 7.5, 0.1, "s"}}},
		{"a setting as the label", "| Threads | Score |\n|-|-|\n| 16 | 7.5 |", []reading{{"7.5", 7.5, 0.1, ""}}},
		{"HTML", "<table><tr><th>Suite</th><th>Score</th></tr><tr><td>unit</td><td>7.5</td></tr></table>", []reading{{"7.5", 7.5, 0.1, ""}}},
	} {
		if got := readingsIn(c.markdown); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestWhatIsNoFigure(t *testing.T) {
	for kind, texts := range map[string][]string{
		"version":    {"It needs v2.14.", "It needs 1.22.3.", "It needs Python 3.12.", "This is version 41.2.", "It needs 1.4.0-rc.12."},
		"date":       {"It ran on 2026-03-14.", "It ran on 14 March 2026.", "It ran on March 14, 2026.", "It ran in 2024.", "It ran on 14.03.2026."},
		"doi":        {"See DOI: 10.1145/3580305.", "See 10.1016/j.eswa.2023.122156.", "See 10.1145/3580305.3599803."},
		"time":       {"It began at 14:35.", "It began at 14:35:59 UTC.", "It began at 2026-03-14T14:35:59Z."},
		"reference":  {"See section 4.2.", "See §4.2.", "See Table 12 and Fig. 13.", "It fixes #482.", "It fixes issue 482.", "See RFC 9110.", "## 4.2 Results"},
		"identifier": {"It ran on an H100.", "We used llama-70b.", "We hash with SHA-256.", "It is in run_42.", "It is at 3fa9c41.", "It came 23rd.", "It is case 0042.", "It listens on 127.0.0.1:8080."},
		"link":       {"See https://example.org/runs/482?p=0.95 for more.", "See [the run](runs/48.25/index.html).", "See <https://example.org/48.25>.", "![recall of 48.25](plot.png)"},
		"code":       {"Run `bench --rate 48.25`.", "```\nrate = 48.25\n```", "    bench --rate 48.25", "<!-- 48.25 -->"},
		"other":      {"We made 3 runs.", "It was ~~48.25~~ once."},
	} {
		for _, text := range texts {
			if got := readingsIn(text); got != nil {
				t.Errorf("%s: %q has the figures %v", kind, text, got)
			}
		}
	}
}

func TestWhatIsAsserted(t *testing.T) {
	for text, want := range map[string]bool{
		"It takes 48.2 ms.":         true,
		"It takes about 48.2 ms.":   false,
		"It takes ~48.2 ms.":        false,
		"It takes < 48.2 ms.":       false,
		"It takes up to 48.2 ms.":   false,
		"It takes 48.2–51.7 ms.":    false,
		"The goal is 48.2 ms.":      false,
		"It previously took 48 ms.": false,
	} {
		if figures := figuresIn(text); len(figures) == 0 || figures[0].IsAsserted() != want {
			t.Errorf("%q: want a figure for which IsAsserted is %t", text, want)
		}
	}
}

func TestCommentsApplyToTheNextBlock(t *testing.T) {
	const prose, table = "It takes 48.2 ms.\n\n", "| Suite | Score |\n|-|-|\n| unit | 7.5 |\n\n"
	for _, c := range []struct{ markdown, want string }{
		{"<!-- assay: ignore -->\n" + prose + prose, "true [] false []"},
		{prose + "<!--assay: ignore-->\n\n" + table + prose, "false [] true [] false []"},
		{"<!-- assay: ignore -->\n- It takes 48.2 ms.\n- It takes 51.7 ms.\n\n" + prose, "true [] false []"},
		{"<!-- assay: data runs/a.json -->\n" + table + table, "false [runs/a.json] false []"},
		{"<!-- assay: data a.json b.csv -->\n<!-- assay: data runs -->\n" + prose, "false [a.json b.csv runs]"},
		{"<!-- ignore -->\n" + prose, "false []"},
		{"<!-- assay: -->\n" + prose, "false []"},
		{"```\n<!-- assay: ignore -->\n```\n" + prose, "false []"},
	} {
		var got []string
		for _, block := range blocksIn(c.markdown) {
			got = append(got, fmt.Sprint(block.IsExempt, block.Declared))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %v, want %s", c.markdown, got, c.want)
		}
	}
}
