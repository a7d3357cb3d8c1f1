package figures_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/report"
)

func FuzzTrace(f *testing.F) {
	writeUps := []string{"README.md", "paper.tex", "notes.txt"}
	dataFiles := []string{"runs.json", "runs.csv", "runs.jsonl", "runs.yaml", "runs.toml", "runs.log"}
	const rows = "name,time_ms,recall\noak,41.72,0.9141\nelm,58.31,NaN\nelm,12.5,0.25\n"
	f.Add(uint8(0), uint8(1), "| Name | Time (ms) | Recall | Speed-up |\n|-|-|-|-|\n| oak | 41.7 ± 0.2 | 91.4% | 1.40× |\n| élm | 58.3 | −1,234.5 | 7/9 |\n", rows)
	f.Add(uint8(0), uint8(0), "<!-- assay: data runs.json -->\n- The mean is **2.32 s**, 12 ms faster (14–27%).\n\n<table><tr><th>max</th></tr><tr><td>2.58</td></tr></table>\n",
		`{"mean": 1.9174, "min": 2.107, "max": 2.583, "times": [2.107, 2.583, 2.291]}`)
	f.Add(uint8(1), uint8(1), "\\begin{tabular}{lrr}\nName & Time & Recall \\\\\noak & $41.7$ & \\textbf{91.4}\\% \\\\\n\\end{tabular}\nIt is $3.1 \\times 10^{-4}$.\n", rows)
	f.Add(uint8(2), uint8(2), "The time went from 58.3 to 41.7 ms.\r\nOf 12 runs, 50% pass.\r\n", "{\"time_ms\": 58.31, \"pass\": true}\n{\"time_ms\": 41.72, \"pass\": false}\n")
	f.Add(uint8(0), uint8(3), "The recall of oak is 0.914.\n", "oak:\n  recall: 0.9141\n")
	f.Add(uint8(0), uint8(4), "The recall of oak is 0.914.\n", "[oak]\nrecall = 0.9141\n")
	f.Add(uint8(0), uint8(5), "The throughput is 4.2k.\n", "Throughput: 4213.5\nMean time (ms): 41.72\n")
	f.Fuzz(func(t *testing.T, writeUpKind, dataKind uint8, writeUp, data string) {
		name := writeUps[int(writeUpKind)%len(writeUps)]
		texts := map[string]string{name: writeUp, dataFiles[int(dataKind)%len(dataFiles)]: data}
		r := traceTexts(t, texts)
		if first, second := encoded(t, r), encoded(t, traceTexts(t, texts)); !bytes.Equal(first, second) {
			t.Fatalf("two runs differ:\n%s\n%s", first, second)
		}
		lines := strings.Split(text.DecodeString(writeUp), "\n")
		for _, figure := range r.Figures {
			if figure.Source != name {
				continue
			}
			if figure.Line < 1 || figure.Line > len(lines) || figure.Column < 1 || figure.Column > utf8.RuneCountInString(lines[figure.Line-1]) {
				t.Fatalf("%q is placed at %d:%d, outside the text", figure.Text, figure.Line, figure.Column)
			}
			if rest := string([]rune(lines[figure.Line-1])[figure.Column-1:]); !startsWithFigure(rest, figure.Text) {
				t.Fatalf("%q is placed at %d:%d, where the text is %q", figure.Text, figure.Line, figure.Column, rest)
			}
		}
	})
}

func encoded(t *testing.T, r *report.Figures) []byte {
	t.Helper()
	out, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// startsWithFigure allows for markup, which may spell a character, as &minus; does, or stand inside a figure, as in 1{,}234.
func startsWithFigure(source, figure string) bool {
	for i, r := range figure {
		rest, ok := strings.CutPrefix(source, string(r))
		if !ok {
			marks := `&\`
			if i > 0 {
				marks += "*_`~<>[]{}$%!"
			}
			return source != "" && strings.ContainsAny(source[:1], marks)
		}
		source = rest
	}
	return true
}
