package find

import (
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

func readJSON(src *syntax.Source, doc *Finder) bool {
	found := doc.fresh()
	found.IsJSON = true
	walker, isFirst := newWalker(&found, src.Nesting), true
	for r := range src.Records() {
		if r.Err != nil && !src.IsNamedJSON() && (src.Extension() == ".log" || !isFirst && r.Text[0] != '{') {
			return false // a log that starts with JSON
		}
		// assay's own report lists every file as it found it, and vouches for none.
		if mayHoldDigest(r.Text) && r.Root.Get("schema").Text() != report.Schema {
			walker.walk(r.Root)
		}
		if isFirst = false; r.Err != nil {
			found.MarkUnread(r.Err.Line, unreadJSON(r.Err))
		}
		if len(found.Unread) == evidence.MostUnreadLines || found.stopped() {
			break
		}
	}
	*doc = found
	return true
}

func unreadJSON(err *tree.SyntaxError) string {
	if err.TooDeep {
		return err.Reason + " (--max-nesting), so checksums after this line were not looked for"
	}
	return err.Reason + ", so checksums may have been missed"
}

func resemblesYAML(head *syntax.Source) bool {
	return head.Extension() == ".yaml" || head.Extension() == ".yml"
}

func resemblesTOML(head *syntax.Source) bool { return head.Extension() == ".toml" }

func readYAML(src *syntax.Source, doc *Finder) bool {
	if !mayHoldDigest(src.Text) {
		return true
	}
	if !src.FitsYAML() {
		doc.MarkUnread(0, "it has too many values to be read as YAML, so it was not searched for checksums")
		return true
	}
	return walkRecord(src.YAML(), src, doc)
}

func readTOML(src *syntax.Source, doc *Finder) bool {
	return !mayHoldDigest(src.Text) || walkRecord(src.TOML(), src, doc)
}

// walkRecord leaves a text that gave no record to be read as prose.
func walkRecord(record *syntax.Record, src *syntax.Source, doc *Finder) bool {
	if record == nil {
		return false
	}
	if record.Err != nil {
		doc.MarkUnread(record.Err.Line, unreadJSON(record.Err))
	}
	newWalker(doc, src.Nesting).walk(record.Root)
	return true
}
