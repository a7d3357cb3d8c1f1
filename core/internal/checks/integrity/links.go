package integrity

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/syntax/words"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// A link leads from a line of a document to a local path.
type link struct {
	line int
	path string
}

// linkedFiles are the data files that a write-up links to.
type linkedFiles []link

func scanLinks(s *check.Scan) {
	if s.IsPiece || !writeup.MayBe(s.Name) || !strings.Contains(s.Text, "](") && !strings.Contains(s.Text, "]:") {
		return
	}
	doc := s.WriteUp()
	if doc == nil {
		return
	}
	var links linkedFiles
	line, counted := 1, 0
	for _, span := range linkedSpans(doc) {
		if target, err := url.Parse(span.Link); err == nil && target.Scheme == "" && target.Host == "" && isData(target.Path) && !isBadge(span, target.Path) {
			line, counted = line+strings.Count(doc.Source[counted:span.Offset], "\n"), span.Offset
			links = append(links, link{line, strings.Clone(target.Path)})
		}
	}
	if len(links) > 0 {
		*s.Facts = append(*s.Facts, &links)
	}
}

var badgeWords = words.SetOf(`badge badges shield shields`)

// isBadge reports whether a link leads to a picture that its path or its description calls a badge.
func isBadge(span writeup.Span, target string) bool {
	isImage := span.Style&writeup.Image != 0
	return (isImage || strings.HasSuffix(target, ".svg")) && badgeWords.HasAny(words.Of(target)) || isImage && badgeWords.HasAny(words.Of(span.Text))
}

// linkedSpans gives the spans that belong to a link, in the order of the source.
func linkedSpans(doc *writeup.Document) []writeup.Span {
	var spans []writeup.Span
	add := func(p writeup.Passage) {
		for _, span := range p {
			if span.Link != "" {
				spans = append(spans, span)
			}
		}
	}
	for _, block := range doc.Blocks {
		add(block.Text)
		for _, row := range block.Rows {
			for _, cell := range row {
				add(cell.Text)
			}
		}
	}
	slices.SortStableFunc(spans, func(a, b writeup.Span) int { return cmp.Compare(a.Offset, b.Offset) })
	return spans
}
