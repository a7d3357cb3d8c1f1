package data_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/syntax"
)

func read(name, text string) *data.File { return data.Read(syntax.Parse(name, text, 100)) }

// listed writes each value under its path.
func listed(f *data.File) string {
	if f == nil {
		return ""
	}
	var values []string
	for i, n := range f.Nodes {
		switch node := int32(i); n.Kind {
		case data.Object, data.Array:
		case data.Number:
			values = append(values, fmt.Sprint(f.Path(node), "=", n.Value))
		case data.Gap:
			values = append(values, f.Path(node)+"=?")
		default:
			values = append(values, f.Path(node)+"="+f.Written(node))
		}
	}
	return strings.Join(values, "; ")
}

var examples = []struct{ name, text, want string }{
	{"tree.json", `{"a": [1.5, null, NaN], "b": {"ok": true, "t": "12 ms", "id": "007"}}`, "a[0]=1.5; a[1]=?; a[2]=?; b.ok=true; b.t (ms)=12; b.id=007"},
	{"lines.jsonl", "{\"a\": 1}\n{\"a\": 2}\n", "[0].a=1; [1].a=2"},
	{"comment.json", "// made by hand\n{\"a\": 1}\n", "a=1"},
	{"comment-above-array.json", "// made by hand\n[\n {\"a\": 1},\n {\"a\": 2}\n]\n", "[0].a=1; [1].a=2"},
	{"fence.json", "```json\n[\n {\"a\": 1},\n {\"a\": 2}\n]\n```\n", "[0].a=1; [1].a=2"},
	{"prose.json", `["` + strings.Repeat("word ", 50) + `", 2]`, "[1]=2"},
	{"report.json", `{"schema": "assay.figures/v1", "stated": 3}`, ""},
	{"SHA256SUMS", strings.Repeat("ab", 32) + "  100\n" + strings.Repeat("cd", 32) + "  200\n", ""},
	{"list-then-results.txt", strings.Repeat("ab", 32) + "  model.bin\nrecall: 0.5\n", "title=" + strings.Repeat("ab", 32) + "  model.bin; recall=0.5"},
	{"tree.yaml", "a:\n  - 1.5\n  - b: 2\n", "a[0]=1.5; a[1].b=2"},
	{"tree.toml", "[a]\nb = 1.5\n", "a.b=1.5"},
	{"gaps.csv", "a,b,c\n1,,#DIV/0!\n", "[0].a=1; [0].b=?; [0].c=?"},
	{"headless.csv", "1,2\n3,4\n", "[0].column 1=1; [0].column 2=2; [1].column 1=3; [1].column 2=4"},
	{"units.csv", "a,b\n-,[ms]\nx,2\n", "[0].a=x; [0].b (ms)=2"},
	{"dots.csv", "a;b\n1.234;2.345\n", "[0].a=1.234; [0].b=2.345"},
	{"percent.csv", "a;b\n12,5 %;1,5e-3\n", "[0].a (%)=12.5; [0].b=0.0015"},
	{
		"serve.txt", "===== Result =====\nRequests:   200\n--- First token ---\nMean TTFT (ms):   1,041.3\n===== Again =====\nErrors: 1\n",
		"[0].title=Result; [0].Requests=200; [0].Mean TTFT (ms)=1041.3; [1].title=Again; [1].Errors=1",
	},
	{"train.log", "epoch=1 loss = 0.53, acc: 81.2%\nepoch=2 opt=adam\n", "[0].epoch=1; [0].loss=0.53; [0].acc (%)=81.2; [1].epoch=2; [1].opt=adam"},
	{"ab.out", "Time per request:  1.9 [ms] (mean)\nTime per request:  0.2 [ms] (all)\n", "Time per request (mean) (ms)=1.9; Time per request (all) (ms)=0.2"},
	{"wrk", "  Thread Stats   Avg      Max\n    Req/Sec    56.20k   62.00k\n", "Thread Stats=Req/Sec; Avg=56200; Max=62000"},
	{"mixed.log", "Loading\n" + `{"a": {"b": 1, "c": "x, y"}, "d": 2}`, "title=Loading; b=1; c=x, y; d=2"},
	{
		"pipes.txt", "|Task|Metric| |t/s|\n|---|---|---|--:|\n|sums|acc|↑|1.5 ± 0.1|\n| |f1|↑|2|\n",
		"[0].Task=sums; [0].Metric=acc; [0].t/s=1.5; [0].t/s ±=0.1; [1].Task=sums; [1].Metric=f1; [1].t/s=2",
	},
	{"server.log", "INFO 01-05 10:00:01 tokens=5\nINFO 01-05 10:00:02 tokens=7\nport: 80\n", ""},
	{"notes.txt", "We ran the benchmark again on the larger machine and it held.\nNote: 3 of the runs failed\n", ""},
	{"requirements.txt", "numpy==1.26\nscipy>=1.11\n", ""},
	{"main.py", "a = 1\nb = 2\n", ""},
}

func TestRead(t *testing.T) {
	for _, e := range examples {
		if got := listed(read(e.name, e.text)); got != e.want {
			t.Errorf("%s gives\n%s, want\n%s", e.name, got, e.want)
		}
	}
}

func TestAPreambleCountsInAPlace(t *testing.T) {
	f := read("a.json", "// é\n\n```json\n[1,\n 25]\n```\n")
	if last := f.Nodes[len(f.Nodes)-1]; last.Line != 5 || last.Column != 2 || f.IsBroken {
		t.Errorf("got %+v, want a value at 5:2 of a file that is not broken", last)
	}
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const want = "[0].name=é; [0].time=1234.5; [0].gain=-0.25; [1].name=b; [1].time=7; [1].gain=1.125"
	for name, text := range map[string]string{
		"plain":          "name,time,gain\né,1234.5,-0.25\nb,7,1.125\n",
		"tabs":           "name\ttime\tgain\r\né\t1234.5\t-0.25\r\nb\t7\t1.125\r\n",
		"decimal commas": "sep=;\nname;time;gain\né;1.234,5;-0,25\nb;7;1,125\n",
		"thousands":      "name,time,gain\né,\"1,234.5\",(0.25)\nb,７,1.125\n",
		"spaces":         "name; time; gain\né; 1\u00a0234,5; −0,25\nb; 7; 1,125\n",
		"titles":         "Results,,\n,,\nname,time,gain\né,1234.5,0.25-\n,,\nname,time,gain\nb,7,1.125\nExported on Monday\n",
		"Windows":        "name,time,gain\n\xe9,1234.5,-0.25\nb,=\"7\",1.125\n",
	} {
		if got := listed(read("a.csv", text)); got != want {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

// The files are what the programs printed.
func TestRealOutput(t *testing.T) {
	for name, want := range map[string]string{
		"go-test.txt":          "[1].name=BenchmarkJoin/parts=8-2; [1].iterations=182272; [1].ns/op=224.3; [1].MB/s=35.67; [1].B/op=8; [1].allocs/op=1; [2]",
		"google-benchmark.txt": "[3].Benchmark=BM_Sort/64_mean; [3].Time (ns)=664; [3].CPU (ns)=660; [3].Iterations=3; [3].items_per_second (1/s)=9.758e+07; [4]",
		"hyperfine.txt": "[1].Benchmark=sleep 0.05; [1].Time mean (ms)=55.1; [1].Time σ (ms)=1.6; [1].User (ms)=1.7; [1].System (ms)=0; " +
			"[1].Range min (ms)=51.9; [1].Range max (ms)=56.2; [1].runs=6",
	} {
		text, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		if got := listed(read(name, string(text))); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, which lacks %s", name, got, want)
		}
	}
}

func TestSpellingsAndPlaces(t *testing.T) {
	for name, text := range map[string]string{
		"a.json": "{\"é\": 1.50, \"b\": [1e-7,\n  \"2.5\", 0.12345678901234567891, -0]}",
		"a.csv":  "é;b\n\"1,50\"; 1.234,5\n",
		"a.txt":  "é: 1.50 ms, b = 12,000\nBenchmarkA \t 10 \t 2.50 ns/op\n",
	} {
		f, lines := read(name, text), strings.Split(text, "\n")
		for i, n := range f.Nodes {
			if written := f.Written(int32(i)); n.Kind == data.Number && !strings.HasPrefix(string([]rune(lines[n.Line-1])[n.Column-1:]), written) {
				t.Errorf("%s: %s is not at %d:%d", name, written, n.Line, n.Column)
			}
		}
	}
}

func TestWhatIsMissingIsMarked(t *testing.T) {
	if f := read("a.json", `{"times": [1, 2, 3`); !f.IsBroken {
		t.Error("a file that ends early is not marked as broken")
	}
	if f := read("a.txt", "a: 1\n"+strings.Repeat("\n", 4<<20)+"b: 2\n"); !f.IsCut || listed(f) != "a=1" {
		t.Errorf("long output gives %s, and IsCut is %v", listed(f), f.IsCut)
	}
}

func TestAMillionValuesAreSmall(t *testing.T) {
	for name, text := range map[string]string{
		"a.json": "[" + strings.Repeat("1.25e-03,", 999_999) + "1]",
		"a.csv":  "a;b;c;d\n" + strings.Repeat("1,25;2,5;3;\n", 250_000),
	} {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		f := read(name, text)
		runtime.GC()
		runtime.ReadMemStats(&after)
		size := (int64(after.HeapAlloc) - int64(before.HeapAlloc)) >> 20
		if t.Logf("%s takes %d MiB", name, size); len(f.Nodes) < 1e6 || size > 64 {
			t.Errorf("%s has %d nodes", name, len(f.Nodes))
		}
		runtime.KeepAlive(text)
	}
}

func FuzzRead(f *testing.F) {
	endings := []string{".txt", ".json", ".jsonl", ".csv", ".yaml", ".toml"}
	for _, e := range examples {
		f.Add(uint8(max(slices.Index(endings, filepath.Ext(e.name)), 0)), e.text)
	}
	f.Add(uint8(0), "BenchmarkA 10 2.5 ns/op\nTime (mean ± σ): 2 s ± 1 s  6 runs\nName  Time\n---\nb_mean  1 ns  n=2k/s\n")
	f.Fuzz(func(t *testing.T, ending uint8, text string) {
		file := read("a"+endings[int(ending)%len(endings)], text)
		if file == nil {
			return
		}
		for i, n := range file.Nodes {
			node := int32(i)
			isInside := node == 0 && n.Parent == -1 || 0 <= n.Parent && n.Parent < node && n.End <= file.Nodes[n.Parent].End
			if !isInside || n.End <= node || int(n.End) > len(file.Nodes) || math.IsNaN(n.Value) || math.IsInf(n.Value, 0) {
				t.Fatalf("node %d is %+v", i, n)
			}
			if path := file.Path(node); n.Kind == data.Number && file.Written(node) == "" {
				t.Fatalf("%s has no spelling", path)
			}
		}
	})
}
