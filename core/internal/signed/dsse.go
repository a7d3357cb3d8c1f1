package signed

import (
	"crypto"
	"strings"

	"github.com/assay-verify/assay/core/internal/intoto"
	"github.com/assay-verify/assay/core/internal/report"
	"github.com/assay-verify/assay/core/internal/tree"
)

func isEnvelope(record tree.Node) bool {
	if !record.Get("payload").Exists() {
		return record.Get("payloadType").Text() == intoto.PayloadType
	}
	// Other protocols have a payload and its type too, or a payload and signatures.
	signatures, kind := record.Get("signatures"), record.Get("payloadType")
	return kind.Exists() && signatures.Exists() || kind.Text() == intoto.PayloadType ||
		strings.Contains(signatures.Raw(), `"sig"`) && record.Get("payload").Kind() == tree.String
}

func (r *reader) readEnvelope(record tree.Node) {
	envelope, err := intoto.Open(record)
	if err != nil {
		r.add(report.Signature{Kind: kindDSSE, Line: record.Line(), Status: report.Invalid, Message: err.Error()})
		return
	}
	r.keepOnly(record, "payloadType", "payload", "signatures")
	statement := r.statementIn(envelope, record.Get("payload").Line())
	if statement.isReceipt() {
		r.file.IsReceipt = true
		return
	}
	signatures, message, isTrusted := make([]report.Signature, len(envelope.Signatures)), envelope.Message(), false
	for i, s := range envelope.Signatures {
		r.keepOnly(s.At, "sig", "keyid", "cert", "certificate", "intermediates", "timestamps", "extension", "ext")
		signatures[i], _ = r.judge(signing{message, s.Bytes, carriedKey(s.At, statement), s.At.Get("keyid").Text()})
		signatures[i].Kind, signatures[i].Line = kindDSSE, s.At.Line()
		isTrusted = isTrusted || signatures[i].Status == report.Trusted
	}
	for _, s := range signatures {
		// Whoever else signed the same content takes nothing from a signer who is trusted.
		s.Allowed = isTrusted && s.Status == report.Unsupported
		r.add(s)
	}
	if len(signatures) == 0 {
		r.add(report.Signature{Kind: kindDSSE, Line: record.Line(), Status: report.Unsupported, Message: "the envelope's list of signatures is empty"})
	}
	r.claim(statement, isTrusted)
}

// carriedKey gives the key of a certificate beside the signature, or that which a seal states.
func carriedKey(signature tree.Node, s statement) crypto.PublicKey {
	for _, key := range []string{"cert", "certificate"} {
		data, isEncoded := intoto.Base64(signature.Get(key))
		if !isEncoded {
			data = []byte(signature.Get(key).Text())
		}
		if carried := keyIn(data); carried != nil {
			return carried
		}
	}
	if s.predicateType() == intoto.SealType {
		return keyIn([]byte(s.root.Get("predicate", "public_key").Text()))
	}
	return nil
}
