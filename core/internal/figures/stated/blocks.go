package stated

import (
	"strings"

	"github.com/assay-verify/assay/core/internal/figures/terms"
	"github.com/assay-verify/assay/core/internal/syntax/writeup"
)

// In finds the figures of a write-up.
func In(doc *writeup.Document) Text {
	found := Text{HasDecimalCommas: hasDecimalCommas(doc)}
	section, directive := "", Block{}
	var list *Block
	// The paragraphs of a section share its terms, so that those are compared with the data once.
	sectionTerms := new(terms.Name)
	for i, source := range doc.Blocks {
		found.Paths = append(found.Paths, pathsIn(source.Text)...)
		block := &Block{Section: section, Around: sectionTerms, Declared: directive.Declared, IsExempt: directive.IsExempt, hasDecimalCommas: found.HasDecimalCommas}
		switch source.Kind {
		case writeup.Comment:
			if comment := strings.TrimSpace(source.Text.String()); !directive.readDirective(comment) {
				found.UnknownDirectives = append(found.UnknownDirectives, comment)
			}
			continue
		case writeup.Heading:
			section = strings.TrimSpace(source.Text.String())
			sectionTerms = new(terms.Of(section))
		case writeup.Code:
		case writeup.Table:
			found.Paths = append(found.Paths, block.readTable(source, paragraphAt(doc, i, -1), paragraphAt(doc, i, +1))...)
		default:
			// The items of a list speak of one thing, as the sentences of a paragraph do.
			if source.Kind == writeup.Item && list != nil && directive.Declared == nil && !directive.IsExempt {
				block = list
			}
			block.readProse(source.Text)
		}
		if len(block.Rows) > 0 && (len(found.Blocks) == 0 || found.Blocks[len(found.Blocks)-1] != block) {
			found.Blocks = append(found.Blocks, block)
		}
		if directive, list = (Block{}), nil; source.Kind == writeup.Item {
			list = block
		}
	}
	return found
}

// readDirective applies a comment such as "assay: data results/a.json" or "assay: ignore". It returns false for any
// other comment that starts with "assay:".
func (b *Block) readDirective(comment string) bool {
	directive, isOurs := strings.CutPrefix(comment, "assay:")
	switch fields := strings.Fields(directive); {
	case !isOurs:
	case len(fields) > 0 && fields[0] == "ignore":
		b.IsExempt = true
	case len(fields) > 1 && fields[0] == "data":
		b.Declared = append(b.Declared, fields[1:]...)
	default:
		return false
	}
	return true
}

// paragraphAt returns the paragraph directly before or after a block, or nil.
func paragraphAt(doc *writeup.Document, i, step int) writeup.Passage {
	for i += step; 0 <= i && i < len(doc.Blocks); i += step {
		if kind := doc.Blocks[i].Kind; kind == writeup.Paragraph || kind == writeup.Item || kind == writeup.Quote {
			return doc.Blocks[i].Text
		} else if kind != writeup.Comment {
			break
		}
	}
	return nil
}
