package signed

import (
	"encoding/asn1"
	"encoding/base64"
	"encoding/pem"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/internal/trust/packets"
	"github.com/assay-verify/assay/core/report"
)

// A signatureFile holds the signatures of one file, decoded from their armour. Its kind is empty if the file's
// format is unknown.
type signatureFile struct {
	kind       string
	signatures []detached.Signature
	// fault says why there are no signatures to check.
	fault string
	// unread notes any content of the file besides the signatures.
	unread []report.Unread
}

const (
	sshStart = "-----BEGIN SSH SIGNATURE-----"
	damaged  = "the signature is damaged or cut short"
	// mostSignatures bounds how often one file is hashed.
	mostSignatures = 100
)

// IsDetached reports whether a text, or the start of one, is a signature of another file.
func IsDetached(src *syntax.Source) bool {
	s := strings.TrimLeft(src.Head().Text, " \t\r\n")
	signature, _ := signifyParts(s)
	return strings.HasPrefix(s, packets.Begin(packets.SignatureBlock)) || strings.HasPrefix(s, sshStart) || signature != nil && !IsSignedText(src)
}

func isMinisign(s string) bool {
	signature, rest := signifyParts(s)
	return signature != nil && strings.HasPrefix(rest, "trusted comment: ")
}

// parseSignatureFile recognises a signature by its content. A bare signature has no header, so it is accepted only
// if the file is named like a signature (isNamed).
func parseSignatureFile(data []byte, isNamed bool) (c signatureFile) {
	s := strings.TrimLeft(text.Decode(data), " \t\r\n")
	signature, rest := signifyParts(s)
	switch {
	case strings.HasPrefix(s, packets.Begin(packets.SignatureBlock)):
		c.kind = detached.PGP
		c.readArmor(s)
	case strings.HasPrefix(s, sshStart):
		c.kind, c.fault = detached.SSH, damaged
		if block, after := pem.Decode([]byte(s)); block != nil && len(block.Headers) == 0 && strings.Count(s, "-----BEGIN") == 1 {
			c.add(block.Bytes, string(after))
		}
	case isMinisign(s):
		lines := append(strings.SplitAfterN(s, "\n", 5), "", "")
		c.kind = detached.Minisign
		c.add([]byte(strings.Join(lines[:4], "")), lines[4])
	case signature != nil:
		if c.kind, c.fault = detached.Signify, "the signed file is embedded in it, and is not text; check it with signify -V -e"; strings.TrimSpace(rest) == "" {
			c.add(signature, "")
		}
	case c.readPackets(data):
		c.kind = detached.PGP
	case isNamed:
		for _, bare := range [][]byte{fromBase64(strings.Join(strings.Fields(s), "")), data} {
			if isBare(bare) && c.kind == "" {
				c.kind = detached.Cosign
				c.add(bare, "")
			}
		}
	}
	// This comes last, since it goes by a first byte that a bare signature can have by chance.
	if c.kind == "" && packets.IsSignedMessage(data) {
		c.kind, c.fault = detached.PGP, "the signed file is embedded in it in packed form, which assay does not read; check and unpack it with gpg --decrypt"
	}
	return c
}

// add takes a file's one signature, and the text around it.
func (c *signatureFile) add(signature []byte, around string) {
	c.signatures, c.fault = []detached.Signature{{Kind: c.kind, Bytes: signature}}, ""
	c.noteAround(around)
}

func (c *signatureFile) noteAround(around string) {
	if strings.TrimSpace(around) != "" {
		c.unread = append(c.unread, report.Unread{Message: "it contains unsigned text beside the signature"})
	}
}

func (c *signatureFile) readArmor(s string) {
	data, around, err := packets.Dearmor(s, packets.SignatureBlock)
	if err != nil || !c.readPackets(data) {
		c.fault = damaged
		return
	}
	c.noteAround(around)
}

// readPackets reports whether data is OpenPGP signatures and nothing else.
func (c *signatureFile) readPackets(data []byte) bool {
	all, err := packets.Split(data)
	isOther := func(p packets.Packet) bool {
		return p.Tag != packets.Signature || len(p.Body) == 0 || p.Body[0] < 3 || p.Body[0] > 6
	}
	if err != nil || len(all) == 0 || slices.ContainsFunc(all, isOther) {
		return false
	}
	if len(all) > mostSignatures {
		c.fault = "it holds more signatures than assay checks for one file"
		return true
	}
	for _, p := range all {
		c.signatures = append(c.signatures, detached.Signature{Kind: detached.PGP, Bytes: p.Whole})
	}
	return true
}

// isBare reports whether data is an ECDSA signature in DER, or has the size of another kind and is no text.
func isBare(data []byte) bool {
	var ecdsa struct{ R, S *big.Int }
	if rest, err := asn1.Unmarshal(data, &ecdsa); err == nil && len(rest) == 0 {
		return true
	}
	return slices.Contains([]int{64, 96, 132, 256, 384, 512, 1024}, len(data)) && !utf8.Valid(data)
}

func fromBase64(s string) []byte {
	data, err := base64.StdEncoding.DecodeString(strings.TrimSpace(s))
	if err != nil {
		return nil
	}
	return data
}

// document gives what a file says whose signatures got these answers. The target is the file that they are over, or "".
func (c *signatureFile) document(answers []detached.Answer, target string, line int) (doc evidence.Document) {
	for _, u := range c.unread {
		doc.MarkUnread(u.Line, u.Message)
	}
	if c.fault != "" {
		doc.Signatures = []report.Signature{{Kind: c.kind, Line: line, Status: report.Unsupported, Message: c.fault}}
		return doc
	}
	trusted := slices.DeleteFunc(slices.Clone(answers), func(a detached.Answer) bool { return a.Status != report.Trusted })
	for _, a := range answers {
		// If one signer is trusted, other signatures on the same content raise no reservation.
		doc.Signatures = append(doc.Signatures, report.Signature{Kind: c.kind, Line: line, Target: target, Status: a.Status, Signer: a.Signer, Message: a.Message,
			Allowed: len(trusted) > 0 && a.Status == report.Unsupported})
	}
	for _, a := range trusted {
		doc.Signings = append(doc.Signings, a.Signed)
	}
	if len(trusted) == 0 {
		return doc
	}
	doc.SignedName = trusted[0].Name
	if !slices.ContainsFunc(trusted, func(a detached.Answer) bool { return !a.IsSHA1 }) {
		doc.WeakSignature = digest.SHA1
	}
	doc.SignsAsText = target != "" && !slices.ContainsFunc(trusted, func(a detached.Answer) bool { return !a.AsText })
	if doc.SignsAsText && trusted[0].HasCR {
		doc.MarkUnread(0, "it signs "+target+" as text, and so cannot show whether the carriage returns in that file were there when it was signed")
	}
	return doc
}
