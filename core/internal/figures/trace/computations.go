package trace

import (
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/aggregate"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/stats"
	"github.com/assay-verify/assay/core/internal/figures/terms"
)

// maxSearched limits the files that are searched for one figure, and maxComputed the aggregates that are computed for
// it.
const maxSearched, maxComputed = 48, 128

// computationsFor returns the aggregates that a figure's labels could mean.
func (t *tracer) computationsFor(f *figure) []computation {
	t.computations = t.appendComputations(t.computations[:0], f)
	return slices.Clone(t.computations)
}

func (t *tracer) appendComputations(all []computation, f *figure) []computation {
	found := t.columnsNamedBy(f.Own, f)
	if f.Column != nil && len(found) == 0 {
		found = t.columnsNamedBy(f.Row.Label, f)
	}
	// If row and heading both name groups, such as a method and a data set, then only the caption can say what was
	// measured.
	named := len(found)
	if f.Column != nil && len(f.Own.Terms) > 0 && !slices.ContainsFunc(found, namedColumns.hasResults) {
		found = append(slices.Clip(found), t.measuredColumns(f)...)
	}
	for i, in := range found {
		for _, selection := range t.selectionsIn(in.set, f) {
			if i >= named && selection.group[1] == nil {
				continue
			}
			for _, column := range in.columns {
				statistics, isNamed := statisticsFor(f, column.Column)
				for _, statistic := range statistics {
					if len(all) == maxComputed {
						return all
					} else if c, ok := t.compute(f, selection, column.Column, statistic); ok {
						c.isFullyNamed = isNamed && column.isWhole
						all = append(all, c)
					}
				}
			}
		}
	}
	return all
}

// A rowSelection is the rows of a dataset that a figure's labels name.
type rowSelection struct {
	set   *aggregate.Dataset
	group aggregate.Group
	// isNamedByRow says that the figure's row names the dataset's file.
	isNamedByRow bool
}

// selectionsIn returns the groups of a dataset's rows that a figure's labels name.
func (t *tracer) selectionsIn(set *aggregate.Dataset, f *figure) []rowSelection {
	first := rowSelection{set: set, group: t.groupNamed(set, aggregate.Group{}, f.Row.Label)}
	second := rowSelection{set: set} // a sentence may name a group in passing
	if f.Column != nil {
		ofLabel, _ := terms.Match(f.Row.Label, t.index.Files[set.At.File].Name)
		first.isNamedByRow = ofLabel != 0 && ofLabel == f.Row.Label.All() || t.isNamedByRow(f, set.At.File)
		second = rowSelection{set, t.groupNamed(set, first.group, f.Own), first.isNamedByRow}
	}
	return slices.Compact([]rowSelection{first, second})
}

// filesNear returns the files whose datasets are tried for a figure, the likeliest first.
func (t *tracer) filesNear(f *figure) []int32 {
	if f.origin.files != nil {
		return f.origin.files
	}
	files := []int32{}
	scopes := t.locator.likely(f)
	for folder := t.locator.folder; f.Row.Block.Declared == nil && folder != nil && folder.End-folder.First <= maxSearched; folder = folder.Parent {
		scopes = append(scopes, folder.Scope)
	}
	for _, scope := range scopes {
		for file := scope.First; file < scope.End && scope.End-scope.First <= maxSearched && len(files) < maxSearched; file++ {
			if !slices.Contains(files, file) && file != t.locator.itself {
				files = append(files, file)
			}
		}
	}
	f.origin.files = files
	return files
}

// groupNamed narrows a group by each setting for which the label clearly names one choice.
func (t *tracer) groupNamed(set *aggregate.Dataset, group aggregate.Group, label *terms.Name) aggregate.Group {
	choices, isKnown := t.choices[labelIn{label, set}]
	for i := 0; !isKnown && i < len(set.Settings); i++ {
		var best *aggregate.Choice
		most := 0
		for _, choice := range set.Settings[i].Choices {
			ofLabel, ofChoice := terms.Match(label, choice.Name)
			// A bare number or a flag could belong to any setting, so it counts only if it is the whole label.
			if ofChoice == 0 || ofChoice != choice.Name.All() || choice.Flag == nil && ofLabel != label.All() {
				continue
			}
			// "with" also matches "without" as an abbreviation, so an exact match scores higher.
			score := ofLabel.Len()
			if label.Has(choice.Name.Terms[0].Text) {
				score += len(label.Terms)
			}
			if score > most {
				best, most = choice, score
			} else if score == most {
				best = nil
			}
		}
		if best != nil && len(set.Settings[i].Choices) > 1 {
			choices = append(choices, best)
		}
	}
	t.choices[labelIn{label, set}] = choices
	for _, choice := range choices {
		group = group.With(choice)
	}
	return group
}

type labelIn struct {
	label *terms.Name
	set   *aggregate.Dataset
}

// A namedColumn is a column that a label names. Its Column is nil if the label asks for the number of rows.
type namedColumn struct {
	*aggregate.Column
	// isWhole says that the label has every word of the column's name.
	isWhole bool
}

// countingWords are the words with which a label asks for the number of rows.
var countingWords = terms.Of("count total runs rows samples trials tasks requests cases items entries records")

// namedColumns are the columns of one dataset that a label names.
type namedColumns struct {
	set     *aggregate.Dataset
	columns []namedColumn
}

// hasResults is false where the label only names choices of a setting.
func (in namedColumns) hasResults() bool {
	return slices.ContainsFunc(in.columns, func(c namedColumn) bool { return c.Column == nil || !c.IsChoice() })
}

type labelAt struct {
	label  *terms.Name
	origin *origin
}

// columnsNamedBy returns the columns that a label names, in the datasets near a figure.
func (t *tracer) columnsNamedBy(label *terms.Name, f *figure) []namedColumns {
	found, isKnown := t.columns[labelAt{label, f.origin}]
	if isKnown || len(label.Terms) == 0 {
		return found
	}
	ofLabel, _ := terms.Match(label, &countingWords)
	for _, file := range t.filesNear(f) {
		for _, set := range t.datasets.In(file) {
			columns := columnsOf(set, label)
			if 2*ofLabel.Len() > len(label.Terms) {
				columns = append(columns, namedColumn{})
			}
			if columns != nil {
				found = append(found, namedColumns{set, columns})
			}
		}
	}
	t.columns[labelAt{label, f.origin}] = found
	return found
}

// measuredColumns returns the columns that a table may show when its labels name only groups: those that its caption
// names, or else all of a dataset's results if they are few. The dataset must have at least two settings.
func (t *tracer) measuredColumns(f *figure) []namedColumns {
	const fewColumns = 4
	found, isKnown := t.columns[labelAt{nil, f.origin}]
	if isKnown {
		return found
	}
	for _, file := range t.filesNear(f) {
		for _, set := range t.datasets.In(file) {
			var all, named []namedColumn
			for _, column := range set.Columns {
				if !slices.ContainsFunc(set.Settings, func(s *aggregate.Setting) bool { return s.Path == column.Path && !column.IsFlag }) {
					all = append(all, namedColumn{Column: column})
					if _, isNamed := asNamedBy(f.Row.Block.Around, column); isNamed {
						named = append(named, namedColumn{Column: column})
					}
				}
			}
			if named == nil && len(all) <= fewColumns {
				named = all
			}
			if len(set.Settings) > 1 && named != nil {
				found = append(found, namedColumns{set, named})
			}
		}
	}
	t.columns[labelAt{nil, f.origin}] = found
	return found
}

// asNamedBy reports whether a label has at least half of a column's name.
func asNamedBy(label *terms.Name, column *aggregate.Column) (_ namedColumn, isNamed bool) {
	_, ofName := terms.Match(label, column.Name)
	return namedColumn{column, ofName == column.Name.All()}, ofName != 0 && 2*ofName.Len() >= len(column.Name.Terms)
}

func columnsOf(set *aggregate.Dataset, label *terms.Name) (columns []namedColumn) {
	consider := func(column *aggregate.Column) {
		if named, isNamed := asNamedBy(label, column); isNamed {
			columns = append(columns, named)
		}
	}
	for _, column := range set.Columns {
		consider(column)
	}
	for _, setting := range set.Settings {
		for _, choice := range setting.Choices {
			if choice.Flag != nil && len(setting.Choices) > 1 {
				consider(choice.Flag)
			}
		}
	}
	return columns
}

// statisticsFor returns the statistics that the labels name, or else the usual ones. isNamed says that they name exactly
// one.
func statisticsFor(f *figure, column *aggregate.Column) (statistics []stats.Statistic, isNamed bool) {
	switch {
	case column == nil:
		return []stats.Statistic{{Kind: stats.Count}}, false
	case column.IsFlag && f.IsWhole() && f.Unit.Dimension == terms.None:
		return []stats.Statistic{{Kind: stats.Sum}}, false
	}
	labels := []*terms.Name{f.Own, f.Row.Label}
	if f.Column == nil {
		labels = labels[:1]
	}
	for _, label := range labels {
		for _, term := range label.Terms {
			if s := stats.Named(term.Text); s.Kind > stats.Count && !column.Name.Has(term.Text) {
				statistics = append(statistics, s)
			}
		}
		if f.Connector == stated.PlusMinus {
			return []stats.Statistic{{Kind: stats.Deviation}, {Kind: stats.StandardError}}, false
		} else if statistics != nil {
			return statistics, len(statistics) == 1
		}
	}
	if column.IsFlag {
		return []stats.Statistic{{Kind: stats.Mean}}, false
	}
	usual := []stats.Statistic{{Kind: stats.Mean}, {Kind: stats.Sum}, stats.Median, {Kind: stats.Minimum}, {Kind: stats.Maximum}}
	if f.digits < aligned { // the other three are single samples, which a short figure matches by chance
		return usual[:2], false
	}
	return usual, false
}

func (t *tracer) compute(f *figure, from rowSelection, column *aggregate.Column, statistic stats.Statistic) (c computation, ok bool) {
	samples, unit := t.datasets.Samples(from.set, from.group, column), terms.Unit{}
	c = computation{formula: formula{set: from.set, statistic: statistic}, dataset: from.set, group: from.group, rows: samples.Len()}
	if column != nil {
		c.column, c.isFlag, unit = column.Path, column.IsFlag, column.Name.Unit
	}
	if from.isNamedByRow {
		c.set = nil
	}
	for i, choice := range from.group {
		if choice != nil {
			c.groupedBy[i] = choice.Setting.Path
		}
	}
	// A single row is a plain value, not an aggregate.
	if samples.Len() < 2 || column == nil && (!f.IsWhole() || f.Unit.Dimension != terms.None) {
		return c, false
	}
	// So is the mean, a percentile or an extreme of values that are all equal.
	if column != nil && !column.IsFlag && statistic.Kind != stats.Sum && f.Connector != stated.PlusMinus && isConstant(samples) {
		return c, false
	}
	for _, value := range samples.Values(statistic) {
		if r := (reading{Ref: from.set.At, value: value}); f.chooseScale(&r, unit) && (!ok || r.agrees && !c.agrees) {
			c.reading, ok = r, true
		}
	}
	return c, ok
}

func isConstant(samples stats.Samples) bool {
	return slices.Equal(samples.Values(stats.Statistic{Kind: stats.Minimum}), samples.Values(stats.Statistic{Kind: stats.Maximum}))
}
