package verdict

import (
	"regexp"
	"sync"

	"github.com/assay-verify/assay/core/report"
)

// A Doubt is a figure that does not differ from the data, but rests on less than it did in the baseline.
type Doubt struct {
	Now *report.Figure
	// Then is the same figure as the baseline has it, traced. It is nil if the figure is new.
	Then *report.Figure
}

// Doubts lists the figures that are untraced and were not so in the baseline, and those that are now traced to another
// number under another name. It lists none for a baseline of a verification, which does not hold each figure.
func Doubts(b *Baseline, r *report.Figures) (doubts []Doubt) {
	if b == nil || b.figures == nil {
		return nil
	}
	// Lines move, so a figure is known by its file and its text. The same text may stand in a file several times.
	type key struct{ source, text, unit string }
	waiting := map[key][]*report.Figure{}
	for i := range b.figures {
		f := &b.figures[i]
		k := key{f.Source, f.Text, f.Unit}
		waiting[k] = append(waiting[k], f)
	}
	take := func(now *report.Figure, fits func(then *report.Figure) bool) *report.Figure {
		const mostCompared = 256
		k := key{now.Source, now.Text, now.Unit}
		for i, then := range waiting[k][:min(len(waiting[k]), mostCompared)] {
			if fits(then) {
				copy(waiting[k][1:i+1], waiting[k][:i])
				waiting[k] = waiting[k][1:]
				return then
			}
		}
		return nil
	}
	var changed []*report.Figure
	for i := range r.Figures {
		if now := &r.Figures[i]; take(now, func(then *report.Figure) bool { return restsOnTheSame(now, then) }) == nil {
			changed = append(changed, now)
		}
	}
	for _, now := range changed {
		if now.Status == report.Differs || now.Exempt {
			continue
		}
		then := take(now, func(then *report.Figure) bool { return then.Status == report.Traced })
		if now.Status == report.Untraced || then != nil && then.Target != "" {
			doubts = append(doubts, Doubt{now, then})
		}
	}
	return doubts
}

func restsOnTheSame(now, then *report.Figure) bool {
	isSameValue := now.Value != nil && then.Value != nil && *now.Value == *then.Value
	return now.Status == then.Status && (isSameValue || now.Target == then.Target && withoutPositions(now.Field) == withoutPositions(then.Field))
}

var positions = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\d+\]`) })

// withoutPositions leaves the numbers of rows out of a field, since a new run may sort them otherwise.
func withoutPositions(field string) string { return positions().ReplaceAllString(field, "[]") }
