package signed

import (
	"fmt"
	"slices"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/report"
)

// GitHub's API and npm's registry answer with {"attestations": [{"bundle": …}]}. No signature
// covers what a wrapper says beside a bundle, so that is compared with what is signed.

func isAttestationList(record tree.Node) bool {
	return slices.ContainsFunc(slices.Collect(record.Get("attestations").Children()), func(entry tree.Node) bool {
		return isSigstoreBundle(entry.Get("bundle")) || entry.Get("bundle_url").Exists() && entry.Get("repository_id").Exists()
	})
}

func (r *reader) readAttestationList(record tree.Node) {
	r.markOtherKeys(record, "attestations")
	for entry := range record.Get("attestations").Children() {
		r.readListed(entry)
	}
}

func (r *reader) readListed(entry tree.Node) attestation {
	r.markOtherKeys(entry, "bundle", "predicateType", "repository_id", "bundle_url", "initiator", "signedAccessSignatureUrl")
	for member := range entry.Children() {
		if member.Key() != "bundle" && member.Kind() >= tree.Array {
			r.markUnsigned(member)
		}
	}
	if !isSigstoreBundle(entry.Get("bundle")) {
		r.add(report.Signature{Kind: kindSigstore, Line: entry.Line(), Status: report.Unsupported,
			Message: "this entry holds no Sigstore bundle; if it only links to one, get that with gh attestation download"})
		return attestation{}
	}
	signed := r.readBundle(entry.Get("bundle"))
	r.compare(entry.Get("predicateType"), entry.Get("predicateType").Text() == signed.predicateType())
	return signed
}

// compare marks a wrapper's field as unread if it is not blank and disagrees with the signed content.
func (r *reader) compare(field tree.Node, agrees bool) {
	if !agrees && !isBlank(field) {
		r.file.MarkUnread(field.Line(), fmt.Sprintf("the field %q is outside the signed part, which does not confirm it", phrase.Clip(field.Key(), 40)))
	}
}

func isBlank(field tree.Node) bool {
	return !field.Exists() || field.Raw() == "null" || field.Raw() == `""` || field.Kind() >= tree.Array && !first(field).Exists()
}

// membersOf gives the members of a wrapper's object, and marks any other value in its place.
func (r *reader) membersOf(object tree.Node) []tree.Node {
	const mostMembers = 64 // which keeps the comparisons linear
	members := slices.Collect(object.Children())
	if object.Kind() != tree.Object || len(members) > mostMembers {
		r.compare(object, false)
		return nil
	}
	return members
}
