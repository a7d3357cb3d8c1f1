package format

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claim"
	"github.com/assay-verify/assay/core/internal/digest"
	"github.com/assay-verify/assay/core/internal/policy"
	"github.com/assay-verify/assay/core/internal/pyjson"
	"github.com/assay-verify/assay/core/internal/tree"
)

// A walker finds the claims in a tree: JSON, and all that is read as JSON is.
type walker struct {
	doc    *Document
	limits policy.Limits
	groups map[column]int
	// nested counts the strings, one inside another, that the tree was found in.
	nested int
}

// A column is the digests under one key in the records of one list. They stand together.
type column struct {
	list tree.Node
	key  string
}

func newWalker(doc *Document, limits policy.Limits) *walker {
	return &walker{doc: doc, limits: limits, groups: map[column]int{}}
}

func (w *walker) walk(root tree.Node) {
	if root.Kind() == tree.String {
		w.visitString(root, &scope{})
	}
	w.visit(&scope{node: root})
	// The records of JSON Lines have no list around them, and stay together from line to line.
	maps.DeleteFunc(w.groups, func(c column, _ int) bool { return c.list.Exists() })
}

func (w *walker) visit(s *scope) {
	for child := range s.node.Children() {
		if digest.Contains(child.RawKey()) {
			w.visitKey(child)
		}
		switch child.Kind() {
		case tree.Object, tree.Array:
			w.visit(&scope{node: child, parent: s})
		case tree.String:
			if digest.Contains(child.Raw()) {
				w.visitString(child, s)
			}
		}
	}
}

// visitKey reads a digest that is a key, as in a store of files by their content.
func (w *walker) visitKey(member tree.Node) {
	value, label, ok := cutDigest(member.Key())
	if !ok || needsLabel(value) && label == "" {
		return
	}
	c := claim.Claim{Line: member.Line(), Algorithm: digest.Resolve(label, len(value)), Digest: value,
		Size: claim.NoSize, Group: w.group(member.Parent(), "")}
	if hasExtension(member.Text()) {
		c.Name, c.Tie = member.Text(), claim.Likely
	}
	w.doc.add(c)
}

func (w *walker) visitString(node tree.Node, s *scope) {
	value, label, ok := cutDigest(node.Text())
	if !ok {
		w.visitText(node, s.survey())
		return
	}
	if key := node.Key(); !isFileKey(key) {
		label = cmp.Or(label, digest.Named(key))
	}
	label = cmp.Or(label, s.survey().algorithm)
	c := claim.Claim{Line: node.Line(), Algorithm: digest.Resolve(label, len(value)), Digest: value, Size: claim.NoSize}
	w.name(&c, node, s)
	if needsLabel(value) && label != c.Algorithm {
		// Unlabelled, this is a commit or an ID, unless all speaks for a checksum of a file.
		if c.Tie < claim.Stated || c.Algorithm == digest.SHA1 && !slices.Contains(wordsOf(node.Key()), "checksum") {
			return
		}
		c.Tie = claim.Likely
	}
	w.doc.add(c)
}

// name works out which file, or what else, the digest in node is of.
func (w *walker) name(c *claim.Claim, node tree.Node, s *scope) {
	key := node.Key()
	words := wordsOf(key)
	stem := digestWords.removeFrom(words)
	if isFileKey(key) || s.fileKeys > 0 && len(stem) == len(words) && key != "" {
		c.Name, c.Base, c.Group, c.Demotion = key, s.innerBase, w.group(s.node, "*"), unlessPicture(s.demotion, key)
		if isFileKey(key) {
			c.Tie = claim.Stated
		}
		return
	}

	record := s
	for selfWords.hasAll(stem) && record.wrapsDigest() {
		record = record.parent.survey()
	}
	joined := strings.Join(stem, "")
	c.Base, c.Group, c.Size = record.base, w.group(listOf(record), key), record.size(joined)
	c.Recomputed, c.PublishedAs = recompute(record.fields[joined], c), publishedAs(node, stem, s)
	demotion := demotionIn(stem)
	switch name, paired := record.stemName(joined); {
	case paired && joined != "":
		// "old_path" with "old_sha256" is a true claim on that old file.
		if c.Name, c.Tie = name, claim.Stated; demotion != ofPrivateOriginal {
			demotion = ""
		}
	case selfWords.hasAll(stem) && (len(words) > 0 || len(record.digests) <= 1):
		c.Name, c.Tie = record.ownName()
		if c.Size == claim.NoSize && len(record.digests) == 1 {
			c.Size = record.size("")
		}
	case len(record.digests) == 1:
		c.Name, _ = record.ownName()
	}

	if record.text(joined, elsewhereKeys...) != "" || record.text("", elsewhereKeys...) != "" || isURL(c.Name) {
		demotion = cmp.Or(demotion, claim.Elsewhere)
	}
	if c.PublishedAs != "" {
		demotion = ofPrivateOriginal
	}
	c.Demotion = cmp.Or(unlessPicture(demotion, c.Name), unlessPicture(s.demotion, c.Name))
	if record.text("", commitKeys...) != "" {
		c.Tie = min(c.Tie, claim.Likely)
	}
}

// listOf gives what holds the record and its fellows. A record that is a mere field has none.
func listOf(record *scope) tree.Node {
	if key := record.node.Key(); key == "" || isFileKey(key) || record.parent.survey().fileKeys > 0 {
		return record.node.Parent()
	}
	return record.node
}

func (w *walker) group(list tree.Node, key string) int {
	c := column{list, key}
	if w.groups[c] == 0 {
		w.groups[c] = w.doc.newGroup()
	}
	return w.groups[c]
}

// visitText reads a string with more in it than a digest: JSON, a tool's output, or a sentence.
func (w *walker) visitText(node tree.Node, s *scope) {
	const mostNested = 8
	src, first := &Source{Text: node.Text(), FirstLine: 1, Limits: w.limits}, len(w.doc.Claims)
	newProse(src, w.doc, w.nested+1, w.nested < mostNested).scan()
	demotion := cmp.Or(demotionIn(wordsOf(node.Key())), s.demotion)
	for i := first; i < len(w.doc.Claims); i++ {
		c := &w.doc.Claims[i]
		c.Line, c.Demotion = node.Line(), cmp.Or(c.Demotion, unlessPicture(demotion, c.Name))
	}
}

// recompute gives the key of the subtree if the claim is its digest, in one of Python's encodings.
func recompute(subtree tree.Node, c *claim.Claim) string {
	if subtree.Kind() < tree.Array || c.Algorithm != digest.SHA256 {
		return ""
	}
	for _, style := range []pyjson.Style{{}, {Compact: true}, {Unicode: true}, {Compact: true, Unicode: true}} {
		if sum := sha256.Sum256(style.Append(nil, subtree)); strings.EqualFold(hex.EncodeToString(sum[:]), c.Digest) {
			return subtree.Key()
		}
	}
	return ""
}

// publishedAs reads a sanitization receipt: where node is the digest of a
// private original, it gives that of the public copy in the same record.
func publishedAs(node tree.Node, stem []string, record *scope) string {
	const mostDigests = 8 // a record has a few; a long list is no record
	if !privateWords.hasAny(stem) || len(record.digests) > mostDigests {
		return ""
	}
	subject := func(stem []string) []string {
		return selfWords.removeFrom(privateWords.removeFrom(stem))
	}
	for _, other := range record.digests {
		otherStem := digestWords.removeFrom(wordsOf(other.Key()))
		isPublic := publicWords.hasAny(otherStem) || len(otherStem) == 0
		declared := sanitizingWords.hasAny(stem) || sanitizingWords.hasAny(otherStem)
		if other != node && isPublic && declared && slices.Equal(subject(stem), subject(otherStem)) {
			public, _, _ := cutDigest(other.Text())
			return public
		}
	}
	return ""
}
