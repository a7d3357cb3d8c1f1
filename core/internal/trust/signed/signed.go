// Package signed reads the documents that other tools sign evidence with: DSSE
// envelopes, Sigstore bundles and the in-toto statements in them, OpenSSF model
// signatures among those, and the wrappers in which GitHub, npm and PyPI hand them
// out. A file holds one, an array of them, or one on each line.
//
// Only signed content yields claims. A signature is `invalid` if it is malformed or does not verify under the key
// that it names, and `unsupported` if there is no key or root to check it with. Both are always reported.
package signed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/report"
)

// A reader reads the signed records of one file.
type reader struct {
	*Verifier
	file   *evidence.Document
	src    *syntax.Source
	groups int
	// unsigned holds the lines of the records that are read, and that no signature here is for.
	unsigned []int
}

// A kind is one kind of record.
type kind struct {
	name       string
	recognises func(record tree.Node) bool
	read       func(r *reader, record tree.Node)
}

const (
	kindDSSE     = "dsse"
	kindSigstore = "sigstore"
	kindModel    = "model-signing"
	// KindUnknown is the kind of a file that is named like a signature, but whose content assay does not recognise.
	KindUnknown = "unknown"
)

var kinds = []kind{
	{kindSigstore, isSigstoreBundle, func(r *reader, record tree.Node) { r.readBundle(record) }},
	{kindSigstore, isAttestationList, (*reader).readAttestationList},
	{kindSigstore, isVerification, (*reader).readVerification},
	{kindSigstore, isPyPIAttestation, func(r *reader, record tree.Node) { r.readPyPI(record) }},
	{kindSigstore, isPyPIProvenance, (*reader).readPyPIProvenance},
	{kindDSSE, isEnvelope, (*reader).readEnvelope},
	{"", isStatement, (*reader).readUnsigned},
}

func kindOf(record tree.Node) *kind {
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.recognises(record) }); i >= 0 {
		return &kinds[i]
	}
	return nil
}

const unsignedEntry = "this entry is not signed, although the file has signed records"

// Read gives what a JSON text says if it is of signed records, and otherwise nil.
func (v *Verifier) Read(src *syntax.Source) *evidence.Document {
	records := recordsOf(src)
	if !slices.ContainsFunc(records, func(r syntax.Record) bool { return kindOf(r.Root) != nil }) {
		return nil
	}
	file := &evidence.Document{IsJSON: true}
	r := &reader{Verifier: v, file: file, src: src}
	for _, record := range records {
		switch k := kindOf(record.Root); {
		case k == nil:
			file.MarkUnread(record.Line, unsignedEntry)
		case record.Err != nil && k.name == "":
			file.MarkUnread(record.Err.Line, record.Err.Reason+", so checksums may have been missed")
		case record.Err != nil:
			r.add(report.Signature{Kind: k.name, Line: record.Err.Line, Status: report.Invalid, Message: record.Err.Reason + ", so its signature is broken"})
		default:
			file.NoteRepeatedKey(record.Root, 0)
			k.read(r, record.Root)
		}
	}
	if len(file.Signatures) > 0 {
		for _, line := range r.unsigned {
			file.MarkUnread(line, unsignedEntry)
		}
	}
	file.Claims = withoutRepeatedSubjects(file.Claims)
	return file
}

// recordsOf gives nothing for most texts, and quickly.
func recordsOf(src *syntax.Source) []syntax.Record {
	if src.Root.Kind() == tree.Object {
		return []syntax.Record{{Root: src.Root, Line: src.Root.Line()}}
	}
	hasClue := func(clue string) bool { return strings.Contains(src.Text, clue) }
	if !slices.ContainsFunc([]string{`"payloadType"`, sigstoreType, pypiMaterial, intoto.StatementType}, hasClue) {
		return nil
	}
	if !src.Root.Exists() {
		return slices.Collect(src.Records())
	}
	var records []syntax.Record
	for element := range src.Root.Children() {
		records = append(records, syntax.Record{Root: element, Line: element.Line()})
	}
	return records
}

func (r *reader) readReceipt(record tree.Node) {
	r.file.IsReceipt, r.unsigned = true, append(r.unsigned, record.Line())
}

func (r *reader) noteSigned(message string) {
	r.file.Signed = digest.Sum([]byte(r.file.Signed + message))
}

func (r *reader) add(s report.Signature) { r.file.Signatures = append(r.file.Signatures, s) }

// markOtherKeys marks as unread the members of a record that its format does not define. A person would assume that
// they are signed.
func (r *reader) markOtherKeys(record tree.Node, keys ...string) {
	for member := range record.Children() {
		if !slices.Contains(keys, member.Key()) {
			r.markUnsigned(member)
		}
	}
}

func (r *reader) markUnsigned(member tree.Node) {
	r.file.MarkUnread(member.Line(), fmt.Sprintf("the field %q is outside the signed part", phrase.Clip(member.Key(), 40)))
}
