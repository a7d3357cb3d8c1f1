package signed

import (
	"io"
	"strings"

	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/trust/keys"
	"github.com/assay-verify/assay/core/internal/trust/packets"
	"github.com/assay-verify/assay/core/report"
)

// A signed text has its signature in the same file: gpg --clearsign puts armour around the text, and signify -e puts
// two lines before it. Only the signed part is searched for claims, and the signature is checked over exactly those
// lines. That way, unsigned text in the file cannot pass for signed.
const clearsignedStart = "-----BEGIN PGP SIGNED MESSAGE-----"

// A signedText is such a file, taken apart.
type signedText struct {
	signatureFile
	// inPlace is the file with its unsigned lines emptied, so that line numbers stay the same.
	inPlace string
	// message is what the signatures are over, and plain is that as a file.
	message, plain string
	// firstLine is that of the signature's frame.
	firstLine int
}

func isClearsigned(src *syntax.Source) bool {
	before, _, found := strings.Cut(src.Text, clearsignedStart)
	return found && strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]) == ""
}

// IsSignedText reports whether a text, or the start of one, has its signature around it or before it.
func IsSignedText(src *syntax.Source) bool {
	_, message := signifyParts(src.Text)
	return strings.TrimSpace(message) != "" && !isMinisign(src.Text) || isClearsigned(src)
}

// Unwrap judges a signed text. It gives the signed part, each line of it in its place, and a document without that part's claims.
func (v *Verifier) Unwrap(src *syntax.Source) (inner *syntax.Source, doc evidence.Document) {
	var t signedText
	if signature, message := signifyParts(src.Text); signature != nil {
		t = signedText{inPlace: "\n\n" + message, message: message, plain: message, firstLine: 2}
		t.kind, t.signatures = detached.Signify, []detached.Signature{{Kind: detached.Signify, Bytes: signature}}
	} else {
		t = splitClearsigned(src.Text)
	}
	doc = t.document(v.askDetached(t.signatures, sumOf(t.message), strings.NewReader(t.message)), "", t.firstLine)
	doc.SignedText = sumOf(t.plain)
	name := strings.TrimSuffix(strings.TrimSuffix(src.Name, ".asc"), ".sig")
	return syntax.ParseContext(src.Context(), name, t.inPlace, src.Nesting), doc
}

// signifyParts gives nil for a text that does not start with a comment and a signature of signify.
func signifyParts(s string) (signature []byte, message string) {
	if !strings.HasPrefix(s, keys.UntrustedComment) {
		return nil, ""
	}
	_, rest, _ := strings.Cut(s, "\n")
	line, message, _ := strings.Cut(rest, "\n")
	const size = 2 + 8 + 64
	if signature = fromBase64(line); len(signature) != size {
		return nil, ""
	}
	return signature, message
}

// splitClearsigned follows RFC 9580, section 7: spaces at the end of a line are not signed, and so are not read either.
func splitClearsigned(whole string) (t signedText) {
	const outside, inHeaders, inText, inSignature = 0, 1, 2, 3
	var inPlace, armor strings.Builder
	inPlace.Grow(len(whole) + 1)
	state, blocks, isIndented, wasOutside := outside, 0, false, false
	number, start, end := 0, 0, 0
	for line := range strings.Lines(whole) {
		number++
		switch bare := strings.TrimSpace(line); {
		case state == outside && bare == clearsignedStart:
			state, blocks, isIndented, t.firstLine = inHeaders, blocks+1, line[0] != '-', number
		case state == inHeaders && bare == "":
			state, start = inText, inPlace.Len()+1
		case state == inText && bare == packets.Begin(packets.SignatureBlock) && (isIndented || line[0] == '-'):
			state, end = inSignature, inPlace.Len()
			armor.WriteString(line)
		case state == inText:
			inPlace.WriteString(strings.TrimRight(strings.TrimPrefix(line, "- "), " \t\r\n"))
		case state == inSignature:
			if armor.WriteString(line); bare == packets.End(packets.SignatureBlock) {
				state = outside
			} else if digest.Contains(line) && strings.ContainsAny(bare, " \t") {
				t.markUnsigned(number)
			}
		case state == inHeaders && !isHashHeader(bare), state == outside && bare != "" && (!wasOutside || digest.Contains(line)):
			t.markUnsigned(number)
			wasOutside = true
		}
		inPlace.WriteByte('\n')
	}
	t.kind, t.inPlace = detached.PGP, inPlace.String()
	t.plain = t.inPlace[min(start, end):end]
	t.message = strings.TrimSuffix(t.plain, "\n") // a signature in text mode takes LF for CRLF
	switch {
	case state != outside:
		t.fault = "the PGP signature is missing or cut short"
	case blocks > 1:
		t.fault = "it holds several signed messages, which gpg refuses too; save each in a file of its own"
	case isIndented:
		t.fault = "the signed message is indented, and so is not as it was signed; save it in a file of its own"
	default:
		t.readArmor(armor.String())
	}
	return t
}

func (t *signedText) markUnsigned(line int) {
	if len(t.unread) < evidence.MostUnreadLines {
		t.unread = append(t.unread, report.Unread{Line: line, Message: "this line is outside the signed part, so it was not read"})
	}
}

func isHashHeader(line string) bool {
	names, ok := strings.CutPrefix(line, "Hash:")
	for name := range strings.SplitSeq(names, ",") {
		name = strings.TrimSpace(name)
		ok = ok && len(name) <= len("RIPEMD160") && digest.Named(name) != ""
	}
	return ok
}

// sumOf is [digest.Sum] without a copy of the text.
func sumOf(s string) string {
	h := digest.SHA256.New()
	_, _ = io.Copy(h, struct{ io.Reader }{strings.NewReader(s)}) // a hash takes all
	return digest.Hex(h)
}
