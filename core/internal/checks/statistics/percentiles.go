package statistics

import (
	"fmt"
	"iter"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/report"
)

// A percentile is a number under a key such as ttft_p95_ms.
type percentile struct {
	tree.Node
	rank int
	// before and after are the key around the "p95".
	before, after string
}

// percentiles yields those of a document.
func percentiles(root tree.Node) iter.Seq[percentile] {
	return func(yield func(percentile) bool) {
		for node := range root.All() {
			if node.Kind() != tree.Number {
				continue
			}
			if p, ok := parsePercentile(node); ok && !yield(p) {
				return
			}
		}
	}
}

func parsePercentile(node tree.Node) (percentile, bool) {
	key := node.Key()
	isDigit := func(i int) bool { return i < len(key) && '0' <= key[i] && key[i] <= '9' }
	for i := range len(key) {
		startsWord := key[i] == 'P' || key[i] == 'p' && (i == 0 || key[i-1] == '_' || key[i-1] == '-' || key[i-1] == '.')
		if startsWord && isDigit(i+1) && isDigit(i+2) && !isDigit(i+3) && !isDigit(i+4) {
			p := percentile{node, int(key[i+1]-'0')*10 + int(key[i+2]-'0'), key[:i], key[i+3:]}
			return p, !notMeasured.HasAny(words.Of(key)) && !notMeasured.HasAny(words.Of(node.Parent().Key()))
		}
	}
	return percentile{}, false
}

// notMeasured marks a threshold or a comparison, which need not behave as a percentile does.
var notMeasured = words.SetOf(`regression delta ratio change diff improvement speedup reduction target slo limit limits threshold thresholds budget gate gates max`)

// samples finds how many measurements a percentile rests on: beside it, or a level or two above.
func (p percentile) samples() (tree.Node, int) {
	keys := append([]string{p.before + "samples", p.before + "count"}, sampleKeys...)
	for object, level := p.Parent(), 0; object.Kind() == tree.Object && level < 3; object, level = object.Parent(), level+1 {
		if node, count := countIn(object, keys...); node.Exists() {
			return node, count
		}
	}
	return tree.Node{}, 0
}

// perToken marks figures that have a sample for each token, not for each request.
var perToken = words.SetOf(`itl inter chunk step`)

// mostExamined keeps a document of nothing but percentiles from taking quadratic time.
const mostExamined = 2000

var thinPercentile = &check.Check{
	ID:       "thin-percentile",
	Severity: report.Warning,
	Title:    "Tail percentiles from too few samples",
	Remedy:   "Read each as the slowest request of a small run. Ask for a longer run before you compare them.",
	Doc: `A p95 needs at least 20 samples, and a p99 at least 100, for one sample to lie above it. With fewer, it is just the
largest value, and varies widely from run to run. The sample count is taken from the same JSON object or the ones around it.
Reported once for each file.`,
	Scan: func(s *check.Scan) {
		message, first, total, examined := "", tree.Node{}, 0, 0
		for p := range percentiles(s.Root) {
			if p.rank < 95 || perToken.HasAny(words.Of(p.Key())) {
				continue
			}
			if examined++; examined > mostExamined {
				break
			}
			counter, count := p.samples()
			if count == 0 {
				continue
			}
			needed := 100 / (100 - p.rank)
			if s.Examined(); count < needed {
				if total++; total == 1 {
					value, _ := p.Float()
					first, message = p.Node, fmt.Sprintf("%s is %s, but %s is %d and a p%d needs %d, so it is little more than the largest sample",
						p.Path(), phrase.Figure(value), counter.Key(), count, p.rank, needed)
				}
			}
		}
		if total > 0 {
			s.Reportf(check.Line(first.Line(), first.Key(), first.Raw(), total), "%s%s", message, alsoIn(total, "more figure", "more figures"))
		}
	},
}

var percentileOrder = &check.Check{
	ID:       "percentile-order",
	Severity: report.Warning,
	Title:    "Percentiles out of order",
	Remedy:   "One of the two is mislabelled or was edited. Ask the author for the samples.",
	Doc: `In one JSON object, a lower percentile of a measurement is above a higher one, such as p50 above p95. No set of samples
can give that. Reported once for each file.`,
	Scan: func(s *check.Scan) {
		type series struct {
			object        tree.Node
			before, after string
		}
		seen := map[series][]percentile{}
		for p := range percentiles(s.Root) {
			key := series{p.Parent(), p.before, p.after}
			for _, other := range seen[key] {
				s.Examined()
				low, high := other, p
				if low.rank > high.rank {
					low, high = high, low
				}
				lowValue, _ := low.Float()
				// Tools write 0 for a percentile that they did not compute.
				if highValue, _ := high.Float(); low.rank < high.rank && highValue > 0 && lowValue-highValue > highValue/1e9 {
					s.Reportf(check.Field(low.Node), "%s is %s, above %s at %s, which no samples can give", low.Path(), low.Raw(), high.Key(), high.Raw())
					return
				}
			}
			if len(seen[key]) < 100 {
				seen[key] = append(seen[key], p)
			}
		}
	},
}
