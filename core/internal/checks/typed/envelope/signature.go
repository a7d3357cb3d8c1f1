package envelope

import (
	"crypto/ed25519"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/pyjson"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/internal/trust/keys"
	"github.com/assay-verify/assay/core/internal/trust/signed"
	"github.com/assay-verify/assay/core/report"
)

var compact = pyjson.Style{Compact: true}

func signedMembers(root tree.Node) []tree.Node {
	return slices.DeleteFunc(slices.Collect(root.Children()), func(member tree.Node) bool { return member.Key() == "signature" })
}

func contentHash(root tree.Node) string {
	return digest.Sum(compact.AppendObject(nil, signedMembers(root)))
}

func signatures(root tree.Node, trust *signed.Verifier) []report.Signature {
	block := root.Get("signature")
	if block.Kind() <= tree.Null {
		return nil
	}
	s := report.Signature{Kind: "inferencebench", Line: block.Line(), Status: report.Unsupported}
	switch _, isOther := otherVersion(root); {
	case isOther:
		s.Message = "the envelope is not of version v1, so assay cannot tell what its signature covers"
	case block.Get("method").Text() == "dev-key":
		s.Status, s.Signer, s.Message = verifyDevKey(block, contentHash(root), trust)
	case block.Get("method").Text() == "sigstore-cosign":
		bundle, _ := intoto.Base64(block.Get("bundle")) // what is not base64 is no bundle
		s = trust.SigstoreOver([]byte(contentHash(root)), bundle)
		s.Kind, s.Line = "inferencebench", block.Line()
	default:
		s.Message = "assay cannot verify a signature whose method is " + phrase.Clip(block.Get("method").Raw(), 40)
		if !block.Get("method").Exists() {
			s.Status, s.Message = report.Invalid, "the signature names no method"
		}
	}
	return []report.Signature{s}
}

func verifyDevKey(block tree.Node, hash string, trust *signed.Verifier) (status report.SignatureStatus, signer, message string) {
	parsed, _ := keys.Parse(block.Get("certificate").Text()) // an error leaves no key
	key, ok := parsed.(ed25519.PublicKey)
	if !ok {
		return report.Invalid, "", "signature.certificate is not an Ed25519 public key in PEM"
	}
	signer = keys.Name(key)
	signature, err := base64.StdEncoding.Strict().DecodeString(block.Get("bundle").Text())
	switch {
	case err != nil || !ed25519.Verify(key, []byte(hash), signature):
		return report.Invalid, signer, "the signature does not match the content, so the envelope has changed since it was signed"
	case trust.Trusts(key):
		return report.Trusted, signer, ""
	}
	return report.UnknownSigner, signer, "signed with a key that is included in the envelope itself, so anyone could have signed it"
}

// fingerprint hashes the fields that identify the machine, and no others that the document may have.
func (h *Hardware) fingerprint() string {
	pick := func(out []byte, object tree.Node, keys ...string) []byte {
		return compact.AppendObject(out, slices.DeleteFunc(slices.Collect(object.Children()), func(member tree.Node) bool {
			return member.RawKey() == "" || !slices.Contains(keys, member.Key())
		}))
	}
	whole := func(out []byte, key, missing string) []byte {
		if out = append(out, `,"`+key+`":`...); !h.At.Get(key).Exists() {
			return append(out, missing...)
		}
		return compact.Append(out, h.At.Get(key))
	}
	// The keys stand in sorted order.
	out := pick([]byte(`{"bios":`), h.At.Get("bios"), "version", "resizable_bar", "above_4g")
	out = pick(append(out, `,"cpu":`...), h.At.Get("cpu"), "model", "microcode")
	out = whole(whole(whole(out, "cuda", `""`), "dmi_uuid", `""`), "driver", `""`)
	out = append(out, `,"gpus":[`...)
	for i, gpu := range slices.SortedStableFunc(slices.Values(h.GPUs), func(a, b GPU) int { return strings.Compare(a.PCIID, b.PCIID) }) {
		if i > 0 {
			out = append(out, ',')
		}
		out = pick(out, gpu.At, "model", "pci_id", "serial", "vbios")
	}
	out = pick(append(out, `],"memory":`...), h.At.Get("memory"), "channels", "speed_mts", "ecc")
	return digest.Sum(append(whole(whole(out, "nccl", `""`), "numa", "{}"), '}'))
}
