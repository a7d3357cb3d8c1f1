package verdict

import (
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// A share is the number of covered files that depend on one kind of evidence, with the words for that evidence.
type share struct {
	files   int
	voucher string
}

// coverageSentence says how many files are covered, and by what.
func (j *judge) coverageSentence() string {
	files, covered := inScope(j.report)
	noun, first := " files", slices.IndexFunc(j.Files, j.scope.contains)
	if j.scope.isSet() {
		noun = " files in scope"
	}
	switch {
	case files == 0:
		return "There are no files here."
	case covered == 0 && files == 1:
		return "No checksum or signature confirms " + j.Files[first].Path + "."
	case covered == 0:
		return "No checksum or signature confirms any of the " + phrase.Number(files) + noun + "."
	}
	sentence := phrase.Number(covered) + " of " + phrase.Number(files) + noun + " " + phrase.Agree(covered, "is", "are") + " vouched for"
	shares := j.shares()
	if files == 1 {
		sentence = j.Files[first].Path + " is vouched for"
	} else if d := j.downloads(); len(d) == 1 && j.isCovered(d[0]) && len(shares) == 1 && !j.scope.isSet() && j.report.Verdict != report.Fail {
		sentence = d[0].Path + " is vouched for"
	}
	if len(shares) == 1 {
		return sentence + " by " + shares[0].voucher + "."
	}
	parts := make([]string, len(shares))
	for i, s := range shares {
		parts[i] = phrase.Number(s.files) + " by " + s.voucher
	}
	return sentence + ": " + strings.Join(parts[:len(parts)-1], ", ") + ", and " + parts[len(parts)-1] + "."
}

// shares counts each covered file once, under the strongest evidence that covers it.
func (j *judge) shares() []share {
	var signed, pinned, byUntrusted, byUnsigned int
	strangers, unsigned := j.coveredByUntrusted(), make([]bool, len(j.Files))
	for _, f := range j.Files {
		switch {
		case !j.isCovered(f), !j.scope.contains(f):
		case j.Trust.Signed[f] != nil:
			signed++
		case j.Trust.Pinned[f] != nil:
			pinned++
		case strangers[f]:
			byUntrusted++
		default:
			unsigned[f.Index()], byUnsigned = true, byUnsigned+1
		}
	}
	trusted := j.countSignatures(func(s report.Signature) bool { return s.Status == report.Trusted })
	return slices.DeleteFunc([]share{
		{signed, phrase.Agree(trusted, "a signature", "signatures") + " that you trust"},
		{pinned, phrase.Agree(len(j.Trust.Expected), "the checksum", "the checksums") + " that you gave"},
		{byUntrusted, j.strangers()},
		{byUnsigned, j.describeUnsignedRoots(unsigned)},
	}, func(s share) bool { return s.files == 0 })
}

func (j *judge) countSignatures(counts func(report.Signature) bool) (n int) {
	for _, s := range j.report.Signatures {
		if counts(s) {
			n++
		}
	}
	return n
}

// coveredByUntrusted gives the files that are covered by a valid signature whose signer the policy does not trust.
func (j *judge) coveredByUntrusted() map[*evidence.File]bool {
	reached := map[*evidence.File]bool{}
	queue := slices.DeleteFunc(slices.Clone(j.Files), func(f *evidence.File) bool { return !j.stateOf(f).isSigned })
	for ; len(queue) > 0; queue = queue[1:] {
		if !reached[queue[0]] {
			reached[queue[0]], queue = true, append(queue, j.stateOf(queue[0]).covers...)
		}
	}
	return reached
}

func (j *judge) strangers() string {
	isUntrusted := func(s report.Signature) bool { return s.Status == report.UnknownSigner }
	all := j.countSignatures(isUntrusted)
	if j.countSignatures(func(s report.Signature) bool {
		return isUntrusted(s) && (strings.HasPrefix(s.Signer, "key ") || s.Kind == detached.SSH)
	}) == all {
		return phrase.Agree(all, "a self-signed signature", "self-signed signatures") + ", which anyone could have made"
	}
	// An OpenPGP signature is checked only under a key that the user gave.
	if j.countSignatures(func(s report.Signature) bool { return isUntrusted(s) && s.Kind == detached.PGP }) == all {
		return phrase.Agree(all, "a signature", "signatures") + " whose key is revoked or was not valid"
	}
	return phrase.Agree(all, "a signature", "signatures") + " whose signer you have not said that you trust"
}

// describeUnsignedRoots names the documents that cover a file marked in isAmong, and that are not covered themselves.
func (j *judge) describeUnsignedRoots(isAmong []bool) string {
	var roots []string
	hasSignature := false
	for _, f := range j.Files {
		if s := j.stateOf(f); s.vouches && !j.isCovered(f) && slices.ContainsFunc(s.covers, func(covered *evidence.File) bool { return isAmong[covered.Index()] }) {
			roots, hasSignature = append(roots, f.Path), hasSignature || len(f.Signatures) > 0 || j.countSignatures(func(s report.Signature) bool { return s.Target == f.Path }) > 0
		}
	}
	switch {
	case hasSignature:
		return phrase.List(roots, mostNamed) + ", with no signature that could be confirmed"
	case len(roots) > mostNamed:
		return phrase.Number(len(roots)) + " documents, none of which is signed"
	case len(roots) > 0:
		return phrase.List(roots, mostNamed) + phrase.Agree(len(roots), ", which is not signed", ", which are not signed")
	case j.Trust.IsAnchored():
		return "checksums that your key or checksum does not confirm for these file names"
	}
	return "one another, and none is signed"
}
