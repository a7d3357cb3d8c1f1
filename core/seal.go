package core

import (
	"context"
	"crypto"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-verify/assay/core/internal/checks/typed/links"
	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/trust/intoto"
	"github.com/assay-verify/assay/core/internal/trust/keys"
)

// The names of the files that [Seal] makes.
const (
	SealList      = "SHA256SUMS"
	SealSignature = "SHA256SUMS.intoto.jsonl"
	SealRecord    = "redactions.json"
	SealLinks     = "SHA256SUMS.links.json"
)

// SealOptions say how a folder is sealed.
type SealOptions struct {
	// Key, if set, signs the list.
	Key crypto.Signer
	// Originals, if set, holds the files as they were before private data was removed from them, under the same paths.
	// The seal then records the digest of each original beside that of its edited copy.
	Originals *Input
	// Progress is as in [Options].
	Progress func(done, total int64)
}

// Sealed is what [Seal] gives.
type Sealed struct {
	// Files holds the content of each file to write into the folder's root, by its name.
	Files map[string][]byte
	// Changes says, in a line for each file and link, what differs from the seal that this one replaces.
	Changes []string
	// Result is what a reviewer who trusts the key will get, once those files are in the folder.
	Result
}

// Seal makes the files with which others can verify a folder: a checksum list, a record of its symbolic links if it has any, and,
// as the options ask, a signature and a redaction record. They replace any earlier files of those names. Seal itself writes nothing.
func Seal(ctx context.Context, in Input, opts SealOptions) (*Sealed, error) {
	earlier, err := readEarlierSeal(in)
	if err != nil {
		return nil, err
	}
	in.Files = slices.DeleteFunc(slices.Clone(in.Files), func(f File) bool {
		return f.Path == SealList || f.Path == SealSignature || f.Path == SealLinks || f.Path == SealRecord && opts.Originals != nil
	})
	plain, err := Verify(ctx, in, Options{Progress: opts.Progress})
	if err != nil {
		return nil, err
	}
	if len(plain.files) == 0 {
		return nil, &Refusal{Reason: "there are no files to seal"}
	}
	digests, sealed := plain.digests(), &Sealed{Files: map[string][]byte{}}
	if opts.Originals != nil {
		if sealed.Files[SealRecord], err = recordRedactions(ctx, &evidence.Bundle{Files: plain.files}, opts); err != nil {
			return nil, err
		}
		digests[SealRecord] = digest.Sum(sealed.Files[SealRecord])
	}
	targets := plain.targets()
	sealed.Changes = earlier.changesTo(digests, targets)
	// An earlier record is replaced even where no link is left, since it would contradict the folder.
	if len(targets) > 0 || earlier.targets != nil {
		if sealed.Files[SealLinks], err = recordLinks(targets); err != nil {
			return nil, err
		}
		digests[SealLinks] = digest.Sum(sealed.Files[SealLinks])
	}
	sealed.Files[SealList] = listing(digests)
	var reviewer Policy
	if opts.Key != nil {
		key := keys.Encode(opts.Key.Public())
		if reviewer, err = reviewer.WithSigner(key); err != nil {
			return nil, err
		}
		if sealed.Files[SealSignature], err = intoto.SignSeal(opts.Key, key, intoto.NewSubject(SealList, digest.Sum(sealed.Files[SealList]))); err != nil {
			return nil, err
		}
	}
	result, err := Verify(ctx, withSeal(in, digests, sealed.Files), Options{Policy: reviewer})
	if err != nil {
		return nil, err
	}
	sealed.Result = *result
	return sealed, nil
}

// digests gives each file's SHA-256 by its own path, which a report may have to spell otherwise.
func (r *Result) digests() map[string]string {
	digests := make(map[string]string, len(r.files))
	for _, f := range r.files {
		digests[f.Path] = f.SHA256
	}
	return digests
}

// targets gives where each symbolic link leads.
func (r *Result) targets() map[string]string {
	targets := map[string]string{}
	for _, link := range r.links {
		if link.Target != "" {
			targets[link.Path] = link.Target
		}
	}
	return targets
}

func recordLinks(targets map[string]string) ([]byte, error) {
	record := links.Record{Schema: links.Schema, Links: []links.Link{}}
	for _, path := range slices.Sorted(maps.Keys(targets)) {
		if !utf8.ValidString(path + "/" + targets[path]) {
			return nil, &Refusal{Path: phrase.Valid(path), Reason: "the name or the target of this link is not UTF-8, so it cannot be recorded; rename it"}
		}
		record.Links = append(record.Links, links.Link{Path: path, Target: targets[path]})
	}
	encoded, err := json.MarshalIndent(record, "", "  ")
	return append(encoded, '\n'), err
}

func listing(digests map[string]string) []byte {
	var list []byte
	for _, path := range slices.Sorted(maps.Keys(digests)) {
		name := path
		if name == "-" || strings.TrimSpace(name) == "" { // the standard input, or no name at all
			name = "./" + name
		}
		list = append(list, evidence.ListingLine(digests[path], name)...)
	}
	return list
}

// withSeal gives the folder as it will be. What was hashed once is not hashed again.
func withSeal(in Input, digests map[string]string, seal map[string][]byte) Input {
	for i, f := range in.Files {
		if sum, _ := hex.DecodeString(digests[f.Path]); len(sum) == sha256.Size {
			in.Files[i].SHA256 = func() ([32]byte, error) { return [32]byte(sum), nil }
		}
	}
	for name, data := range seal {
		in.Files = append(in.Files, NewFile(name, data))
	}
	return in
}
