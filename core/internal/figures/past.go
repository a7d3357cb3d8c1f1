package figures

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/summary"
	"github.com/assay-verify/assay/core/report"
)

// Past traces today's write-ups to earlier versions of the data, and amends today's report by what it finds.
type Past struct {
	today, then Evidence
	report      *report.Figures
	// unexplained holds the figures that differ or are untraced, and that no earlier version has explained yet.
	unexplained map[figureKey]*report.Figure
	// putBack holds, by path, the earlier version that replaces each of today's files.
	putBack map[string]report.Earlier
	// shownThen holds the earlier value of each figure that is explained.
	shownThen map[*report.Figure]string
}

type figureKey struct {
	source, text string
	line, column int
}

func keyOf(f *report.Figure) figureKey { return figureKey{f.Source, f.Text, f.Line, f.Column} }

// NewPast starts from today's evidence and the report on it.
func NewPast(today Evidence, r *report.Figures) *Past {
	p := &Past{today: today, report: r, unexplained: map[figureKey]*report.Figure{}, putBack: map[string]report.Earlier{}, shownThen: map[*report.Figure]string{}}
	p.then = Evidence{Data: slices.Clone(today.Data), Workers: today.Workers, keepsReadings: true}
	for i := range r.Figures {
		if f := &r.Figures[i]; f.Status == report.Untraced && !f.Exempt || f.Status == report.Differs && f.Target != "" {
			p.unexplained[keyOf(f)] = f
		}
	}
	return p
}

// IsSettled reports whether no figure is left to explain.
func (p *Past) IsSettled() bool { return len(p.unexplained) == 0 }

func indexOf(files []data.Named, path string) (int, bool) {
	return slices.BinarySearchFunc(files, path, func(f data.Named, path string) int { return strings.Compare(f.Path, path) })
}

// PutBack replaces a data file with an earlier version. It reports whether that version has other numbers, and whether
// they may explain a figure.
func (p *Past) PutBack(path string, file *data.File, version report.Earlier) (isChanged, isPromising bool) {
	i, isHere := indexOf(p.then.Data, path)
	if !isHere {
		return false, false
	}
	old, later := numbersIn(file), numbersIn(p.then.Data[i].File)
	if slices.Equal(old, later) {
		return false, false
	}
	p.then.Data[i].File, p.putBack[path] = file, version
	var gone []float64
	for at, value := range old {
		if at >= len(later) || later[at] != value {
			gone = append(gone, math.Abs(value))
		}
	}
	slices.Sort(gone)
	for _, f := range p.unexplained {
		if f.Target == path && f.How == report.ByAggregate || resemblesAny(f.Text, gone) {
			return true, true
		}
	}
	return true, false
}

func numbersIn(file *data.File) (numbers []float64) {
	for _, node := range file.Nodes {
		if node.Kind == data.Number {
			numbers = append(numbers, node.Value)
		}
	}
	return numbers
}

// resemblesAny reports whether one of some sorted values has a figure's digits, in any of the usual units.
func resemblesAny(figure string, values []float64) bool {
	stated, step := magnitudeIn(figure), 1.0
	if _, decimals, hasPoint := strings.Cut(figure, "."); hasPoint {
		step = math.Pow10(-len(decimals))
	}
	return slices.ContainsFunc([]float64{1, 1e-2, 1e2, 1e-3, 1e3, 1e-6, 1e6, 1e9, 60, 1 << 10, 1 << 20, 1 << 30}, func(scale float64) bool {
		i, _ := slices.BinarySearch(values, (stated-step)*scale)
		return i < len(values) && values[i] < (stated+step)*scale
	})
}

// Trace traces the unexplained figures to the data with the versions that have been put back. It returns the number of
// values in that data, as a measure of the work done.
func (p *Past) Trace(ctx context.Context) (values int) {
	hasUnexplained := map[string]bool{}
	for key := range p.unexplained {
		hasUnexplained[key.source] = true
	}
	p.then.WriteUps = slices.DeleteFunc(slices.Clone(p.today.WriteUps), func(w WriteUp) bool { return !hasUnexplained[w.Path] })
	results := traceWriteUps(ctx, p.then)
	if slices.ContainsFunc(p.report.WriteUps, func(w report.WriteUp) bool { return w.IsSummary && hasUnexplained[w.Path] }) {
		results = append(results, writeUpResult{figures: summary.Compare(ctx, p.then.Data)})
	}
	for _, t := range results {
		for i := range t.figures {
			p.explain(&t.figures[i], t.readings)
		}
	}
	for _, file := range p.then.Data {
		values += len(file.Nodes)
	}
	return values
}

// explain amends today's figure if it was traced to a version that has been put back.
func (p *Past) explain(then *report.Figure, readings map[figureKey]reading) {
	key := keyOf(then)
	version, isEarlier := p.putBack[then.Target]
	f := p.unexplained[key]
	if f == nil || !isEarlier || then.Status != report.Traced || then.Consistent {
		return
	}
	if f.Status == report.Untraced {
		r, isValue := readings[key]
		i, _ := indexOf(p.today.Data, then.Target)
		if !isValue || !r.markIfChanged(f, p.then.Data[i].File, p.today.Data[i]) {
			return
		}
	} else if f.Target != then.Target {
		return
	}
	f.Earlier, p.shownThen[f] = &version, then.Shown
	delete(p.unexplained, key)
}

// Conclude updates the report's counts and findings. describeChange returns the message for one changed value.
func (p *Past) Conclude(describeChange func(field, old, now string) string) {
	for f, shown := range p.shownThen {
		f.Earlier.Changes = []string{describeChange(f.Field, shown, f.Shown)}
	}
	isSummary := map[string]bool{}
	for _, w := range p.report.WriteUps {
		isSummary[w.Path] = w.IsSummary
	}
	tally(p.report, isSummary, p.today.Data)
}
