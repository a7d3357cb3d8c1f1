package bind

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/claims/explain"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// A finisher gives the claims that are still open their status.
type finisher struct {
	*Binder
	answers map[*evidence.File]explain.Answers
	// reproduced holds, by digest, the first file that was converted to it.
	reproduced map[string]*evidence.File
	// receipts holds, by the digest of a private original, the records that name its public copy.
	receipts map[string][]*binding
	// anchoredOnly says that every file must be covered by a trusted signature or an expected digest.
	anchoredOnly bool
}

// Finish takes the answers to the questions, and gives every claim its status.
func (b *Binder) Finish(answers map[*evidence.File]explain.Answers, signedOnly bool) []*evidence.Claim {
	f := finisher{b, answers, map[string]*evidence.File{}, map[string][]*binding{}, signedOnly || b.trust.PinsList}
	for _, file := range b.files {
		if pointer := explain.Pointer(file); pointer != nil {
			answers[file] = pointer
		}
		for digest := range answers[file] {
			f.reproduced[digest] = cmp.Or(f.reproduced[digest], file)
		}
	}
	for _, c := range b.claims {
		if c.PublishedAs != "" && c.PublishedAs != c.Digest && len(f.receipts[c.Digest]) < mostTwins {
			f.receipts[c.Digest] = append(f.receipts[c.Digest], c)
		}
	}

	bound := make([]*evidence.Claim, len(b.claims))
	for i, c := range b.claims {
		if c.Status == report.Match && c.Target != nil && c.Firm && c.namesItsFile() && c.sizeDiffers(c.Target) {
			c.Status, c.Message = report.Changed, fmt.Sprintf("%s has the stated checksum, but its size is %s, and not the stated %s",
				c.Source.RelPath(c.Target), phrase.Count(c.Target.Size, "byte", "bytes"), phrase.Number(c.Size))
		}
		// Under an anchor, a file that was found only by guessing is not where its author had it.
		if c.Status == report.Match && c.isAnchored() && c.Target != c.ruling.Target {
			c.renamed(c.Target)
			c.Message = "your key or checksum vouches only for the exact name \"" + c.Exact + "\", but that content is in " + c.Source.RelPath(c.Target)
		}
		if c.Status == "" && !f.explain(c) && !f.redact(c) {
			f.conclude(c)
		}
		c.Rule, bound[i] = cmp.Or(c.Rule, ruleNotFound), c.Claim
	}
	return bound
}

func (f finisher) explain(c *binding) bool {
	candidates := f.mayExplain(c)
	if other := f.reproduced[c.Digest]; other != nil && c.named == nil && c.Demotion == "" && c.Tie < claim.Stated &&
		other != c.Source && !f.statementOn(c.Source, other).vouches {
		candidates = append(candidates, other)
	}
	for _, file := range candidates {
		if answer, ok := f.answers[file][c.Digest]; ok {
			c.Status, c.Cause, c.Target = report.Explained, answer.Cause, file
			if file != c.named {
				c.Rule = ruleConverted
			}
			c.Message = c.Source.RelPath(file) + " " + answer.Detail
			return true
		}
	}
	return false
}

// redact follows receipts from the claim's digest to the present one of its file.
func (f finisher) redact(c *binding) bool {
	for _, receipt := range f.receiptsFor(c) {
		if file := f.published(c, receipt); file != nil {
			c.Status, c.Target, c.Receipt = report.Redacted, file, receipt.Source
			if file != c.named {
				c.Rule = ruleRedaction
			}
			c.Message = fmt.Sprintf("%s is a sanitized copy of the private original that was hashed, according to %s",
				c.Source.RelPath(file), phrase.Place(c.Source.RelPath(receipt.Source), receipt.Line))
			return true
		}
	}
	return false
}

// receiptsFor gives the valid sanitization records that start from the claim's digest. A file may have been
// sanitized several times, and the record of the latest copy comes last.
func (f finisher) receiptsFor(c *binding) (all []*binding) {
	if c.Demotion != "" {
		return nil
	}
	const mostHops = 4
	receipts := f.receipts[c.Digest]
	for range mostHops {
		var next []*binding
		for _, receipt := range receipts {
			// Otherwise whoever edits an anchored file could add a record that excuses it.
			if f.trust.Whole[receipt.Source] || !f.anchoredOnly && !f.trust.Vouches(c.Source) {
				all, next = append(all, receipt), append(next, f.receipts[receipt.PublishedAs]...)
			}
		}
		receipts = next[:min(len(next), mostTwins)]
	}
	return all
}

// published gives the claim's file if it is the public copy that the receipt declares.
func (f finisher) published(c, receipt *binding) *evidence.File {
	public := c.withDigest(receipt.PublishedAs)
	if c.named == nil || !c.namesItsFile() {
		if twins := f.twins(public); len(twins) > 0 && (!c.Firm || !c.namesItsFile()) {
			return twins[0]
		}
		return nil
	}
	// A checkout may have converted the public copy, but what was appended is not what the receipt declares.
	answer, converted := f.answers[c.named][public.Digest]
	if public.Holds(c.named) || converted && answer.Cause != report.Appended {
		return c.named
	}
	return nil
}

// conclude settles a claim that nothing confirms or explains.
func (f finisher) conclude(c *binding) {
	isGone := c.named == nil && (c.Demotion == claim.Earlier && c.Tie >= claim.Stated || c.ruling.Force == evidence.Needed)
	switch {
	case (c.Demotion != "" || c.Tie == claim.Hinted) && !isGone || f.isSecondDigest(c):
		if c.markOpaque(c.Demotion); c.Demotion != "" {
			c.Rule = ruleContext
		}
		if c.Firm {
			c.Disputes = c.named
		}
	case c.Optional && c.named == nil:
		c.markOpaque("a file that need not be here")
	case c.MayBeOutside && c.named == nil && c.group != nil && (strings.HasPrefix(c.Wanted, "../") || !c.group.proven && !c.isAnchored()):
		c.markOpaque(claim.Elsewhere)
	case c.path == "":
		c.Status, c.Message = report.Absent, "no file here has the checksum "+phrase.Short(c.Digest)
	case c.named == nil && !c.isAnchored() && c.Tie < claim.Listed && path.Ext(c.path) == "" && f.isFolder(c.path):
		c.markOpaque("a folder")
	case c.named == nil:
		c.Status, c.Wanted, c.Message = report.Absent, cmp.Or(c.Wanted, c.path), c.Name+" is not here"
	case c.Firm && c.Tie >= claim.Stated:
		c.Status, c.Target, c.Message = report.Changed, c.named, f.describeChange(c)
	default:
		c.Status, c.Cause, c.Wanted, c.Disputes = report.Absent, report.NamesakeDiffers, c.named.Path, c.named
		c.Message = c.Source.RelPath(c.named) + " does not match the checksum of " + c.Name + ": it has changed, or is a different file with the same name"
		if c.Firm {
			c.Message = c.Name + " does not match this checksum: it has changed, or the checksum is for another version"
		}
	}
}

func (c *binding) sizeDiffers(f *evidence.File) bool {
	return c.Size != claim.NoSize && c.Size != f.Size && (!c.SizeUnsure || c.group.sizedInBytes)
}

func (f finisher) describeChange(c *binding) string {
	message := c.Source.RelPath(c.named) + " has changed since it was hashed"
	if receipts := f.receiptsFor(c); len(receipts) > 0 {
		// The claim's size and digest are the private original's, which the published file never had.
		last := receipts[len(receipts)-1]
		message = fmt.Sprintf("%s has changed since it was sanitized: %s gives the public copy the checksum %s",
			c.Source.RelPath(c.named), phrase.Place(c.Source.RelPath(last.Source), last.Line), phrase.Short(last.PublishedAs))
		if now := c.named.Digest(c.Algorithm); now != "" {
			message += ", and it now has " + phrase.Short(now)
		}
	} else if c.sizeDiffers(c.named) {
		message += fmt.Sprintf(" (%s then, %s now)", phrase.Count(c.Size, "byte", "bytes"), phrase.Number(c.named.Size))
	} else if now := c.named.Digest(c.Algorithm); now != "" {
		message += fmt.Sprintf(" (checksum %s then, %s now)", phrase.Short(c.Digest), phrase.Short(now))
	}
	if f.trust.Vouches(c.named) && !f.trust.Vouches(c.Source) {
		return message + "; your key or checksum confirms the file as it is now, but not this line"
	}
	if twins := f.twins(c); len(twins) > 0 && twins[0].Size > 0 {
		message += "; the content that was hashed is in " + c.Source.RelPath(twins[0])
	}
	return message
}
