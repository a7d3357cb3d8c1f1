package find

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/syntax/words"
)

// A scope is an object or an array, with what its fields and its parents say about the digests inside it. Most
// scopes hold no digest, so that context is worked out only on first use, by withContext.
type scope struct {
	node   tree.Node
	parent *scope

	hasContext bool
	fields     map[string]tree.Node // keyed by the words of each key, joined: "filepath" for "file_path"
	files      []tree.Node          // the strings that look like a file's name
	digests    []tree.Node          // the strings that are a digest
	labels     []string             // the first two other strings of an array that are not numbers
	fileKeys   int                  // how many keys are a file's name
	dotted     map[string]bool      // the "log" of a key such as "log.path"
	demotion   string
	algorithm  digest.Algorithm
	// base is the folder that the scope's own file name is relative to. innerBase is that folder for the scopes inside it.
	base, innerBase string

	// These are worked out once, since they are asked for each digest.
	record     *scope
	name       *ownName
	oneSubject *bool
}

type ownName struct {
	text string
	tie  claim.Tie
}

// withContext fills in the scope's context if that is not yet done, and returns the scope.
func (s *scope) withContext() *scope {
	if s.hasContext {
		return s
	}
	s.hasContext = true
	if s.parent != nil {
		outer := s.parent.withContext()
		s.demotion, s.algorithm, s.base = outer.demotion, outer.algorithm, outer.innerBase
	}
	if key := s.node.Key(); !isFileKey(key) {
		if demotion := demotionIn(words.Of(key)); s.demotion == "" || s.demotion == ofImage {
			s.demotion = cmp.Or(demotion, s.demotion)
		}
		s.algorithm = cmp.Or(digest.Named(key), s.algorithm)
	}
	s.fields = map[string]tree.Node{}
	for member := range s.node.Children() {
		if key := member.RawKey(); strings.IndexByte(key, '.') > 0 && hasExtension(member.Text()) {
			s.noteDotted(member.Key())
		}
	}
	for member := range s.node.Children() {
		s.noteMember(member)
	}
	s.algorithm = cmp.Or(digest.Named(s.text("", "algorithm", "alg", "algo", "hashalgorithm", "hashalgo",
		"digestalgorithm", "checksumalgorithm", "hashtype", "checksumtype", "hashfunction", "type")), s.algorithm)

	s.innerBase = s.base
	if own := strings.ReplaceAll(s.fields["path"].Text(), `\`, "/"); hasExtension(own) && strings.Contains(own, "/") {
		s.innerBase = path.Dir(own)
	} else if own != "" && !hasExtension(own) {
		s.innerBase = own
	}
	return s
}

func (s *scope) noteDotted(key string) {
	if last := path.Ext(key); slices.Contains(nameKeys, strings.Join(words.Of(last), "")) {
		if s.dotted == nil {
			s.dotted = map[string]bool{}
		}
		s.dotted[strings.TrimSuffix(key, last)] = true
	}
}

// isFileKey reports whether a key is a file's name. Beside "run.log.path", the key "run.log.sha256" is a field instead.
func (s *scope) isFileKey(key string) bool {
	return isFileKey(key) && !s.dotted[strings.TrimSuffix(key, path.Ext(key))]
}

func (s *scope) noteMember(member tree.Node) {
	key, value := member.Key(), member.Text()
	if _, _, ok := cutDigest(value); ok {
		s.digests = append(s.digests, member)
	} else if hasExtension(value) && !strings.Contains(value, ". ") {
		s.files = append(s.files, member)
	} else if key == "" && len(s.labels) < 2 && strings.ContainsFunc(value, unicode.IsLetter) {
		s.labels = append(s.labels, value)
	}
	if s.isFileKey(key) {
		s.fileKeys++
		return
	}
	terms := words.Of(key)
	if len(terms) > 0 {
		s.fields[strings.Join(terms, "")] = member
	}
	if value == "" || !placeWords.HasAny(terms) {
		return
	}
	if place := placeQualifiers.RemoveFrom(terms); len(place) > 0 && placeWords.HasAll(place) && !hasExtension(value) {
		s.base = value
	}
}

// text gives the first string under one of the keys. The stem is put before each key: "log" and "path" find "log_path".
func (s *scope) text(stem string, keys ...string) string {
	for _, key := range keys {
		if value := shortText(s.fields[stem+key]); value != "" {
			return value
		}
	}
	return ""
}

// size is the stated size of the file that the keys with this stem are about.
func (s *scope) size(stem string) (n int64, unsure bool) {
	for _, key := range sizeKeys {
		field := s.fields[stem+key]
		if !field.Exists() || len(field.Raw()) > longestLabel {
			continue
		}
		if n, err := strconv.ParseInt(cmp.Or(field.Text(), field.Raw()), 10, 64); err == nil && n >= 0 {
			return n, key == "size" || key == "length"
		}
	}
	return claim.NoSize, false
}

// ownName gives the name of the file that the scope is a record of, and how certain that is.
func (s *scope) ownName() (string, claim.Tie) {
	if s.name == nil {
		s.name = new(ownName)
		s.name.text, s.name.tie = s.findOwnName()
	}
	return s.name.text, s.name.tie
}

func (s *scope) findOwnName() (string, claim.Tie) {
	for _, key := range nameKeys {
		if name := s.text("", key); hasExtension(name) {
			return name, claim.Stated
		}
	}
	if name := shortText(s.fields["file"].Get("path")); name != "" {
		return name, claim.Stated
	}
	for _, inner := range []tree.Node{s.fields["file"].Get("name"), s.fields["location"].Get("uri"), s.fields["location"].Get("path")} {
		if hasExtension(inner.Text()) {
			return inner.Text(), claim.Likely
		}
	}
	if key := shortKey(s.node); isFileKey(key) {
		return key, claim.Stated
	}
	// Makefile is a path, but most things that have a name are no files.
	if name := s.text("", pathKeys...); name != "" {
		return name, claim.Stated
	}
	if len(s.files) == 1 && s.hasOneSubject() && s.text("", "name", "id") == "" {
		return s.files[0].Text(), claim.Likely
	}
	// This name is only a hint. Binding strengthens it if another record of the same list matches its file.
	if len(s.files) == 1 && s.hasOneSubject() {
		return s.files[0].Text(), claim.Hinted
	}
	if s.node.Kind() == tree.Array && len(s.labels) == 1 && s.hasOneSubject() {
		return s.labels[0], claim.Hinted
	}
	return cmp.Or(s.text("", nameKeys...), shortKey(s.node)), claim.Hinted
}

// hasOneSubject reports whether the scope's digests can all be of one thing. That is so if their keys name only
// algorithms, and no two digests have the same length.
func (s *scope) hasOneSubject() bool {
	if len(s.digests) <= 1 {
		return true
	}
	if s.oneSubject == nil {
		s.oneSubject = new(!haveSeveralSubjects(s.digests))
	}
	return *s.oneSubject
}

func haveSeveralSubjects(digests []tree.Node) bool {
	seen := map[int]bool{}
	return slices.ContainsFunc(digests, func(d tree.Node) bool {
		hex, _, _ := cutDigest(d.Text())
		isSecond := seen[len(hex)]
		seen[len(hex)] = true
		return isSecond || !digestWords.HasAll(words.Of(d.Key()))
	})
}

// stemName is the file that another key with the same stem names, as "log" does for "log_sha256".
func (s *scope) stemName(stem string) (string, bool) {
	if name := s.text(stem, ""); hasExtension(name) {
		return name, true
	}
	for _, key := range nameKeys {
		if name := cmp.Or(s.text(stem, key), s.text(key, stem)); hasExtension(name) || name != "" && strings.HasSuffix(key, "path") {
			return name, true
		}
	}
	const mostFiles = 16 // a record has a few; a long list is no record
	for _, file := range s.files[:min(len(s.files), mostFiles)] {
		// source_txt names a .txt file.
		if extension := strings.ToLower(path.Ext(file.Text())); s.fields[stem+extension[1:]] == file {
			return file.Text(), true
		}
	}
	return "", false
}

// has reports whether the scope has a value under one of the keys.
func (s *scope) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return s.fields[key].Kind() > tree.Null })
}

// isKeyedByName reports whether the scope's keys could be files' names, such as Makefile.
func (s *scope) isKeyedByName() bool {
	return s.fileKeys > 0 || len(s.digests) == len(s.fields)
}

// unwrapped gives the record that the scope's digests belong to. That is the scope itself, unless it is only a wrapper.
func (s *scope) unwrapped() *scope {
	if s.record == nil {
		if s.record = s; s.wrapsDigest() {
			s.record = s.parent.withContext().unwrapped()
		}
	}
	return s.record
}

// wrapsDigest reports whether the scope only wraps a digest of the record around it, as in "digest": {"sha256": ...}.
func (s *scope) wrapsDigest() bool {
	if s.parent == nil || len(s.files) > 0 || s.fileKeys > 0 || s.text("", nameKeys...) != "" {
		return false
	}
	if s.node.Key() == "" { // one of "checksums": [{"algorithm": ..., "value": ...}]
		return s.parent.node.Kind() == tree.Array && shortKey(s.parent.node) != "" && s.parent.withContext().unwrapped() != s.parent
	}
	return digestWords.HasAll(wrapperWords.RemoveFrom(words.Of(s.node.Key()))) && (s.node.Kind() == tree.Object || s.hasOneSubject())
}

// longestQuoted admits any name that can be a file's, with each character escaped.
const longestQuoted = 2 * claim.LongestName

// shortText is a node's text, cut where it is too long to be a name. A field is read again for each digest beside it.
func shortText(n tree.Node) string {
	if raw := n.Raw(); n.Kind() == tree.String && len(raw) > longestQuoted {
		return raw[1:longestQuoted]
	}
	return n.Text()
}

// shortKey is like [shortText], for a node's key.
func shortKey(n tree.Node) string {
	if raw := n.RawKey(); len(raw) > longestQuoted {
		return raw[1:longestQuoted]
	}
	return n.Key()
}
