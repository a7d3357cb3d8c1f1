package find

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// A walker finds the claims in a tree. JSON, YAML, TOML and the rows of tables are all parsed into trees.
type walker struct {
	doc     *Finder
	nesting int
	groups  map[column]int
	// subtrees caches the digests of the subtrees that were hashed, to compare them with a claim.
	subtrees map[tree.Node][]string
	// fileObjects holds, for each list of a Croissant description, how many of its files have each name.
	fileObjects map[tree.Node]map[string]int
	// recomputable is how many more bytes of subtrees may be hashed. Without a limit, nested subtrees would be hashed
	// once for each level.
	recomputable int
	// nested counts the strings, one inside another, that the tree was found in.
	nested int
}

// A column is the digests under one key in the records of one list. They form one group of claims.
type column struct {
	list tree.Node
	key  string
}

func newWalker(doc *Finder, nesting int) *walker {
	return &walker{doc: doc, nesting: nesting, groups: map[column]int{}, subtrees: map[tree.Node][]string{},
		fileObjects: map[tree.Node]map[string]int{}}
}

func (w *walker) walk(root tree.Node) {
	const mostLevels = 4
	w.recomputable = mostLevels * len(root.Raw())
	if root.Kind() == tree.String {
		w.visitString(root, &scope{})
	}
	w.visit(&scope{node: root})
	clear(w.subtrees)
	clear(w.fileObjects)
	// The records of JSON Lines have no list around them, and stay together from line to line.
	maps.DeleteFunc(w.groups, func(c column, _ int) bool { return c.list.Exists() })
}

// walkRow reads a table's row as a record of JSON Lines is read, so that the table is never held whole.
func (w *walker) walkRow(row *tree.Builder) {
	const depth = 1
	root, _ := row.Finish(w.doc.ctx, depth) // a row has no deeper values
	w.walk(root)
}

func (w *walker) visit(s *scope) {
	for child := range s.node.Children() {
		if w.doc.stopped() {
			return
		}
		if digest.Contains(child.RawKey()) {
			w.visitKey(child)
		}
		switch child.Kind() {
		case tree.Object, tree.Array:
			w.visit(&scope{node: child, parent: s})
		case tree.String:
			if digest.Contains(child.Raw()) {
				w.visitString(child, s)
			} else if strings.HasSuffix(child.Raw(), `="`) {
				w.visitBase64(child, s)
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
	name := member.Text()
	for first := range member.Children() { // the paths that have this content
		name = first.Text()
		break
	}
	if hasExtension(name) && member.Kind() != tree.Object {
		c.Name, c.Tie = name, claim.Likely
	}
	w.doc.Add(c)
}

func (w *walker) visitString(node tree.Node, s *scope) {
	value, label, ok := cutDigest(node.Text())
	if !ok {
		w.visitText(node, s.withContext())
		return
	}
	if key := node.Key(); !s.withContext().isFileKey(key) {
		label = cmp.Or(label, digest.Named(key))
	}
	label = cmp.Or(label, s.withContext().algorithm)
	c := claim.Claim{Line: node.Line(), Algorithm: digest.Resolve(label, len(value)), Digest: value, Size: claim.NoSize}
	if w.nameInDataset(&c, node, s) {
		w.doc.Add(c)
		return
	}
	w.name(&c, node, s)
	if needsLabel(value) && label != c.Algorithm {
		// Without a label, a value of this length is a commit or an ID, unless it is clearly stated as a file's checksum.
		if c.Tie < claim.Stated || c.Algorithm == digest.SHA1 && !slices.Contains(words.Of(node.Key()), "checksum") {
			return
		}
		c.Tie = claim.Likely
	}
	w.doc.Add(c)
}

// mayHoldDigest is the quick test that spares most documents a walk.
func mayHoldDigest(s string) bool {
	return digest.Contains(s) || strings.Contains(s, "=") && slices.ContainsFunc([]string{"sha256", "SHA256", "sha384", "sha512", "SHA512", `"md5"`}, func(label string) bool {
		return strings.Contains(s, label)
	})
}

// visitBase64 reads a digest as S3 or Subresource Integrity write it. Much else is base64, so it takes a label and a file's name.
func (w *walker) visitBase64(node tree.Node, s *scope) {
	label, value, isLabelled := strings.Cut(strings.Replace(node.Text(), ":", "-", 1), "-")
	if !isLabelled {
		label, value = node.Key(), label
	}
	c := claim.Claim{Line: node.Line(), Algorithm: digest.Named(label), Size: claim.NoSize}
	var ok bool
	if c.Digest, ok = c.Algorithm.FromBase64(value); !ok {
		return
	}
	if w.nameInDataset(&c, node, s.withContext()) {
		w.doc.Add(c)
	} else if w.name(&c, node, s); hasExtension(c.Name) && c.Demotion == "" {
		w.doc.Add(c)
	}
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
	src, inner := &syntax.Source{Text: node.Text(), FirstLine: 1, Nesting: w.nesting}, w.doc.inner()
	newProse(src, inner, w.nested+1, w.nested < mostNested).scan()
	found, demotion := inner.Finish(), cmp.Or(demotionIn(words.Of(node.Key())), s.demotion)
	w.doc.groups, w.doc.Repeats = inner.groups, w.doc.Repeats+found.Repeats
	for _, c := range found.Claims {
		c.Line, c.Demotion = node.Line(), cmp.Or(c.Demotion, unlessPicture(demotion, c.Name))
		w.doc.Add(c)
	}
}
