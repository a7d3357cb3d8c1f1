package find

import (
	"strconv"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
)

// hashdeep names its columns in a header: the size, some algorithms, and last the file, whose name may hold commas.

func resemblesHashdeep(head *syntax.Source) bool {
	return strings.HasPrefix(head.Text, "%%%% HASHDEEP")
}

func readHashdeep(src *syntax.Source, doc *Finder) bool {
	var columns []string
	group := doc.newGroup()
	for i, line := range text.Lines(src.Text) {
		if doc.stopped() {
			break
		}
		if header, isHeader := strings.CutPrefix(line, "%%%% "); isHeader {
			columns = strings.Split(header, ",")
			continue
		}
		if isComment(line) {
			continue
		}
		cells, found := strings.SplitN(line, ",", max(len(columns), 1)), doc.ClaimCount()
		size, err := strconv.ParseUint(cells[0], 10, 63)
		for column := 1; err == nil && len(cells) == len(columns) && column < len(cells)-1; column++ {
			if algorithm := digest.Named(columns[column]); algorithm.Fits(cells[column]) {
				doc.Add(claim.Claim{Line: src.FirstLine + i, Algorithm: algorithm, Digest: cells[column],
					Name: cells[len(cells)-1], Size: int64(size), Tie: claim.Listed, Group: group})
			} else if algorithm.Computed() {
				err = strconv.ErrSyntax
			}
		}
		if err != nil || doc.ClaimCount() == found {
			doc.MarkUnread(src.FirstLine+i, "this line does not have the size, the name and the MD5, SHA-1 or SHA-256 that hashdeep writes")
		}
	}
	return true
}
