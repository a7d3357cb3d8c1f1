package signed

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/syntax"
	"github.com/assay-verify/assay/core/internal/syntax/text"
	"github.com/assay-verify/assay/core/report"
)

// A clearsigned text has a signed part between two lines of armour. Only that part is
// read: a line outside of it would borrow the look of a signature that does not cover it.
const (
	clearsignedStart = "-----BEGIN PGP SIGNED MESSAGE-----"
	signatureStart   = "-----BEGIN PGP SIGNATURE-----"
	signatureEnd     = "-----END PGP SIGNATURE-----"
)

// An armor is a kind of signature that stands in a file of its own, with the tool that checks it.
type armor struct{ start, kind, tool string }

var detached = []armor{
	{signatureStart, "pgp", "gpg --verify"},
	{"-----BEGIN SSH SIGNATURE-----", "ssh", "ssh-keygen -Y verify"},
	{"untrusted comment: signature from", "minisign", "minisign -V"},
}

func unsupported(kind, tool string, line int) report.Signature {
	return report.Signature{Kind: kind, Line: line, Status: report.Unsupported, Message: "assay does not verify this kind of signature; check it with " + tool}
}

func detachedKind(head *syntax.Source) int {
	return slices.IndexFunc(detached, func(d armor) bool {
		return strings.HasPrefix(strings.TrimLeft(head.Text, " \t\r\n"), d.start)
	})
}

func isClearsigned(src *syntax.Source) bool {
	before, _, found := strings.Cut(src.Text, clearsignedStart)
	return found && strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]) == ""
}

// IsArmored reports whether a text is clearsigned, or is a signature in armour.
func IsArmored(src *syntax.Source) bool { return isClearsigned(src) || detachedKind(src.Head()) >= 0 }

// Unwrap parts an armoured text into what is signed, each line of it in its place, and the frame around that.
func Unwrap(src *syntax.Source) (inner *syntax.Source, frame evidence.Document) {
	if !isClearsigned(src) {
		d := detached[detachedKind(src)]
		return syntax.Parse("", "", src.Nesting), evidence.Document{Signatures: []report.Signature{unsupported(d.kind, d.tool, src.FirstLine)}}
	}
	const outside, inHeaders, inText, inSignature = 0, 1, 2, 3
	lines, state := text.Lines(src.Text), outside
	for i, line := range lines {
		lines[i] = ""
		switch bare := strings.TrimSpace(line); {
		case state == outside && bare == clearsignedStart:
			state, frame.Signatures = inHeaders, append(frame.Signatures, unsupported("pgp", "gpg --verify", src.FirstLine+i))
		case state == inHeaders && bare == "":
			state = inText
		case state == inText && bare == signatureStart:
			state = inSignature
		case state == inText:
			lines[i] = strings.TrimPrefix(line, "- ")
		case state == inSignature && bare == signatureEnd:
			state = outside
		case state != inText && digest.Contains(line) && (state == outside || strings.ContainsAny(bare, " \t")):
			frame.MarkUnread(src.FirstLine+i, "this line stands outside the signed part, so it was not read")
		}
	}
	if state != outside {
		frame.MarkUnread(src.FirstLine+len(lines)-1, "the PGP signature is missing or cut short")
	}
	return syntax.ParseContext(src.Context(), strings.TrimSuffix(src.Name, ".asc"), strings.Join(lines, "\n"), src.Nesting), frame
}
