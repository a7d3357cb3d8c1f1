package trace

import (
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/report"
)

// holdToLabels handles a table whose labels spell out its values in the files that it names. Such a table may be out of date as a whole.
// Its figures then agree with other values only by chance, or with a copy of the old run, and neither makes them right.
func (t *tracer) holdToLabels(b *block) {
	if !b.isTable() || len(b.rows) < 2 || !isMostlyAstray(b.figures) {
		return
	}
	var rulings []ruling
	rows, taken := map[int]bool{}, map[index.Ref]int{}
	for _, f := range b.figures {
		if c := t.speltOut(f); c != nil {
			rulings, rows[f.row] = append(rulings, ruling{f: f, c: c}), true
			taken[c.Ref]++
		}
	}
	if 2*len(rows) <= len(b.rows) {
		return
	}
	for _, r := range rulings {
		switch f, c := r.f, r.c; {
		case taken[c.Ref] > 1 || f.isOnItsLines():
		case c.agrees:
			b.settle(f, c, report.Traced)
		case f.mayDifferFrom(c):
			b.settle(f, c, report.Differs)
		}
	}
}

// isOnItsLines reports whether a figure's value lies with those of its row, or with those of its column and under its row's name.
func (f *figure) isOnItsLines() bool {
	c := f.settled
	return c != nil && (c.across.isAligned() && c.across.group.Kind == index.Record || c.down.isAligned() && c.naming.row >= mostly && c.naming.own >= mostly)
}

func isMostlyAstray(figures []*figure) bool {
	astray := 0
	for _, f := range figures {
		if !f.isOnItsLines() {
			astray++
		}
	}
	return 2*astray >= len(figures)
}

// speltOut gives the value, in the files that the table names, whose path has no word but those of the figure's labels.
// Of several, it takes the one that bears out most of the labels and is named most closely, and gives nil where two do so equally.
func (t *tracer) speltOut(f *figure) (best *candidate) {
	most, isTied := index.Bits(0), false
	if len(f.place.nearby) == 0 {
		return nil
	}
	for _, key := range t.keysNamedBy(f.Own) {
		if shareOfKey(key, f.Own, f.Row.Label, f.Row.Block.Around) < 100 {
			continue
		}
		for _, scope := range f.place.nearby {
			values := index.Within(key.Values, scope)
			for _, at := range values[:min(len(values), mostMembers)] {
				c, fits := t.read(f, at)
				if !fits || best != nil && best.Ref == at || !t.places.admits(f, at.File) {
					continue
				}
				n := t.namingOf(f, &c)
				switch bits := n.bits - crowdIn(f.place.nearby, at.File); {
				case n.unnamed > 0 || n.own < 100 || n.row < half/2 || !n.isByWord || n.foreign > 0:
				case best == nil || bits > most:
					best, most, isTied = new(c), bits, false
				case bits == most && c.value != best.value:
					isTied = true
				}
			}
		}
	}
	if isTied {
		return nil
	}
	return best
}
