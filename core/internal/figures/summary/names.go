package summary

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

var (
	// fillers say that something is a list or a summary, but not what it is about.
	fillers = words.SetOf(`all overall raw data value values sample samples run runs row rows record records
		result results metric metrics stat stats statistics summary aggregate per of the`)
	countWords = words.SetOf("n num count rounds runs samples repetitions trials folds requests completed successful")
	// nanoseconds has the size of each unit of time.
	nanoseconds = map[string]float64{
		"ns": 1, "nanoseconds": 1, "us": 1e3, "µs": 1e3, "μs": 1e3, "microseconds": 1e3, "ms": 1e6, "milliseconds": 1e6,
		"s": 1e9, "sec": 1e9, "secs": 1e9, "second": 1e9, "seconds": 1e9,
	}
)

// timeName is the normalised form of "time". A column that is named only by a unit, such as seconds, gets this name too.
var timeName = singular("time")

// A name is the subject of a key or a label, normalised so that ttfts and "TTFT (ms)" have the same text.
type name struct {
	text string
	// unit is in nanoseconds, and 0 where the key has no unit of time.
	unit float64
}

func nameOf(keyWords []string) (n name) {
	var kept []string
	for _, word := range keyWords {
		if unit, ok := nanoseconds[word]; ok {
			n.unit = unit
		} else if !fillers[word] {
			kept = append(kept, singular(word))
		}
	}
	n.text = strings.Join(kept, " ")
	return n
}

// singular maps the singular and the plural of a word to the same text, which need not be a real word.
func singular(word string) string {
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(word, "s"), "e"), "s")
}

// inside fills in what a name lacks from the name of the enclosing object. Keys such as mean or values have no subject
// of their own.
func (n name) inside(outer name) name {
	if n.text == "" {
		n.text = outer.text
	}
	if n.unit == 0 {
		n.unit = outer.unit
	}
	return n
}

// A key is what the words of a key say: its name, and the statistics that it may stand for.
type key struct {
	name
	// readings has one entry for each word that names a statistic, so median_peak_memory has two.
	readings []reading
	isCount  bool
}

// A reading interprets a key as a statistic of a subject.
type reading struct {
	statistic stats.Statistic
	subject   name
	// isLeading says that the statistic is the first of several words, as in max_tokens.
	isLeading bool
}

// A keyCache holds each key of a bundle once, since files repeat each other's keys.
type keyCache map[string]*key

func (c keyCache) of(text string) *key {
	if k := c[text]; k != nil {
		return k
	}
	keyWords := words.Of(text)
	k := &key{name: nameOf(keyWords), isCount: countWords.HasAny(keyWords)}
	for i := range keyWords {
		if statistic, length := statisticAt(keyWords[i:]); statistic.Kind > stats.Count {
			rest := slices.Concat(keyWords[:i], keyWords[i+length:])
			k.readings = append(k.readings, reading{statistic, nameOf(rest), i == 0 && len(rest) > 0})
		}
	}
	c[text] = k
	return k
}

// statisticAt returns the statistic that the first words name, and how many words that takes.
func statisticAt(keyWords []string) (statistic stats.Statistic, length int) {
	statistic = stats.Named(keyWords[0])
	if len(keyWords) == 1 {
		return statistic, 1
	}
	next, isStandard := keyWords[1], keyWords[0] == "std" || keyWords[0] == "standard"
	switch {
	case isStandard && (next == "dev" || next == "deviation"):
		return stats.Statistic{Kind: stats.Deviation}, 2
	case isStandard && (next == "err" || next == "error"):
		return stats.Statistic{Kind: stats.StandardError}, 2
	case statistic.Kind == stats.Percentile && keyWords[0][0] == 'p' && len(next) == 1 && '0' <= next[0] && next[0] <= '9': // p99.9
		statistic.Rank += int(next[0] - '0')
		return statistic, 2
	}
	return statistic, 1
}

// stemWords returns the words of the file's name that say what it is about.
func (src *source) stemWords() []string {
	if src.stem == nil {
		base := path.Base(src.Path)
		src.stem = slices.Clip(strings.Fields(nameOf(words.Of(strings.TrimSuffix(base, path.Ext(base)))).text))
	}
	return src.stem
}
