package find

import (
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/table"
)

// The RECORD of a Python wheel, or of an installed package, is CSV without a header: a path,
// "sha256=" and the digest in URL-safe base64 without padding, and a size. The paths start in
// the folder above the .dist-info that holds it. RECORD itself and compiled files have no digest.

var wheelRow = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^\n]+,(sha256=[\w-]{43}|sha384=[\w-]{64}|sha512=[\w-]{86}),\d*\r?(\n|$)`)
})

func resemblesWheelRecord(head *syntax.Source) bool {
	first, _, _ := strings.Cut(head.Text, "\n")
	return head.Name == "RECORD" || strings.Contains(first, ",sha") && wheelRow().MatchString(first)
}

func readWheelRecord(src *syntax.Source, doc *Finder) bool {
	found := doc.fresh()
	group, base := found.newGroup(), ""
	if src.Name == "RECORD" || strings.Contains(src.Text, ".dist-info/RECORD,") {
		base = ".."
	}
	for cells, err := range table.Delimited(src.Text, ',') {
		if err != nil {
			return false
		}
		if found.stopped() {
			break
		}
		row, line := table.Texts(cells), src.FirstLine+cells[0].Line-1
		if filled(row) == 0 || len(row) == 3 && row[1] == "" && !strings.Contains(row[0], "\n") {
			continue
		}
		c, ok := wheelClaim(row)
		if !ok {
			found.MarkUnread(line, "this line of a wheel's RECORD should have a path, a checksum that assay can compute, and a size")
			continue
		}
		c.Line, c.Group, c.Base = line, group, base
		found.Add(c)
	}
	if len(found.Claims) == 0 && !strings.Contains(src.Text, ",sha256=") {
		return false
	}
	*doc = found
	return true
}

func wheelClaim(row []string) (c claim.Claim, ok bool) {
	if len(row) != 3 || row[0] == "" {
		return c, false
	}
	label, value, _ := strings.Cut(row[1], "=")
	// An installer puts scripts outside the folder of packages.
	c = claim.Claim{Algorithm: digest.Named(label), Digest: value, Name: row[0], Size: claim.NoSize, Tie: claim.Listed,
		MayBeOutside: strings.HasPrefix(strings.ReplaceAll(row[0], `\`, "/"), "../")}
	// Some packagers write hex, or pad the base64.
	if raw, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(value, "=")); err == nil && !c.Algorithm.Fits(value) {
		c.Digest = hex.EncodeToString(raw)
	}
	if row[2] != "" {
		size, err := strconv.ParseInt(row[2], 10, 64)
		if c.Size = size; err != nil || size < 0 {
			return c, false
		}
	}
	return c, c.Algorithm.Fits(c.Digest)
}
