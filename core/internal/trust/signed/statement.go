package signed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/report"
)

// A statement is an in-toto statement. Its root is missing where the payload is something else.
type statement struct {
	root tree.Node
	// line is that of the payload which encodes it, or 0 where it stands in the file as it is.
	line int
}

func isStatement(record tree.Node) bool {
	return strings.HasPrefix(record.Get("_type").Text(), intoto.StatementType)
}

func (s statement) predicateType() string  { return s.root.Get("predicateType").Text() }
func (s statement) isReceipt() bool        { return strings.HasPrefix(s.predicateType(), intoto.ReceiptTypes) }
func (s statement) lineOf(n tree.Node) int { return cmp.Or(s.line, n.Line()) }

func (r *reader) readUnsigned(record tree.Node) {
	r.unsigned = append(r.unsigned, record.Line())
	r.claim(statement{root: record}, false)
}

func (r *reader) statementIn(envelope intoto.Envelope, line int) statement {
	if !strings.HasPrefix(envelope.Type, "application/vnd.in-toto") {
		return statement{}
	}
	root, rest, err := tree.Parse(string(envelope.Payload), 1, r.src.Nesting)
	switch {
	case err != nil && err.TooDeep:
		r.file.MarkUnread(line, "the signed statement nests deeper than the limit (--max-nesting)")
	case err != nil || strings.TrimSpace(rest) != "":
		r.fault(line, "the payload is declared to be an in-toto statement, and is not JSON")
	case !root.Get("subject").Exists():
		r.file.MarkUnread(line, "the payload is of an in-toto format that assay does not read")
	default:
		r.file.NoteRepeatedKey(root, line)
		return statement{root, line}
	}
	return statement{}
}

// claim adds a claim for each file that a statement is about.
func (r *reader) claim(s statement, isTrusted bool) {
	if !s.root.Exists() || s.isReceipt() {
		return
	}
	evidence.Update(&r.file.Facts, func(*Faults) {}) // so that the check can say that it held
	r.groups++
	earlier := len(r.file.Claims)
	if s.predicateType() == modelType {
		r.claimModel(s)
	} else {
		for subject := range s.root.Get("subject").Children() {
			r.claimSubject(s, subject)
		}
	}
	for i := earlier; i < len(r.file.Claims); i++ {
		r.file.Claims[i].Attested = isTrusted
	}
	if isTrusted {
		r.noteSigned(s.root.Raw())
	}
}

func (r *reader) claimSubject(s statement, subject tree.Node) {
	name := tarballOf(cmp.Or(subject.Get("name").Text(), subject.Get("uri").Text()))
	if name == "_" { // in-toto's word for none
		name = ""
	}
	if subject.Get("digest").Kind() != tree.Object {
		r.fault(s.lineOf(subject), fmt.Sprintf("the subject %q has no digest", phrase.Clip(name, 80)))
	}
	for entry := range subject.Get("digest").Children() {
		if c, ok := r.claimOf(s.lineOf(entry), name, entry.Key(), entry.Text()); ok {
			c.Seals = s.predicateType() == intoto.SealType
			c.Subject = !c.Seals // a seal is of a folder, names and all
			r.file.Add(c)
		}
	}
}

// withoutRepeatedSubjects drops the subjects that only repeat those of a trusted signer, who may use another name
// for the file.
func withoutRepeatedSubjects(claims []claim.Claim) []claim.Claim {
	attested := map[[2]string]bool{}
	for _, c := range claims {
		if c.Subject && c.Attested {
			attested[[2]string{c.Name, c.Digest}] = true
		}
	}
	return slices.DeleteFunc(claims, func(c claim.Claim) bool { return c.Subject && !c.Attested && attested[[2]string{c.Name, c.Digest}] })
}

// claimOf reports false for what is no digest of bytes, such as a commit or an ID.
func (r *reader) claimOf(line int, name, label, value string) (claim.Claim, bool) {
	c := claim.Claim{Line: line, Algorithm: digest.Named(label), Digest: value, Name: name, Size: claim.NoSize, Tie: claim.Stated, Group: r.groups}
	if c.Algorithm.Computed() && !c.Algorithm.Fits(value) {
		r.fault(line, fmt.Sprintf("the %s of %q is not %d hex digits", c.Algorithm, phrase.Clip(name, 80), c.Algorithm.HexLength()))
		return c, false
	}
	return c, c.Algorithm != "" && digest.Is(value)
}

// Faults are the ways in which a file's statements contradict themselves.
type Faults []report.Finding

func (r *reader) fault(line int, message string) {
	evidence.Update(&r.file.Facts, func(found *Faults) { *found = append(*found, report.Finding{Line: line, Message: message}) })
}
