package find

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/pyjson"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// name fills in what the digest in node is of: a file's name, base and size, or a demotion if it is not of a file.
func (w *walker) name(c *claim.Claim, node tree.Node, s *scope) {
	key := node.Key()
	terms := words.Of(key)
	stem := digestWords.RemoveFrom(terms)
	if s.isFileKey(key) || s.isKeyedByName() && len(stem) == len(terms) && !selfWords.HasAll(stem) {
		c.Name, c.Base, c.Group, c.Demotion = key, s.innerBase, w.group(s.node, "*"), unlessPicture(s.demotion, key)
		if s.isFileKey(key) {
			c.Tie = claim.Stated
		}
		// "a.txt.sha256" is the digest of a.txt, unless a file has that very name.
		if file := sidecarOf(&syntax.Source{Name: key}); hasExtension(file) {
			c.Name, c.Verbatim = file, key
		}
		return
	}

	record := s
	if selfWords.HasAll(stem) {
		record = s.unwrapped()
	}
	joined := strings.Join(stem, "")
	c.Base, c.Group = record.base, w.group(listOf(record), key)
	c.Size, c.SizeUnsure = record.size(joined)
	c.Recomputed, c.PublishedAs = w.recompute(record.fields[joined], c), publishedAs(node, stem, s)
	demotion := demotionIn(stem)
	if name, paired := record.stemName(joined); paired && !selfWords.HasAll(stem) {
		c.Name, c.Tie = name, claim.Stated
		// "old_path" with "old_sha256" is a true claim on that old file.
		if demotion != claim.PrivateOriginal {
			demotion = ""
		}
		// A URL without the stem may be an endpoint's, and says little of this file.
		if record.has(elsewhereKeys...) {
			c.Tie = claim.Likely
		}
	} else {
		nameAfterRecord(c, record, terms, stem)
		joined = ""
	}

	switch {
	case c.PublishedAs != "":
		demotion = claim.PrivateOriginal
	case record.text(joined, elsewhereKeys...) != "" || isURL(c.Name):
		demotion = cmp.Or(demotion, claim.Elsewhere)
	case joined == "" && record.has(partKeys...):
		demotion = cmp.Or(demotion, ofPart)
	}
	c.Demotion = cmp.Or(unlessPicture(demotion, c.Name), unlessPicture(s.demotion, c.Name))
	if record.text("", commitKeys...) != "" {
		c.Tie = min(c.Tie, claim.Likely)
	}
}

// nameAfterRecord gives a claim the name of the file that its record is about. The digest's key decides how certain that is.
func nameAfterRecord(c *claim.Claim, record *scope, terms, stem []string) {
	isOnly := record.hasOneSubject()
	name, tie := record.ownName()
	if paired, ok := record.stemName(strings.Join(stem, "")); ok && len(stem) > 0 {
		name, tie = paired, claim.Stated
	}
	switch {
	case !isOnly && (len(terms) == 0 || digest.Named(strings.Join(terms, "")) == "" && record.has("sha256")):
		// The digest gets no name: it is one of an array, or a "hash" beside the file's own "sha256".
	case selfWords.HasAll(stem):
		c.Name, c.Tie = name, tie
		if c.Size == claim.NoSize && isOnly {
			c.Size, c.SizeUnsure = record.size("")
		}
	case isOnly && contentWords.HasAll(selfWords.RemoveFrom(stem)):
		c.Name, c.Tie = name, min(tie, claim.Likely)
	case isOnly:
		c.Name = name
	}
}

// listOf gives the list or map that holds the record and others like it. For a record that is just a field, it gives
// the record itself.
func listOf(record *scope) tree.Node {
	if key := shortKey(record.node); key == "" || isFileKey(key) || record.parent.withContext().fileKeys > 0 {
		return record.node.Parent()
	}
	return record.node
}

// recompute gives the key of the subtree if the claim is its digest, in one of Python's encodings.
func (w *walker) recompute(subtree tree.Node, c *claim.Claim) string {
	if subtree.Kind() < tree.Array || c.Algorithm != digest.SHA256 {
		return ""
	}
	if w.subtrees[subtree] == nil && len(subtree.Raw()) <= w.recomputable {
		w.recomputable -= len(subtree.Raw())
		for _, style := range []pyjson.Style{{}, {Compact: true}, {Unicode: true}, {Compact: true, Unicode: true}} {
			w.subtrees[subtree] = append(w.subtrees[subtree], digest.Sum(style.Append(nil, subtree)))
		}
	}
	if slices.Contains(w.subtrees[subtree], strings.ToLower(c.Digest)) {
		return shortKey(subtree)
	}
	return ""
}

// publishedAs reads a sanitization receipt: where node is the digest of a
// private original, it gives that of the public copy in the same record.
func publishedAs(node tree.Node, stem []string, record *scope) string {
	const mostDigests = 8 // a record has a few; a long list is no record
	if !privateWords.HasAny(stem) || len(record.digests) > mostDigests {
		return ""
	}
	subject := func(stem []string) []string {
		return selfWords.RemoveFrom(privateWords.RemoveFrom(stem))
	}
	for _, other := range record.digests {
		otherStem := digestWords.RemoveFrom(words.Of(shortKey(other)))
		isPublic := publicWords.HasAny(otherStem) || len(otherStem) == 0
		declared := sanitizingWords.HasAny(stem) || sanitizingWords.HasAny(otherStem)
		if other != node && isPublic && declared && slices.Equal(subject(stem), subject(otherStem)) {
			public, _, _ := cutDigest(other.Text())
			return public
		}
	}
	return ""
}
