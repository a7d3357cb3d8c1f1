package bind

import "github.com/assay-verify/assay/core/internal/evidence"

// A ledger records, for each pair of a source and a file, whether the source names the file and whether it matches.
type ledger struct {
	// entries has one for each file of the bundle.
	entries []entry
	// further holds the statements of a file's other sources, keyed by source and file. Most files have only one source.
	further map[[2]*evidence.File]*statement
}

type entry struct {
	isCovered bool
	// owners holds one firm and matching claim of each source that has one.
	owners []*binding
	// first is the statement of firstSource.
	firstSource *evidence.File
	first       statement
}

// A statement is what one source says of one file.
type statement struct {
	// firm is a claim that firmly names the file, matching or not.
	firm *binding
	// pointsAt says that some claim's name resolves to the file, even if that claim is only hinted.
	pointsAt bool
	// vouches says that a claim matches the file.
	vouches bool
}

func newLedger(files []*evidence.File) *ledger {
	return &ledger{entries: make([]entry, len(files)), further: map[[2]*evidence.File]*statement{}}
}

func (l *ledger) isCovered(f *evidence.File) bool { return l.entries[f.Index()].isCovered }

func (l *ledger) owners(f *evidence.File) []*binding { return l.entries[f.Index()].owners }

func (l *ledger) addOwner(f *evidence.File, c *binding) {
	if e := &l.entries[f.Index()]; len(e.owners) == 0 || e.owners[len(e.owners)-1].Source != c.Source {
		e.owners = append(e.owners, c)
	}
}

// statementOn gives what a source says about a file.
func (l *ledger) statementOn(source, f *evidence.File) statement {
	if e := &l.entries[f.Index()]; e.firstSource == source {
		return e.first
	}
	if s := l.further[[2]*evidence.File{source, f}]; s != nil {
		return *s
	}
	return statement{}
}

// editStatement is like statementOn, but gives a pointer through which the statement can be changed.
func (l *ledger) editStatement(source, f *evidence.File) *statement {
	if e := &l.entries[f.Index()]; e.firstSource == nil || e.firstSource == source {
		e.firstSource = source
		return &e.first
	}
	pair := [2]*evidence.File{source, f}
	if l.further[pair] == nil {
		l.further[pair] = new(statement)
	}
	return l.further[pair]
}
