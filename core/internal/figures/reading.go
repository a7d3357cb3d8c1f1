package figures

import (
	"math"
	"slices"

	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/trace"
	"github.com/assay-verify/assay/core/report"
)

// A reading records which value a figure was traced to, so that the figure can be compared with another version of that
// value.
type reading struct {
	figure           *stated.Figure
	node             int32
	scale            float64
	hasDecimalCommas bool
}

func readingsIn(w WriteUp, text stated.Text, outcomes map[*stated.Figure]trace.Outcome) map[figureKey]reading {
	readings, lines := map[figureKey]reading{}, newLineIndex(w.Source)
	for _, block := range text.Blocks {
		for _, row := range block.Rows {
			for _, f := range row.Figures {
				if o := outcomes[f]; o.Status == report.Traced && o.How == report.ByValue {
					line, column := lines.position(f.Offset)
					readings[figureKey{w.Path, f.Text, line, column}] = reading{f, o.At.Node, o.Scale, text.HasDecimalCommas}
				}
			}
		}
	}
	return readings
}

// markIfChanged marks a figure as differing, and returns true, if the field that it was traced to has another number
// today.
func (r reading) markIfChanged(f *report.Figure, then *data.File, today data.Named) bool {
	at, isHere := sameField(then, r.node, today.File)
	if !isHere || today.Nodes[at].Kind != data.Number {
		return false
	}
	node := today.Nodes[at]
	shown := float64(node.Value * r.scale)
	// Within one unit of its last digit, the figure may be the value truncated.
	if math.Abs(math.Abs(shown)-math.Abs(r.figure.Value)) < r.figure.Step || math.IsInf(shown, 0) {
		return false
	}
	f.Status, f.How, f.Value, f.Shown = report.Differs, report.ByValue, &node.Value, formatLike(shown, r.figure, r.hasDecimalCommas)
	f.Target, f.TargetLine, f.TargetColumn, f.Field = today.Path, int(node.Line), int(node.Column), today.File.Path(at)
	return true
}

// sameField finds the node of today's file that corresponds to a node of an earlier version. Rows get added and removed,
// so an element of an array is identified by its first label. Its position counts only if the array has kept its length.
func sameField(then *data.File, node int32, now *data.File) (int32, bool) {
	parent := then.Nodes[node].Parent
	if parent < 0 {
		return 0, true
	}
	holder, isHere := sameField(then, parent, now)
	if !isHere || now.Nodes[holder].Kind != then.Nodes[parent].Kind {
		return 0, false
	}
	children, isElement := slices.Collect(now.Children(holder)), then.Nodes[node].Key < 0
	nameOf := (*data.File).Key
	if isElement {
		nameOf = firstLabel
	}
	name, siblings := nameOf(then, node), slices.Collect(then.Children(parent))
	isSameLength := len(children) == len(siblings)
	children = slices.DeleteFunc(children, func(child int32) bool { return nameOf(now, child) != name })
	siblings = slices.DeleteFunc(siblings, func(sibling int32) bool { return nameOf(then, sibling) != name })
	if len(children) != len(siblings) || len(children) > 1 && !isSameLength {
		return 0, false
	}
	return children[slices.Index(siblings, node)], true
}

func firstLabel(file *data.File, node int32) string {
	for child := range file.Children(node) {
		if label := file.Text(child); label != "" {
			return label
		}
	}
	return ""
}
