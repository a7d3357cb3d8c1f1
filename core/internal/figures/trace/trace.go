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
	// At is the value, or the list of rows of an aggregate. It is unset for arithmetic.
	At index.Ref
	// Found is the value in the data's unit, or NaN if the data has no number there. Scale converts it to the figure's
	// unit.
	Found, Scale float64
	// Field is the column of an aggregate, and Computed says in words what was computed.
	Field, Computed string
	// IsConsistent says that the figure follows from other figures, of which at least one is not traced to data.
	IsConsistent bool
}

// A figure is a stated figure with the state of its tracing.
type figure struct {
	*stated.Figure
	Outcome
	// row and column index the block's rows and columns.
	row, column int
	block       *block
	origin      *origin
	// digits is the evidence in its digits. See digitsOf.
	digits index.Bits
	// agreeing holds the values that round to it.
	agreeing []candidate
	// across and down are its row and its column or, in prose, its sentence and its paragraph.
	across, down *line
	// number is its position in the block, counted from 1.
	number int32
	// acrossBallots and downBallots are its votes on those lines.
	acrossBallots, downBallots []ballot
	// firstGuess is the value that guessSources found beyond doubt, and settled the one that the outcome refers to.
	firstGuess, settled *candidate
	// computation is the aggregate that its outcome is about, if any.
	computation *computation
}

func (f *figure) isUntraced() bool { return f.Status == report.Untraced }

// A block is a table or a paragraph while it is traced.
type block struct {
	*stated.Block
	figures []*figure
	rows    [][]*figure
	columns [][]*figure
	// headings and labels have the terms of all of a table's columns, and of all its rows.
	headings, labels terms.Name
	// untracedColumns says, for each column, whether most of it was still untraced after traceValues.
	untracedColumns []bool
	// claimed holds the figures that are traced to each value.
	claimed map[index.Ref][]*figure
	// traced holds the values that any figure of the write-up is traced to. All blocks share it.
	traced map[index.Ref]bool
}

// A tracer works on one write-up.
type tracer struct {
	*Tracer
	ctx     context.Context
	blocks  []*block
	locator *locator
	names   *namer
	// guessed holds the figures whose first guesses have not been recorded yet.
	guessed []*figure
	// stated counts how often the write-up has each number.
	stated map[float64]int
	*buffers
	// These cache keysNamedBy, filesNamedLike, groupNamed and columnsNamedBy.
	keys         map[*terms.Name][]*index.Key
	filesByLabel map[*terms.Name][]index.Scope
	choices      map[labelIn][]*aggregate.Choice
	columns      map[labelAt][]namedColumns
}

// buffers is a tracer's scratch space, which is reused from one write-up to the next.
type buffers struct {
	groups       []index.Group
	pool         []candidate
	members      []index.Ref
	computations []computation
	votes        voteBuffers
}

// Tracer traces the write-ups of one bundle. It is safe for concurrent use.
type Tracer struct {
	index      *index.Index
	containers *containers
	datasets   *aggregate.Datasets
	spare      sync.Pool
}

// New prepares to trace figures to some data.
func New(x *index.Index) *Tracer {
	return &Tracer{x, newContainers(x), aggregate.NewDatasets(x), sync.Pool{New: func() any { return new(buffers) }}}
}

// Trace returns the outcome of each figure that is not exempt. path is the write-up's path in the bundle.
func (shared *Tracer) Trace(ctx context.Context, path string, text stated.Text) map[*stated.Figure]Outcome {
	t := &tracer{Tracer: shared, ctx: ctx, locator: newLocator(shared.index, path, text), names: newNamer(shared.containers),
		keys: map[*terms.Name][]*index.Key{}, filesByLabel: map[*terms.Name][]index.Scope{},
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
			f.origin = t.locator.originOf(f.Row)
		}
	}
	// Each step runs on all blocks before the next begins, so that later steps know which files the whole write-up uses.
	for _, step := range []func(*block){t.findAgreeing, t.guessSources, t.traceValues, t.identify, t.checkStaleTable, t.findSwaps, t.traceSpreads, t.traceAggregates, t.acquitSpreads} {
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
		if b.isTable() && len(b.rows) < maxMembers {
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
