package signed

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
)

// detachedEndings are what tools add to a file's name for its signature.
var detachedEndings = []string{".asc", ".pgp", ".sig", ".sign", ".signature", ".gpg", ".minisig", ".sshsig"}

// signatureEndings make a file a signature whatever it holds. Data and encrypted files end in .asc and .pgp too.
var signatureEndings = slices.Concat(detachedEndings[2:], []string{".p7s", ".sigstore", ".sigstore.json", ".intoto.jsonl"})

// signedName gives the name of the file that a signature is named after. Browsers add .txt to what they save.
func signedName(name string) (signed string, isNamed bool) {
	if strings.EqualFold(path.Ext(name), ".txt") {
		name = name[:len(name)-len(".txt")]
	}
	ending := path.Ext(name)
	if !slices.Contains(detachedEndings, strings.ToLower(ending)) {
		return "", false
	}
	return strings.TrimSuffix(name, ending), true
}

// mostGuesses bounds the files that are read for a signature that names none.
const mostGuesses = 4

// candidatesFor gives the files in a signature's folder that it may sign. If it is named after one of them, that is
// the only candidate. Otherwise the candidates are guesses: a valid signature confirms one, and a mismatch is no
// failure.
func candidatesFor(signature *evidence.File, neighbours []*evidence.File) (candidates []*evidence.File, isFirm bool) {
	wanted, isNamed := signedName(signature.Path)
	if !isNamed && !slices.Contains([]string{"sig", "signature"}, strings.TrimSuffix(strings.ToLower(path.Base(signature.Path)), ".txt")) {
		return nil, false
	}
	if f := evidence.FileAt(neighbours, wanted); f != nil {
		return []*evidence.File{f}, true
	}
	// tool.sig may be for tool.tar.gz, and SHA256SUMS.72D7468F.sig for SHA256SUMS.
	first, _ := slices.BinarySearchFunc(neighbours, wanted+".", comparePath)
	for _, f := range neighbours[first:min(first+mostGuesses, len(neighbours))] {
		if strings.HasPrefix(f.Path, wanted+".") {
			candidates = append(candidates, f)
		}
	}
	if f := evidence.FileAt(neighbours, strings.TrimSuffix(wanted, path.Ext(wanted))); f != nil {
		candidates = append(candidates, f)
	}
	if len(candidates) == 0 && len(neighbours) <= mostGuesses {
		return neighbours, false
	}
	return candidates, false
}

func comparePath(f *evidence.File, path string) int { return strings.Compare(f.Path, path) }

// certificateFor gives the file that cosign writes beside a keyless signature, or nil.
func certificateFor(signature *evidence.File, neighbours []*evidence.File) *evidence.File {
	wanted, _ := signedName(signature.Path)
	return cmp.Or(evidence.FileAt(neighbours, wanted+".pem"), evidence.FileAt(neighbours, wanted+".crt"), evidence.FileAt(neighbours, wanted+".cert"))
}

// plainCopyOf gives the file that a signed text was made from, if that still stands beside it: SHA256SUMS for SHA256SUMS.asc, or Release for InRelease.
func plainCopyOf(f *evidence.File, neighbours []*evidence.File) *evidence.File {
	wanted, _ := signedName(f.Path)
	if path.Base(f.Path) == "InRelease" {
		wanted = path.Join(f.Folder(), "Release")
	}
	if plain := evidence.FileAt(neighbours, wanted); plain != nil && plain.SHA256 == f.SignedText {
		return plain
	}
	return nil
}
