package signed

import (
	"crypto"

	"github.com/assay-verify/assay/core/internal/syntax/tree"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/report"
)

func isEnvelope(record tree.Node) bool {
	// Other protocols have a payload and its type too.
	return record.Get("payloadType").Text() == intoto.PayloadType ||
		record.Get("payload").Kind() == tree.String && first(record.Get("signatures")).Get("sig").Exists()
}

func (r *reader) readEnvelope(record tree.Node) {
	envelope, err := intoto.Open(record)
	if err != nil {
		r.add(report.Signature{Kind: kindDSSE, Line: record.Line(), Status: report.Invalid, Message: err.Error()})
		return
	}
	r.markOtherKeys(record, "payloadType", "payload", "signatures")
	statement := r.statementIn(envelope, record.Get("payload").Line())
	if statement.isReceipt() {
		r.readReceipt(record)
		return
	}
	signatures, message, isTrusted := make([]report.Signature, len(envelope.Signatures)), envelope.Message(), false
	for i, s := range envelope.Signatures {
		r.markOtherKeys(s.At, "sig", "keyid", "cert", "certificate", "intermediates", "timestamps", "extension", "ext")
		certified := certifiedBy(s.At)
		carried := keyIn(certified)
		// A seal states its maker's key, and others may have signed it too.
		if maker := statement.sealKey(); maker != nil && (len(signatures) == 1 || message.SignedBy(maker, s.Bytes)) {
			carried = maker
		}
		judged, _ := r.judge(signing{message, s.Bytes, carried, s.At.Get("keyid").Text()})
		c := certificateIn(certified)
		signatures[i] = c.withSource(c.withoutTimestamp(judged))
		signatures[i].Kind, signatures[i].Line = kindDSSE, s.At.Line()
		isTrusted = isTrusted || signatures[i].Status == report.Trusted
	}
	for _, s := range signatures {
		// If one signer is trusted, other signatures on the same content raise no reservation.
		s.Allowed = isTrusted && s.Status == report.Unsupported
		r.add(s)
	}
	if len(signatures) == 0 {
		r.add(report.Signature{Kind: kindDSSE, Line: record.Line(), Status: report.Unsupported, Message: "the envelope's list of signatures is empty"})
	}
	r.claim(statement, isTrusted)
}

// certifiedBy gives the certificate or the key beside a signature, or nil.
func certifiedBy(signature tree.Node) []byte {
	for _, key := range []string{"cert", "certificate"} {
		data, isEncoded := intoto.Base64(signature.Get(key))
		if !isEncoded {
			data = []byte(signature.Get(key).Text())
		}
		if keyIn(data) != nil {
			return data
		}
	}
	return nil
}

func (s statement) sealKey() crypto.PublicKey {
	if s.predicateType() == intoto.SealType {
		return keyIn([]byte(s.root.Get("predicate", "public_key").Text()))
	}
	return nil
}
