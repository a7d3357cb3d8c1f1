package signed

import (
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/assay-verify/assay/core/detached"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/trust/keys"
	"github.com/assay-verify/assay/core/report"
)

// ReadAgain visits some files once more, several at a time.
type ReadAgain func(files []*evidence.File, visit func(*evidence.File, io.Reader) error) error

// largestDetached is far more than the signatures of a hundred signers take.
const largestDetached = 1 << 20

// A pairing is a signature file, the files that it may sign, and the result of checking it against each.
type pairing struct {
	signatureFile
	file       *evidence.File
	candidates []*evidence.File
	isFirm     bool
	// certificate is the file that a keyless signature comes with, or nil.
	certificate *evidence.File
	// answers has those for each candidate.
	answers [][]detached.Answer
}

// CheckDetached gives the files, which are sorted by path, with each detached signature judged over the file that it signs.
func (v *Verifier) CheckDetached(files []*evidence.File, again ReadAgain) ([]*evidence.File, error) {
	pairings, keyFiles, err := readPairings(files, again)
	if err != nil {
		return nil, err
	}
	neighbours := sync.OnceValue(func() map[string][]*evidence.File {
		byFolder := map[string][]*evidence.File{}
		for _, f := range files {
			if pairings[f] == nil {
				byFolder[f.Folder()] = append(byFolder[f.Folder()], f)
			}
		}
		return byFolder
	})
	byCandidate := map[*evidence.File][]*pairing{}
	for _, f := range files {
		if p := pairings[f]; p != nil && p.fault == "" {
			p.candidates, p.isFirm = candidatesFor(f, neighbours()[f.Folder()])
			p.certificate = certificateFor(f, neighbours()[f.Folder()])
			p.answers = make([][]detached.Answer, len(p.candidates))
			for _, candidate := range p.candidates {
				byCandidate[candidate] = append(byCandidate[candidate], p)
			}
		}
	}
	if err := again(slices.Collect(maps.Keys(byCandidate)), func(f *evidence.File, content io.Reader) error { return v.checkOver(f, content, byCandidate[f]) }); err != nil {
		return nil, err
	}
	judged := slices.Clone(files)
	for i, f := range files {
		switch {
		case pairings[f] != nil:
			judged[i] = &evidence.File{File: f.File, Document: new(v.conclude(pairings[f]))}
		case f.SignedText != "":
			judged[i] = withPlainCopy(f, plainCopyOf(f, neighbours()[f.Folder()]))
		case !keyFiles[f]:
			judged[i] = withUnknownSignature(f)
		}
	}
	return judged, nil
}

// readPairings reads the files that look like signatures. Some that are named so turn out to be keys.
func readPairings(files []*evidence.File, again ReadAgain) (pairings map[*evidence.File]*pairing, keyFiles map[*evidence.File]bool, err error) {
	var mu sync.Mutex
	pairings, keyFiles = map[*evidence.File]*pairing{}, map[*evidence.File]bool{}
	likely := slices.DeleteFunc(slices.Clone(files), func(f *evidence.File) bool {
		_, isNamed := signedName(f.Path)
		return !f.IsDetached && (!isNamed || len(f.Signatures) > 0 || f.IsJSON)
	})
	return pairings, keyFiles, again(likely, func(f *evidence.File, content io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(content, largestDetached+1))
		c := parseSignatureFile(data, !strings.HasSuffix(f.Path, ".asc") && !strings.HasSuffix(f.Path, ".gpg"))
		if len(data) > largestDetached && c.fault == "" {
			c.signatures, c.fault = nil, "it is too large to be a signature"
		}
		mu.Lock()
		defer mu.Unlock()
		if c.kind != "" {
			pairings[f] = &pairing{signatureFile: c, file: f}
		} else {
			keyFiles[f] = keys.IsPublicOpenPGP(string(data))
		}
		return err
	})
}

// checkOver reads a file once for all the signatures that may be for it.
func (v *Verifier) checkOver(f *evidence.File, content io.Reader, pairings []*pairing) error {
	var signatures []detached.Signature
	// Signatures that are named after the file come first, so that unrelated ones cannot use up the limit.
	slices.SortStableFunc(pairings, func(a, b *pairing) int { return b.rank() - a.rank() })
	for i, p := range pairings {
		if len(signatures) >= mostSignatures {
			pairings = pairings[:i]
			break
		}
		signatures = append(signatures, p.signatures...)
	}
	answers, err := v.detached(v.question(signatures, f.SHA256), content)
	for i := 0; err == nil && i < len(pairings); i++ {
		p := pairings[i]
		p.answers[slices.Index(p.candidates, f)], answers = answers[:len(p.signatures)], answers[len(p.signatures):]
	}
	return err
}

func (p *pairing) rank() int {
	if p.isFirm {
		return 1
	}
	return 0
}

func (v *Verifier) conclude(p *pairing) evidence.Document {
	for i, answers := range p.answers {
		if p.kind == detached.Cosign && p.certificate != nil && p.isFirm && answers != nil && answers[0].Status == report.Unsupported {
			answers[0].Message = "it comes with the certificate " + path.Base(p.certificate.Path) + " and no log entry, so its signer cannot be checked offline; " +
				"ask the publisher for a Sigstore bundle, or check it with cosign verify-blob"
		}
		if answers != nil && (p.isFirm || slices.ContainsFunc(answers, func(a detached.Answer) bool { return a.Signed != "" })) {
			return p.document(answers, p.candidates[i].Path, 1)
		}
	}
	// Without its file, a signature still names its key.
	answers := v.askDetached(p.signatures, "", strings.NewReader(""))
	for i, a := range answers {
		if a.Status != report.Unsupported || len(p.candidates) == 0 {
			answers[i] = detached.Answer{Status: report.Unsupported, Signer: a.Signer, Message: p.whyUnpaired()}
		}
	}
	return p.document(answers, "", 1)
}

func (p *pairing) whyUnpaired() string {
	wanted, isNamed := signedName(p.file.Path)
	switch {
	case !isNamed:
		return "it is not named after a file, and matches none of those tried; give it the name of the file that it signs, with .sig added"
	case p.isFirm:
		return "more signatures are named after " + path.Base(wanted) + " than assay checks for one file"
	}
	for _, f := range p.candidates {
		if f.IsCompressed && strings.TrimSuffix(f.Path, path.Ext(f.Path)) == wanted {
			return "it is for " + path.Base(wanted) + ", which is not here; decompress " + path.Base(f.Path) + " to get it"
		}
	}
	var tried []string
	for _, f := range p.candidates {
		tried = append(tried, path.Base(f.Path))
	}
	if len(tried) > 0 {
		return "it is for " + path.Base(wanted) + ", which is not here, and it does not match " + phrase.List(tried, len(tried))
	}
	return "it is for " + path.Base(wanted) + ", which is not here"
}

func withPlainCopy(f, plain *evidence.File) *evidence.File {
	if plain == nil {
		return f
	}
	doc := *f.Document
	doc.Signatures = slices.Clone(doc.Signatures)
	for i := range doc.Signatures {
		doc.Signatures[i].Target = plain.Path
	}
	// To a list it does not matter how its lines ended.
	doc.SignsAsText = len(doc.Signings) > 0 && len(doc.Claims) == 0 && doc.Signatures[0].Kind == detached.PGP
	return &evidence.File{File: f.File, Document: &doc}
}

// withUnknownSignature gives a file that is named as a signature, and in which none was found, an unsupported one.
func withUnknownSignature(f *evidence.File) *evidence.File {
	isNamed := slices.ContainsFunc(signatureEndings, func(ending string) bool { return strings.HasSuffix(f.Path, ending) })
	if !isNamed || len(f.Signatures) > 0 || len(f.Claims) > 0 || f.IsReceipt {
		return f
	}
	doc := *f.Document
	doc.Signatures = []report.Signature{{Kind: KindUnknown, Status: report.Unsupported,
		Message: "it is named as a signature, but is damaged or of a kind that assay does not read; check it with the tool that made it"}}
	return &evidence.File{File: f.File, Document: &doc}
}

func (v *Verifier) question(signatures []detached.Signature, sha256 string) detached.Question {
	return detached.Question{Signatures: signatures, SHA256: sha256, Keys: v.policy.Keys, SSHNamespace: v.policy.SSHNamespace}
}

// askDetached is for a content in memory. A fault of the host is kept for [Verifier.Finish].
func (v *Verifier) askDetached(signatures []detached.Signature, sha256 string, content io.Reader) []detached.Answer {
	if len(signatures) == 0 {
		return nil
	}
	answers, err := v.detached(v.question(signatures, sha256), content)
	if err != nil {
		v.mu.Lock()
		defer v.mu.Unlock()
		v.fault = err
	}
	return answers
}

// AskDetached is [detached.Verify], or a host's way to it.
type AskDetached = func(detached.Question, io.Reader) ([]detached.Answer, error)
