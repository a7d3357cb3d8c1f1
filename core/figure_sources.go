package core

import (
	"sync"

	"github.com/assay-verify/assay/core/internal/claims/find"
	"github.com/assay-verify/assay/core/internal/figures/data"
	"github.com/assay-verify/assay/core/internal/input"
	"github.com/assay-verify/assay/core/internal/render"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// figureSources notes, during the first read, which files may be write-ups or data, and keeps
// as many of them parsed as its budgets allow. What is kept depends on the order of the workers.
// What is used does not: collect chooses that afterwards, and reads again what was not kept.
type figureSources struct {
	limits Limits

	mu        sync.Mutex
	byContent map[int]*candidate
	// writeUps and data are what is left of the budgets for keeping.
	writeUps, data budget
	keptValues     int
}

// A candidate is a text that may be a write-up, data or both, to judge by its name and first bytes.
type candidate struct {
	name                    string
	mayBeWriteUp, mayBeData bool
	// isLongLog says that only a program's printed output could make it data, and that it is too long to hold for that.
	isLongLog bool
	// parsed is nil unless the text was kept.
	parsed *parsedText
}

// parsedText has nil for what the text is not.
type parsedText struct {
	writeUp *writeup.Document
	data    *data.File
}

func (p *parsedText) values() int {
	if p.data == nil {
		return 0
	}
	return len(p.data.Nodes)
}

func newFigureSources(limits Limits) *figureSources {
	return &figureSources{limits: limits, byContent: map[int]*candidate{}, writeUps: writeUpBudget.within(limits), data: dataBudget.within(limits)}
}

// plan is the whole examination of a file where only figures are traced.
func (s *figureSources) plan(head input.Head) input.Examination {
	keep := s.note(head)
	if keep == nil {
		return input.Examination{}
	}
	return input.Examination{
		NeedsWhole: func() bool { return true },
		Done:       func() error { return nil },
		Examine: func(src *syntax.Source) error {
			keep(src, lazyWriteUp(src))
			return src.Context().Err()
		},
	}
}

// note records a file that may be a write-up or data. Where it is worth parsing now, it gives the function that takes the whole text.
func (s *figureSources) note(head input.Head) func(*syntax.Source, func() *writeup.Document) {
	if !head.IsText {
		return nil
	}
	start := &syntax.Source{Name: head.Name, Text: text.Decode(head.Bytes), FirstLine: 1, Nesting: s.limits.Nesting}
	c := &candidate{name: head.Name, mayBeWriteUp: writeup.MayBe(head.Name), mayBeData: data.MayHold(start)}
	if !c.mayBeWriteUp && !c.mayBeData {
		return nil
	}
	c.isLongLog = head.Size > longestLog && !find.BearsClaims(start)
	// Most notes and logs turn out to be neither. A tiny one is always parsed, so that it then uses up no budget.
	isTiny := head.Size <= min(text.HeadSize, s.limits.DocumentBytes) && !start.IsNamedJSON()
	hasRoom := s.add(c, head)
	if !hasRoom && !isTiny {
		return nil
	}
	return func(src *syntax.Source, writeUp func() *writeup.Document) {
		parsed := c.parse(src, writeUp)
		s.mu.Lock()
		defer s.mu.Unlock()
		if isTiny {
			c.mayBeWriteUp, c.mayBeData = parsed.writeUp != nil, parsed.data != nil
		}
		if hasRoom && s.keptValues <= mostValues {
			c.parsed, s.keptValues = parsed, s.keptValues+parsed.values()
		}
	}
}

// add records a candidate, and reports whether there is room to keep it.
func (s *figureSources) add(c *candidate, head input.Head) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byContent[head.Content] = c
	return s.keptValues <= mostValues && (!c.mayBeWriteUp || s.writeUps.take(head.Size)) && (!c.mayBeData || !c.isLongLog && s.data.take(head.Size))
}

func (c *candidate) parse(src *syntax.Source, writeUp func() *writeup.Document) *parsedText {
	parsed := new(parsedText)
	// assay's own reports repeat the figures, and would seem to bear them out.
	if render.IsReport(src.Text) {
		return parsed
	}
	if c.mayBeWriteUp {
		parsed.writeUp = writeUp()
	}
	if c.mayBeData {
		parsed.data = data.Read(src)
	}
	return parsed
}

// lazyWriteUp parses a text at most once, for the tracer and the checks together.
func lazyWriteUp(src *syntax.Source) func() *writeup.Document {
	return sync.OnceValue(func() *writeup.Document { return writeup.Read(src) })
}
