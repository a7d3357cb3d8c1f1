package signed

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/trust/forge"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/report"
)

// PyPI's attestation (PEP 740) has the parts of a Sigstore bundle under other names.
// Its provenance groups attestations by their publisher, which no signature covers.

const pypiMaterial = "verification_material"

func isPyPIAttestation(record tree.Node) bool {
	return record.Get(pypiMaterial).Kind() == tree.Object && record.Get("envelope").Kind() == tree.Object
}

func isPyPIProvenance(record tree.Node) bool {
	return first(record.Get("attestation_bundles")).Get("attestations").Kind() == tree.Array
}

func (r *reader) readPyPIProvenance(record tree.Node) {
	if !r.isPyPIVersionKnown(record) {
		return
	}
	r.markOtherKeys(record, "version", "attestation_bundles")
	for group := range record.Get("attestation_bundles").Children() {
		r.markOtherKeys(group, "publisher", "attestations")
		if !first(group.Get("attestations")).Exists() {
			r.file.MarkUnread(group.Line(), unsignedEntry)
		}
		for entry := range group.Get("attestations").Children() {
			if signed := r.readPyPI(entry); signed.Certificate != nil {
				r.comparePublisher(group.Get("publisher"), signed.certificate)
			}
		}
	}
}

func (r *reader) isPyPIVersionKnown(record tree.Node) bool {
	isKnown := record.Get("version").Raw() == "1"
	if !isKnown {
		r.add(report.Signature{Kind: kindSigstore, Line: record.Line(), Status: report.Unsupported, Message: "the PyPI attestation is of a version that assay does not read"})
	}
	return isKnown
}

func (r *reader) readPyPI(record tree.Node) attestation {
	if !r.isPyPIVersionKnown(record) {
		return attestation{}
	}
	material, envelope := record.Get(pypiMaterial), record.Get("envelope")
	r.markOtherKeys(record, "version", pypiMaterial, "envelope")
	r.markOtherKeys(material, "certificate", "transparency_entries")
	r.markOtherKeys(envelope, "statement", "signature")
	type object = map[string]any
	encoded, err := json.Marshal(object{
		"mediaType": sigstoreType + ".v0.3+json",
		"verificationMaterial": object{
			"certificate": object{"rawBytes": material.Get("certificate").Text()},
			"tlogEntries": json.RawMessage(cmp.Or(material.Get("transparency_entries").Raw(), "[]")),
		},
		"dsseEnvelope": object{
			"payloadType": intoto.PayloadType, "payload": envelope.Get("statement").Text(),
			"signatures": []object{{"sig": envelope.Get("signature").Text()}},
		},
	})
	bundle, _, syntaxErr := tree.Parse(string(encoded), record.Line(), r.src.Nesting)
	if err != nil || syntaxErr != nil {
		r.add(report.Signature{Kind: kindSigstore, Line: record.Line(), Status: report.Invalid, Message: "it is not a well-formed PyPI attestation"})
		return attestation{}
	}
	return r.readBundle(bundle)
}

var publisherIssuers = map[string]string{
	"GitHub": "https://token.actions.githubusercontent.com", "Google": "https://accounts.google.com",
}

func (r *reader) comparePublisher(publisher tree.Node, c certificate) {
	workflow, _, _ := strings.Cut(cmp.Or(c.fields["buildConfigURI"], c.identity()), "@")
	for _, field := range r.membersOf(publisher) {
		stated := field.Text()
		switch field.Key() {
		case "kind":
			issuer := c.fields["issuer"]
			r.compare(field, strings.HasPrefix(issuer, publisherIssuers[stated]) && (stated == "GitHub") == strings.HasPrefix(issuer, publisherIssuers["GitHub"]))
		case "repository":
			r.compare(field, forge.Same(forge.HostOf(c.identity())+"/"+stated, c.repository()))
		case "workflow":
			r.compare(field, strings.HasSuffix(workflow, "/.github/workflows/"+stated))
		case "workflow_filepath":
			r.compare(field, strings.HasSuffix(workflow, "//"+stated))
		case "email":
			r.compare(field, strings.EqualFold(stated, c.identity()))
		case "environment": // only recent certificates have it
			r.compare(field, field.Kind() == tree.String && strings.EqualFold(stated, cmp.Or(c.fields["deploymentEnvironment"], stated)))
		case "claims":
			for _, claim := range r.membersOf(field) {
				r.compare(claim, claim.Key() == "sha" && claim.Text() == c.commit() || claim.Key() == "ref" && claim.Text() == c.fields["sourceRepositoryRef"])
			}
		default: // other kinds of publisher have names of their own for the parts of an identity
			r.compare(field, field.Kind() == tree.String && c.mentions(stated))
		}
	}
}

func (c certificate) mentions(text string) bool {
	for _, value := range c.fields {
		if strings.Contains(value, text) {
			return true
		}
	}
	return false
}
