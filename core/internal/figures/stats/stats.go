// Package stats computes the statistics that people quote, by each of their usual definitions.
//
// Products are converted to float64 before they are added, which keeps an architecture from fusing the two.
package stats

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Kind is a statistic, or with Statistic.Rank a family of them.
type Kind uint8

// The kinds. None is the zero value.
const (
	None Kind = iota
	Count
	Sum
	Mean
	Deviation
	StandardError
	Minimum
	Maximum
	Percentile
)

// Statistic is one thing that can be computed from samples.
type Statistic struct {
	Kind Kind
	// Rank is a percentile's, in tenths of a percent. The median has 500.
	Rank int
}

// Median is the 50th percentile.
var Median = Statistic{Percentile, 500}

var byWord = map[string]Statistic{
	"count": {Kind: Count}, "n": {Kind: Count}, "sum": {Kind: Sum}, "total": {Kind: Sum},
	"mean": {Kind: Mean}, "avg": {Kind: Mean}, "average": {Kind: Mean}, "averaged": {Kind: Mean}, "averages": {Kind: Mean},
	"std": {Kind: Deviation}, "stddev": {Kind: Deviation}, "stdev": {Kind: Deviation}, "sd": {Kind: Deviation}, "deviation": {Kind: Deviation}, "σ": {Kind: Deviation},
	"stderr": {Kind: StandardError}, "sem": {Kind: StandardError}, "se": {Kind: StandardError},
	"min": {Kind: Minimum}, "minimum": {Kind: Minimum}, "max": {Kind: Maximum}, "maximum": {Kind: Maximum}, "peak": {Kind: Maximum},
	"median": Median, "med": Median, "q1": {Percentile, 250}, "q3": {Percentile, 750}, "p999": {Percentile, 999},
}

// Named returns the statistic that a lower-case word stands for, such as "avg" or "p95", or the zero value.
func Named(word string) Statistic {
	if s, ok := byWord[word]; ok {
		return s
	}
	if digits, ok := strings.CutPrefix(word, "p"); ok && len(digits) == 2 {
		if rank, err := strconv.ParseUint(digits, 10, 8); err == nil && rank > 0 {
			return Statistic{Percentile, 10 * int(rank)}
		}
	}
	return Statistic{}
}

func (s Statistic) String() string {
	switch {
	case s == Median:
		return "median"
	case s.Kind == Percentile:
		return "p" + strconv.FormatFloat(float64(s.Rank)/10, 'f', -1, 64)
	}
	return [...]string{"", "count", "sum", "mean", "standard deviation", "standard error", "minimum", "maximum"}[s.Kind]
}

// Samples are some numbers, ready to be summed up.
type Samples struct {
	sorted       []float64
	sum, squares float64
}

// Of sorts the values in place and keeps the slice.
func Of(values []float64) Samples {
	s := Samples{sorted: values}
	slices.Sort(values)
	for _, v := range values {
		s.sum += v
	}
	mean := s.sum / float64(len(values))
	for _, v := range values {
		s.squares += float64((v - mean) * (v - mean))
	}
	return s
}

// Len is the number of samples.
func (s Samples) Len() int { return len(s.sorted) }

// Values returns a statistic by each usual definition, the commonest first. It returns none for too few samples,
// and none that has overflowed, since a report cannot hold it.
func (s Samples) Values(of Statistic) []float64 {
	return slices.DeleteFunc(s.compute(of), func(v float64) bool { return math.IsInf(v, 0) || math.IsNaN(v) })
}

func (s Samples) compute(of Statistic) []float64 {
	n := float64(len(s.sorted))
	switch {
	case of.Kind == Count:
		return []float64{n}
	case n == 0, n == 1 && (of.Kind == Deviation || of.Kind == StandardError):
		return nil
	}
	switch of.Kind {
	case Sum:
		return []float64{s.sum}
	case Mean:
		return []float64{s.sum / n}
	case Deviation:
		return []float64{math.Sqrt(s.squares / (n - 1)), math.Sqrt(s.squares / n)}
	case StandardError:
		return []float64{math.Sqrt(s.squares / (n - 1) / n), math.Sqrt(s.squares / n / n)}
	case Minimum:
		return []float64{s.sorted[0]}
	case Maximum:
		return []float64{s.sorted[len(s.sorted)-1]}
	case Percentile:
		return s.percentiles(float64(of.Rank) / 1000)
	}
	return nil
}

// percentiles returns a percentile by each of Hyndman and Fan's definitions that tools use, and the two samples that the
// linear definition interpolates between.
func (s Samples) percentiles(p float64) []float64 {
	n := float64(len(s.sorted))
	linear, rank := float64((n-1)*p), float64(n*p)
	below, above := s.at(math.Floor(linear)), s.at(math.Ceil(linear))
	values := []float64{s.at(linear), s.at(math.Ceil(rank-1e-9) - 1), s.at(math.Floor(rank + 1e-9)), below, above, (below + above) / 2,
		s.at(float64((n+1)*p) - 1), s.at(rank - 0.5), s.at(rank - 1), s.at(float64((n+1.0/3)*p) - 2.0/3)}
	distinct := values[:0]
	for _, v := range values {
		if !slices.Contains(distinct, v) {
			distinct = append(distinct, v)
		}
	}
	return distinct
}

// at interpolates between the samples around a position, counted from 0.
func (s Samples) at(position float64) float64 {
	position = max(min(position, float64(len(s.sorted)-1)), 0)
	i := int(position)
	if i == len(s.sorted)-1 {
		return s.sorted[i]
	}
	return s.sorted[i] + float64((position-float64(i))*(s.sorted[i+1]-s.sorted[i]))
}

// Rounded removes floating-point noise from a computed value before it goes into a report.
func Rounded(value float64) float64 {
	const digits = 12
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // it was just formatted
	return rounded
}
