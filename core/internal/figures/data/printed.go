package data

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/table"
)

const (
	// maxPrinted is the most bytes that are read of a program's output. A benchmark prints far less.
	maxPrinted = 4 << 20
	// longestLine leaves out progress bars and dumps of settings.
	longestLine = 1000
	// longestName is the most words that name a value. More plain words than that make a sentence.
	longestName = 7
)

// mayBePrinted reports whether a file may be results that a program printed. Its extension must fit, and most of its
// first lines must be neither prose nor log lines with a timestamp.
func mayBePrinted(head *syntax.Source) bool {
	if !slices.Contains([]string{".txt", ".log", ".out", ""}, head.Extension()) {
		return false
	}
	lines, others := 0, 0
	for line := range strings.Lines(head.Text) {
		if strings.TrimSpace(line) != "" {
			lines++
		}
		if hasTimestamp(line) || isProse(line) {
			others++
		}
	}
	return 2*others < lines
}

// isChecksumList reports whether every line is a digest and one name, as sha256sum prints them. Such a list states no results.
func isChecksumList(text string) bool {
	const shortestDigest = 32
	for line := range strings.Lines(text) {
		digest, name, _ := strings.Cut(line, "  ")
		if len(digest) < shortestDigest || strings.Trim(digest, digits+"abcdef") != "" || strings.ContainsAny(name, " \t:=") {
			return false
		}
	}
	return true
}

// hasTimestamp looks for a time of day where a log has it, near the start of the line.
func hasTimestamp(line string) bool {
	const shape, within = "00:00:00", 60
	line = line[:min(len(line), within)]
	for i := 0; i+len(shape) <= len(line); i++ {
		if line[i+2] == ':' && line[i+5] == ':' && strings.Trim(line[i:i+len(shape)], digits+":") == "" {
			return true
		}
	}
	return false
}

// isProse is true of a line with more plain words in a row than a name has.
func isProse(line string) bool {
	run := 0
	for word := range strings.FieldsSeq(line) {
		if run++; !startsWithLetter(strings.TrimLeft(word, `"(`)) || strings.ContainsAny(word, ":=|") {
			run = 0
		}
		if run > longestName {
			return true
		}
	}
	return false
}

// A printout gathers the lines of a program's output into records.
type printout struct {
	*builder
	// keys are those of the record that is open. It is nil between records.
	keys map[string]bool
	// title is the latest heading or banner, and mark the character that the banner is drawn with.
	title field
	mark  byte
	// recordMark is the mark of the banner above the open record.
	recordMark byte
	// header is the latest line that could head a table.
	header string
	pipes  pipeTable
}

// readPrinted reads the named values and the tables that a benchmark prints.
func readPrinted(src *syntax.Source) *File {
	if !mayBePrinted(src.Head()) || isChecksumList(src.Text) {
		return nil
	}
	text := src.Text
	if len(text) > maxPrinted {
		text = text[:strings.LastIndexByte(text[:maxPrinted], '\n')+1]
	}
	p := printout{builder: newBuilder()}
	p.start(Array, "", place{1, 1})
	number, results, others := 0, 0, 0
	for content := range strings.Lines(text) {
		number++
		switch l := (line{strings.TrimRight(content, " \t\r\n"), number}); {
		case src.Cancelled():
			return nil
		case len(l.text) > longestLine:
		case hasTimestamp(l.text) || isProse(l.text):
			others++
		case p.read(l):
			results++
		}
	}
	if results == 0 || results < others {
		return nil
	}
	p.unwrapSingle()
	p.file.IsCut = p.file.IsCut || len(text) < len(src.Text)
	return p.finish()
}

// read reports whether the line holds a number.
func (p *printout) read(l line) bool {
	if !strings.Contains(l.text, "|") {
		p.pipes = pipeTable{}
	}
	switch mark := bannerMark(l.text); {
	case l.text == "":
		return false
	case table.IsRule(l.text) && strings.Contains(p.header, "|"):
		p.pipes = pipeTable{header: table.PipeCells(p.header)}
		return false
	case p.pipes.header != nil:
		return p.addRow(p.pipes.row(l))
	case mark != 0:
		p.mark = mark
		p.setTitle(l, strings.Trim(l.text, string(mark)+" \t"))
		return false
	}
	if row := goBenchmarkRow(l); row != nil {
		return p.addRow(row)
	}
	if row := alignedRow(l, p.header); row != nil {
		return p.addRow(row)
	}
	fields := namedValues(l, 0)
	if fields == nil {
		p.header = l.text
		p.setTitle(l, strings.Trim(l.text, "#[]: \t"))
	}
	return p.addFields(fields)
}

// bannerMark returns the character that a banner or a rule is drawn with, and 0 for any other line.
func bannerMark(text string) byte {
	text = strings.TrimSpace(text)
	if len(text) < len("---") || text[0] != text[1] || text[0] != text[2] || !strings.ContainsAny(text[:1], "=-*#~_") {
		return 0
	}
	return text[0]
}

func (p *printout) setTitle(l line, title string) {
	if title != "" {
		p.title = l.field("title", title, strings.Index(l.text, title))
	}
}

// addFields adds fields to the open record. It starts a new record at a repeated name, or under a banner like the one
// above the last record. A banner of another kind only separates the sections of one record.
func (p *printout) addFields(fields []field) (hasNumber bool) {
	if len(fields) == 0 {
		return false
	}
	isRepeated := slices.ContainsFunc(fields, func(f field) bool { return p.keys[f.key] })
	if isRepeated || p.mark != 0 && (p.recordMark == 0 || p.recordMark == p.mark) {
		p.endRecord()
	}
	if p.keys == nil {
		p.start(Object, "", place{fields[0].at.line, 1})
		p.keys, p.recordMark = map[string]bool{}, p.mark
		if p.title.text != "" {
			p.scalar(p.title.key, p.title.text, p.title.at)
		}
	}
	for _, f := range fields {
		p.keys[f.key] = true
		p.scalarWrittenAs(f.keyWithUnit(), f.text, f.written, f.at)
		hasNumber = hasNumber || f.isNumber
	}
	p.title, p.mark = field{}, 0
	return hasNumber
}

// addRow makes a record of a table's row.
func (p *printout) addRow(fields []field) (hasNumber bool) {
	p.endRecord()
	p.title = field{}
	defer p.endRecord()
	return p.addFields(fields)
}

func (p *printout) endRecord() {
	if p.keys != nil {
		p.end()
		p.keys = nil
	}
}
