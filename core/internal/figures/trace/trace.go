// Package trace finds, for each figure of a write-up, the value in the data that it stands for.
//
// Among 100,000 values any three digits are found somewhere, so agreeing is not enough. Everything
// that points to a value is weighed in bits, by how rarely it would be so by chance:
//
//   - the figure's digits,
//   - where the value lies: in a file that the write-up names, lies beside, or has other figures from,
//   - the lines that it is on: the row's other figures are in its record, the column's in its field,
//   - its names: the heading and the row's label agree with its keys, labels and file.
//
// A figure is traced where that leaves little room for chance. It differs where the same evidence,
// without its digits, singles out one value, and that value is another.
package trace

import (
	"context"
	"math"
	"sync"

	"github.com/assay-verify/assay/core/internal/figures/aggregate"
	"github.com/assay-verify/assay/core/internal/figures/index"
	"github.com/assay-verify/assay/core/internal/figures/stated"
	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/report"
)

// Outcome is what became of one figure.
type Outcome struct {
	Status report.FigureStatus
	How    report.Method
	// At is the value, or the first row of an aggregate. Arithmetic has none.
	At index.Ref
	// Found is the value in the data's unit, and NaN where the data has no number. Scale leads from it to the figure's unit.
	Found, Scale float64
	// Field is the column of an aggregate, and Computed says in words what was computed.
	Field, Computed string
	// IsConsistent says that it follows only from figures which rest on no data.
	IsConsistent bool
}

// A figure is a stated one while it is traced.
type figure struct {
	*stated.Figure
	Outcome
	// row and column are the places of its lines in its block.
	row, column int
	block       *block
	place       *place
	// digits is how unlikely a value is to agree with it by chance.
	digits index.Bits
	// agreeing holds the values that round to it.
	agreeing []candidate
	// across and down are the lines that it is on. Prose has its sentence and its paragraph.
	across, down *line
	// number tells it from the others of its block, and is never 0.
	number int32
	// acrossBallots and downBallots are its votes on those lines.
	acrossBallots, downBallots []ballot
	// chosen is the value that the first round found beyond doubt, and settled the one that its outcome is about.
	chosen, settled *candidate
	// computation is the aggregate that its outcome is about, if any.
	computation *computation
}

func (f *figure) isOpen() bool { return f.Status == report.Untraced }

// A block is a table or a paragraph while it is traced.
type block struct {
	*stated.Block
	figures []*figure
	rows    [][]*figure
	columns [][]*figure
	// headings and labels have the terms of all of a table's columns, and of all its rows.
	headings, labels terms.Name
	// openColumns tells, for each column, whether most of it was not traced by its digits.
	openColumns []bool
	// claimed holds the figures that are traced to each value.
	claimed map[index.Ref][]*figure
	// traced holds the values that any figure of the write-up is traced to. All blocks share it.
	traced map[index.Ref]bool
}

// A tracer works on one write-up.
type tracer struct {
	*Tracer
	ctx    context.Context
	blocks []*block
	places *places
	names  *namer
	learnt []*figure
	// stated counts how often the write-up has each number.
	stated map[float64]int
	*buffers
	// These cache the functions of like names.
	keys    map[*terms.Name][]*index.Key
	called  map[*terms.Name][]index.Scope
	choices map[labelIn][]*aggregate.Choice
	columns map[labelAt][]namedColumns
}

// buffers are the room that a tracer works in. They are handed on from one write-up to the next.
type buffers struct {
	groups       []index.Group
	pool         []candidate
	members      []index.Ref
	computations []computation
	poll         poll
}

// Tracer traces the write-ups of one bundle. Several may be traced at once.
type Tracer struct {
	index    *index.Index
	holders  *holders
	datasets *aggregate.Datasets
	spare    sync.Pool
}

// New prepares to trace figures to some data.
func New(x *index.Index) *Tracer {
	return &Tracer{x, newHolders(x), aggregate.NewDatasets(x), sync.Pool{New: func() any { return new(buffers) }}}
}

// Trace gives the outcome of each figure that is not exempt. The write-up lies at a path in the bundle.
func (shared *Tracer) Trace(ctx context.Context, path string, text stated.Text) map[*stated.Figure]Outcome {
	t := &tracer{Tracer: shared, ctx: ctx, places: newPlaces(shared.index, path, text), names: newNamer(shared.holders),
		keys: map[*terms.Name][]*index.Key{}, called: map[*terms.Name][]index.Scope{},
		choices: map[labelIn][]*aggregate.Choice{}, columns: map[labelAt][]namedColumns{}}
	t.buffers = shared.spare.Get().(*buffers)
	defer shared.spare.Put(t.buffers)
	traced := map[index.Ref]bool{}
	for _, b := range text.Blocks {
		if !b.IsExempt {
			t.blocks = append(t.blocks, newBlock(b, traced))
		}
	}
	t.stated = map[float64]int{}
	for _, b := range t.blocks {
		for _, f := range b.figures {
			t.stated[math.Abs(f.Value)]++
			f.place = t.places.of(f.Row)
		}
	}
	// The first round shows which files the write-up draws on, and the second makes use of that.
	for _, step := range []func(*block){t.findAgreeing, t.learn, t.traceValues, t.identify, t.holdToLabels, t.findSwaps, t.traceAggregates} {
		for _, b := range t.blocks {
			if ctx.Err() == nil {
				step(b)
			}
		}
	}
	t.traceArithmetic()
	outcomes := map[*stated.Figure]Outcome{}
	for _, b := range t.blocks {
		for _, f := range b.figures {
			outcomes[f.Figure] = f.Outcome
		}
	}
	return outcomes
}

func newBlock(source *stated.Block, traced map[index.Ref]bool) *block {
	b := &block{Block: source, traced: traced, claimed: map[index.Ref][]*figure{}, columns: make([][]*figure, len(source.Columns))}
	columns := make(map[*stated.Column]int, len(source.Columns))
	for i, column := range source.Columns {
		columns[column] = i
		b.headings.Add(column.Figures[0].Own)
	}
	for _, row := range source.Rows {
		start := len(b.figures)
		if b.isTable() && len(b.rows) < mostMembers {
			b.labels.Add(row.Label)
		}
		for _, stated := range row.Figures {
			f := &figure{Figure: stated, Outcome: Outcome{Status: report.Untraced}, row: len(b.rows), number: int32(len(b.figures) + 1), block: b}
			if b.figures = append(b.figures, f); f.Column != nil {
				f.column = columns[f.Column]
				b.columns[f.column] = append(b.columns[f.column], f)
			}
		}
		b.rows = append(b.rows, b.figures[start:len(b.figures):len(b.figures)])
	}
	return b
}

func (b *block) isTable() bool { return b.Columns != nil }
