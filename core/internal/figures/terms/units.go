package terms

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Dimension is what a unit measures.
type Dimension uint8

// The dimensions. A number without a unit has none.
const (
	None Dimension = iota
	Share
	Time
	Size
	// Multiple is a count in thousands or millions, as in 16k. Ratio is a factor, as in 2×.
	Multiple
	Ratio
)

// Unit is one way to measure something.
type Unit struct {
	Symbol    string
	Dimension Dimension
	// Factor converts to seconds, bytes or a plain number. Binary is the power of two that people may mean instead, as
	// with MB, or 0.
	Factor, Binary float64
}

// Percent is the unit of a share.
var Percent = Unit{"%", Share, 0.01, 0}

var unitsOfNames, unitsOfFigures = func() (inNames, afterFigures map[string]Unit) {
	inNames, afterFigures = map[string]Unit{}, map[string]Unit{}
	for _, u := range []struct {
		Unit
		// anywhere lists the lower-case spellings that count in keys too. Those in exact count only directly after a
		// figure.
		anywhere, exact string
	}{
		{Percent, "percent pct percentage", "% pp"},
		{Unit{"ns", Time, 1e-9, 0}, "ns nanoseconds nanos", ""},
		{Unit{"µs", Time, 1e-6, 0}, "us µs μs microseconds micros usec", ""},
		{Unit{"ms", Time, 1e-3, 0}, "ms milliseconds millis msec", ""},
		{Unit{"s", Time, 1, 0}, "s sec secs second seconds", ""},
		{Unit{"min", Time, 60, 0}, "minutes mins", "min minute"},
		{Unit{"h", Time, 3600, 0}, "hours", "h hour"},
		{Unit{"B", Size, 1, 0}, "bytes byte", ""},
		{Unit{"kB", Size, 1e3, 1 << 10}, "kb", ""}, {Unit{"KiB", Size, 1 << 10, 0}, "kib", ""},
		{Unit{"MB", Size, 1e6, 1 << 20}, "mb", ""}, {Unit{"MiB", Size, 1 << 20, 0}, "mib", ""},
		{Unit{"GB", Size, 1e9, 1 << 30}, "gb", ""}, {Unit{"GiB", Size, 1 << 30, 0}, "gib", ""},
		{Unit{"TB", Size, 1e12, 1 << 40}, "tb", ""}, {Unit{"TiB", Size, 1 << 40, 0}, "tib", ""},
		{Unit{"k", Multiple, 1e3, 1 << 10}, "", "k K thousand"},
		{Unit{"M", Multiple, 1e6, 1 << 20}, "", "M million"},
		{Unit{"G", Multiple, 1e9, 1 << 30}, "", "G billion"},
		{Unit{"×", Ratio, 1, 0}, "", "× x times"},
	} {
		for spelling := range strings.FieldsSeq(u.anywhere) {
			inNames[spelling] = u.Unit
		}
		for spelling := range strings.FieldsSeq(u.exact) {
			afterFigures[spelling] = u.Unit
		}
	}
	return inNames, afterFigures
}()

// UnitOf returns the unit that a word after a figure stands for.
func UnitOf(word string) (Unit, bool) {
	if unit, ok := unitsOfFigures[word]; ok {
		return unit, true
	}
	unit, ok := unitsOfNames[strings.ToLower(word)]
	return unit, ok && word != "S"
}

// Scale converts a value in the data to a figure's unit: the figure is the value times Factor.
type Scale struct {
	Factor float64
	// IsAssumed says that the conversion is a guess, because one side does not state its unit.
	IsAssumed bool
}

// usualFactors lists the units that data is usually stored in. They are tried when a key states no unit.
var usualFactors = map[Dimension][]float64{Share: {1, 0.01}, Time: {1, 1e-3, 1e-6, 1e-9}, Size: {1, 1 << 10, 1 << 20}}

// Scales appends the possible conversions from the data's unit to the figure's. It appends none if they are
// incompatible, as a time and a size are.
func Scales(scales []Scale, figure, data Unit) []Scale {
	from := func(factor float64, isAssumed bool) {
		for _, to := range []float64{figure.Factor, figure.Binary} {
			if scale := (Scale{factor / to, isAssumed}); factor != 0 && to != 0 && !slices.ContainsFunc(scales, func(s Scale) bool { return s.Factor == scale.Factor }) {
				scales = append(scales, scale)
			}
		}
	}
	switch {
	case figure.Dimension == None && data.Dimension == None:
		return append(scales, Scale{1, false}, Scale{100, true}) // a share whose percent sign stands elsewhere
	case figure.Dimension == None && data.Dimension == Share:
		return append(scales, Scale{1, false}, Scale{0.01, true})
	case figure.Dimension == None, figure == data && figure.Dimension == Size: // an author means the same GB in both places
		return append(scales, Scale{1, false})
	case figure.Dimension == data.Dimension:
		from(data.Factor, false)
		from(data.Binary, false)
		if figure.Dimension == Share { // a key may say "pct" and hold a fraction
			from(1, true)
		}
	case figure.Dimension == Multiple, figure.Dimension == Ratio && data.Dimension == None:
		from(1, false)
	case data.Dimension == None:
		scales = append(scales, Scale{1, false})
		for _, factor := range usualFactors[figure.Dimension] {
			from(factor, figure.Dimension != Share)
		}
	}
	return scales
}

// AllScales returns every factor that [Scales] can give for a figure's unit.
func AllScales(figure Unit) []float64 {
	if known, ok := allScales.Load(figure); ok {
		return known.([]float64)
	}
	var factors []float64
	for _, data := range append(slices.Collect(maps.Values(unitsOfNames)), Unit{}) {
		for _, s := range Scales(nil, figure, data) {
			factors = append(factors, s.Factor)
		}
	}
	slices.Sort(factors)
	factors = slices.Compact(factors)
	allScales.Store(figure, factors)
	return factors
}

var allScales sync.Map
