package sigstoretest

import (
	"encoding/json"

	"github.com/sigstore/sigstore-go/pkg/bundle"
	"github.com/sigstore/sigstore-go/pkg/root"
	"github.com/sigstore/sigstore-go/pkg/verify"
)

// Wrappings returns a logged attestation for the repository [Home] in each form in which it is handed out.
func (i *Instance) Wrappings(attestation []byte) map[string]string {
	var parts struct {
		VerificationMaterial struct {
			Certificate struct{ RawBytes string }
			TlogEntries json.RawMessage
		}
		DsseEnvelope struct {
			Payload    string
			Signatures []struct{ Sig string }
		}
	}
	check(i.tb, json.Unmarshal(attestation, &parts))
	material, envelope, raw, result := parts.VerificationMaterial, parts.DsseEnvelope, json.RawMessage(attestation), i.verified(attestation)
	pypi := object{"version": 1, "envelope": object{"statement": envelope.Payload, "signature": envelope.Signatures[0].Sig},
		"verification_material": object{"certificate": material.Certificate.RawBytes, "transparency_entries": material.TlogEntries}}
	publisher := object{"kind": "GitHub", "repository": Home, "workflow": "release.yml", "environment": "pypi", "claims": nil}
	wrappings := map[string]string{}
	for name, value := range map[string]any{
		"gh download":      raw,
		"gh verify":        []object{{"attestation": object{"bundle": raw, "bundle_url": "", "initiator": ""}, "verificationResult": result}},
		"GitHub API":       object{"attestations": []object{{"bundle": raw, "repository_id": 7, "bundle_url": "https://example.com/7", "initiator": "user"}}},
		"npm":              object{"attestations": []object{{"bundle": raw, "predicateType": result.Statement.GetPredicateType(), "signedAccessSignatureUrl": ""}}},
		"PyPI attestation": pypi,
		"PyPI provenance":  object{"version": 1, "attestation_bundles": []object{{"publisher": publisher, "attestations": []object{pypi}}}},
	} {
		wrappings[name] = string(i.encode(value)) + "\n"
	}
	return wrappings
}

// verified returns the library's own result, which is what gh prints.
func (i *Instance) verified(attestation []byte) *verify.VerificationResult {
	var signed bundle.Bundle
	trusted, rootErr := root.NewTrustedRootFromJSON(i.Root)
	identity, identityErr := verify.NewShortCertificateIdentity(WorkflowIssuer, "", "", "(?i)^https://github.com/"+Home+"/")
	check(i.tb, rootErr, identityErr, signed.UnmarshalJSON(attestation))
	verifier, err := verify.NewVerifier(trusted, verify.WithTransparencyLog(1), verify.WithObserverTimestamps(1))
	check(i.tb, err)
	result, err := verifier.Verify(&signed, verify.NewPolicy(verify.WithoutArtifactUnsafe(), verify.WithCertificateIdentity(identity)))
	check(i.tb, err)
	return result
}
