package signed

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"time"

	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// gh attestation verify --format json prints each bundle beside a decoded copy of its statement and its certificate.
// People read the copy, so an edit to it must show.

func isVerification(record tree.Node) bool {
	return isSigstoreBundle(record.Get("attestation", "bundle"))
}

func (r *reader) readVerification(record tree.Node) {
	r.markOtherKeys(record, "attestation", "verificationResult")
	signed := r.readListed(record.Get("attestation"))
	for _, part := range r.membersOf(record.Get("verificationResult")) {
		switch part.Key() {
		case "mediaType":
			r.compare(part, part.Kind() == tree.String)
		case "statement":
			r.compareStatement(part, signed.statement)
		case "signature":
			for _, member := range r.membersOf(part) {
				r.compare(member, member.Key() == "certificate")
			}
			r.compareCertificate(part.Get("certificate"), signed.certificate)
		case "verifiedIdentity":
			r.compareCertificate(part, signed.certificate)
		case "verifiedTimestamps":
			for witness := range part.Children() {
				r.markOtherKeys(witness, "type", "uri", "timestamp")
				r.compare(witness.Get("timestamp"), signed.wasValidAt(witness.Get("timestamp").Text()))
			}
		default:
			r.compare(part, false)
		}
	}
}

func (c certificate) wasValidAt(stated string) bool {
	at, err := time.Parse(time.RFC3339, stated)
	return err == nil && c.Certificate != nil && !at.Before(c.NotBefore) && !at.After(c.NotAfter)
}

// compareCertificate takes a copy of a certificate's fields, or the demands that gh made on them.
func (r *reader) compareCertificate(copied tree.Node, c certificate) {
	for _, field := range r.membersOf(copied) {
		signed := c.fields[field.Key()]
		if field.Kind() != tree.Object {
			r.compare(field, field.Kind() == tree.String && field.Text() == signed)
			continue
		}
		for _, demand := range r.membersOf(field) {
			switch demand.Key() {
			case "type": // the kind of name
			case "regexp":
				r.compare(demand, matches(demand.Text(), signed))
			default:
				r.compare(demand, demand.Kind() == tree.String && demand.Text() == signed)
			}
		}
	}
}

func matches(pattern, text string) bool {
	const longest = 1000 // which bounds the work
	if len(pattern) > longest {
		return false
	}
	isMatch, err := regexp.MatchString(pattern, text)
	return err == nil && isMatch
}

func (r *reader) compareStatement(copied tree.Node, signed statement) {
	// Some versions of gh print the names that protobuf has for these fields.
	spellings := map[string]string{"type": "_type", "predicate_type": "predicateType"}
	for _, field := range r.membersOf(copied) {
		var got, want any
		gotErr := json.Unmarshal([]byte(field.Raw()), &got)
		wantErr := json.Unmarshal([]byte(signed.root.Get(cmp.Or(spellings[field.Key()], field.Key())).Raw()), &want)
		r.compare(field, gotErr == nil && wantErr == nil && isCopy(got, want))
	}
}

// isCopy compares decoded JSON. A copy may lack a member that is empty, as protobuf leaves those out.
func isCopy(copied, original any) bool {
	switch original := original.(type) {
	case []any:
		elements, ok := copied.([]any)
		return ok && slices.EqualFunc(elements, original, isCopy)
	case map[string]any:
		members, ok := copied.(map[string]any)
		for key := range members {
			_, isSigned := original[key]
			ok = ok && isSigned
		}
		for key, value := range original {
			member, isCopied := members[key]
			ok = ok && (isCopy(member, value) || !isCopied && (value == "" || isCopy(map[string]any{}, value)))
		}
		return ok
	}
	return copied == original
}
