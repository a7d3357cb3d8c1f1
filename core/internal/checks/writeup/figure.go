package writeup

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// A figure is a number in a table's cell.
type figure struct {
	written string
	value   float64
	// step is the worth of its last digit.
	step float64
	unit string
	// slot tells it from the others of its row: the column, and the place in the cell.
	slot [2]int
	// label holds the words of its column's heading that apply to it.
	label []string
}

var (
	figurePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(^|[\s(/])(-?\d{1,3}(?:[, \x{202f}]\d{3})+(?:\.\d+)?|-?\d+(?:\.\d+)?) ?(%|[A-Za-zµ]*)`)
	})
	digitGroups = strings.NewReplacer(",", "", " ", "", "\u202f", "")

	// scales gives, for a written unit, the factors that can lead from the data to the figure.
	scales = map[string][]float64{
		"s": {1, 1e-3}, "sec": {1, 1e-3}, "seconds": {1, 1e-3}, "ms": {1, 1e3, 1e-3}, "us": {1, 1e3, 1e6}, "µs": {1, 1e3, 1e6}, "min": {1, 1.0 / 60},
		"%": {1, 100}, "k": {1e-3, 1.0 / 1024}, "m": {1e-6, 1.0 / (1 << 20)},
		"gib": {1, 1.0 / (1 << 10), 1.0 / (1 << 30)}, "mib": {1, 1.0 / (1 << 20)}, "gb": {1, 1e-3, 1e-9}, "mb": {1, 1e-6}, "w": {1}, "j": {1},
	}
	milliseconds = map[string]float64{"s": 1e3, "sec": 1e3, "seconds": 1e3, "ms": 1}
	unscaled     = []float64{1}
	// idleWords say nothing about which figure is meant.
	idleWords = words.SetOf(`s sec seconds ms us µs min gib mib gb mb percent the of per`)
)

// figuresIn gives a cell's numbers. An approximate or compared figure, and a number in a name, is none.
func figuresIn(cell, heading string, column int) []figure {
	const inexact = "~≈<>≤≥+×"
	if before, remark, _ := strings.Cut(cell, "("); strings.ContainsAny(remark, inexact) {
		cell = before
	}
	if strings.ContainsAny(cell, inexact) {
		return nil
	}
	var figures []figure
	for _, m := range figurePattern().FindAllStringSubmatchIndex(cell, -1) {
		written, unit, rest := cell[m[4]:m[5]], strings.ToLower(cell[m[6]:m[7]]), cell[m[7]:]
		if scales[unit] == nil {
			if m[6] == m[5] && unit != "" { // 7b, 2x
				continue
			}
			unit = ""
		}
		if len(rest) > 1 && strings.ContainsRune("-.:_", rune(rest[0])) && rest[1] != ' ' { // a date or a version
			continue
		}
		value, _ := strconv.ParseFloat(digitGroups.Replace(written), 64) // the pattern admits only numbers
		_, decimals, _ := strings.Cut(written, ".")
		figures = append(figures, figure{written: written, value: value, step: math.Pow10(-len(decimals)), unit: unit, slot: [2]int{column, len(figures)}})
	}
	for i := len(figures) - 1; i >= 0; i-- {
		if figures[i].unit == "" && i+1 < len(figures) && !strings.Contains(cell, "(") { // "0.5 / 0.6 s"
			figures[i].unit = figures[i+1].unit
		}
		figures[i].unit = cmp.Or(figures[i].unit, unitOf(heading))
		figures[i].label = labelOf(heading, i, len(figures))
	}
	return figures
}

func unitOf(heading string) string {
	if strings.Contains(heading, "%") {
		return "%"
	}
	for _, word := range words.Of(strings.ReplaceAll(strings.ToLower(heading), "/s", "")) {
		if len(word) > 1 && word != "min" && scales[word] != nil || word == "s" {
			return word
		}
	}
	return ""
}

// labelOf gives the words for the i-th of n figures: under "TTFT p50 / p95", the second is TTFT p95.
func labelOf(heading string, i, n int) []string {
	parts := strings.Split(strings.ToLower(heading), "/")
	if n == 1 {
		return idleWords.RemoveFrom(words.Of(strings.ToLower(heading)))
	}
	if len(parts) != n {
		return nil
	}
	first, own := idleWords.RemoveFrom(words.Of(parts[0])), idleWords.RemoveFrom(words.Of(parts[i]))
	return append(first[:max(0, len(first)-len(own))], own...)
}

// scales gives the factors that can lead to the figure from a value under a key.
func (f figure) scales(key string) []float64 {
	// Where both say which unit of time they are in, only one fits.
	if from, to := milliseconds[key[strings.LastIndexByte(key, '_')+1:]], milliseconds[f.unit]; from > 0 && to > 0 {
		return []float64{from / to}
	}
	if factors := scales[f.unit]; factors != nil {
		return factors
	}
	return unscaled
}

// agrees reports whether the figure is the value, rounded or cut off, in some unit that fits.
func (f figure) agrees(value float64, key string) bool {
	return slices.ContainsFunc(f.scales(key), func(scale float64) bool {
		above := float64(value*scale) - f.value
		return -0.5001*f.step <= above && above < f.step*0.9999
	})
}

// show writes a value of the data as the figure is written, with a digit more.
func (f figure) show(value float64, key string) string {
	distance := func(scale float64) float64 { return max(value*scale/f.value, f.value/(value*scale)) }
	scale := slices.MinFunc(f.scales(key), func(a, b float64) int { return cmp.Compare(distance(a), distance(b)) })
	_, decimals, _ := strings.Cut(f.written, ".")
	shown := strings.TrimSuffix(strconv.FormatFloat(value*scale, 'f', len(decimals)+1, 64), ".0")
	return strings.TrimSpace(shown + " " + f.unit)
}

func (f figure) String() string { return strings.TrimSpace(f.written + " " + f.unit) }

// isDistinctive reports whether the figure has too many digits to be in any data by chance.
func (f figure) isDistinctive() bool { return math.Abs(f.value)/f.step >= 10 }
