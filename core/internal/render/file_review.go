package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/report"
)

// FileReview is what a report says of one file.
type FileReview struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
	Share
	// Backers are the signatures and the expected digest that cover the file, directly or through other files.
	Backers []Backer `json:"backers"`
	// Claims are all that are about it, worst first.
	Claims []Item `json:"claims"`
}

// Backer is a signature or an expected digest that covers one file.
type Backer struct {
	// Status is that of the signature, or expected.
	Status string `json:"status"`
	// Sentence names the signer, and says whether the user trusts them.
	Sentence string `json:"sentence"`
	// Through are the files that lead from it to the one under review.
	Through []string `json:"through"`
}

const expected = "expected"

// unchangedBy gives the sentence for a covered file, by the status of its best backer.
var unchangedBy = map[string]string{
	string(report.Trusted):       "A signature that you trust shows that this file is unchanged.",
	expected:                     "The checksum that you gave shows that this file is unchanged.",
	string(report.UnknownSigner): "This file is unchanged since it was signed, but that signature is not trusted.",
}

var claimsWorstFirst = []report.Status{report.Changed, report.Absent, report.Explained, report.Redacted, report.Opaque, report.Match}

// ReviewFile arranges what a report says of its i-th file.
func ReviewFile(r *report.Report, i int) FileReview {
	f := r.Files[i]
	review := FileReview{Bytes: f.Bytes, SHA256: f.SHA256, Share: shareOf(r, f), Claims: []Item{},
		Backers: append([]Backer{}, slices.Concat(trustedSigners(r, f), expectedDigest(r, f), otherSigners(r, f))...)}
	if f.Status == report.FileCovered {
		review.Meaning = "This file has the checksum that another file states. No signature vouches for it."
		if len(review.Backers) > 0 {
			review.Meaning = cmp.Or(unchangedBy[review.Backers[0].Status], review.Meaning)
		}
	}
	for _, c := range r.Claims {
		if c.Target == f.Path || c.Namesake == f.Path {
			review.Claims = append(review.Claims, Item{File: c.Source, Line: c.Line, Status: c.Status, Message: cmp.Or(c.Message, "states this checksum")})
		}
	}
	slices.SortStableFunc(review.Claims, func(a, b Item) int {
		return cmp.Compare(slices.Index(claimsWorstFirst, a.Status), slices.Index(claimsWorstFirst, b.Status))
	})
	return review
}

// chainTo gives the files from an anchor's down to f, or nil where f is on no such chain.
func chainTo(r *report.Report, f report.File, before func(report.File) string) []string {
	if before(f) == "" {
		return nil
	}
	chain := []string{f.Path}
	// A stored report could have been edited into a loop.
	for by := before(f); by != "" && !slices.Contains(chain, by); {
		chain = slices.Insert(chain, 0, by)
		if i := slices.IndexFunc(r.Files, func(each report.File) bool { return each.Path == by }); i >= 0 {
			by = before(r.Files[i])
		}
	}
	return chain
}

// trustedSigners gives the trusted signatures that cover f. It follows only the chains that the report records,
// since a matching digest does not always pass trust on.
func trustedSigners(r *report.Report, f report.File) (backers []Backer) {
	chain := chainTo(r, f, func(each report.File) string { return each.TrustedBy })
	for _, s := range r.Signatures {
		if s.Status != report.Trusted || chain == nil {
			continue
		}
		if s.Source == chain[0] && (s.Target == "" || len(chain) == 1 || s.Target == chain[1]) {
			backers = append(backers, backerOf(s, chain))
		} else if s.Target == chain[0] {
			backers = append(backers, backerOf(s, append([]string{s.Source}, chain...)))
		}
	}
	return backers
}

func expectedDigest(r *report.Report, f report.File) []Backer {
	chain := chainTo(r, f, func(each report.File) string { return each.PinnedBy })
	if chain == nil {
		return nil
	}
	for _, file := range []string{chain[0], ""} {
		if i := slices.IndexFunc(r.Requirements, func(q report.Requirement) bool { return q.Met && q.Digest != "" && q.File == file }); i >= 0 {
			sentence := "The checksum that you gave, " + phrase.Short(r.Requirements[i].Digest) + ", is that of " + cmp.Or(file, "the evidence as a whole") + "."
			return []Backer{{expected, sentence, chain[:len(chain)-1]}}
		}
	}
	return []Backer{{expected, "A checksum that you gave is that of " + chain[0] + ".", chain[:len(chain)-1]}}
}

// otherSigners finds the signatures that are not trusted, on the file or on any that lead to it by matching digests.
func otherSigners(r *report.Report, f report.File) (backers []Backer) {
	on := map[string][]report.Signature{}
	for _, s := range r.Signatures {
		if s.Status != report.Trusted {
			if on[s.Source] = append(on[s.Source], s); s.Target != "" {
				on[s.Target] = append(on[s.Target], s)
			}
		}
	}
	if len(on) == 0 {
		return nil
	}
	statedIn := map[string][]string{}
	for _, c := range r.Claims {
		if c.Status == report.Match {
			statedIn[c.Target] = append(statedIn[c.Target], c.Source)
		}
	}
	seen := map[string]bool{f.Path: true}
	for chains := [][]string{{f.Path}}; len(chains) > 0; chains = chains[1:] {
		chain := chains[0]
		for _, s := range on[chain[0]] {
			if s.Source != chain[0] {
				backers = append(backers, backerOf(s, append([]string{s.Source}, chain...)))
			} else if s.Target == "" || len(chain) == 1 {
				backers = append(backers, backerOf(s, chain))
			}
		}
		for _, source := range statedIn[chain[0]] {
			if !seen[source] {
				seen[source], chains = true, append(chains, append([]string{source}, chain...))
			}
		}
	}
	slices.SortStableFunc(backers, func(a, b Backer) int {
		return trueFirst(a.Status == string(report.UnknownSigner), b.Status == string(report.UnknownSigner))
	})
	return backers
}

// backerOf describes the signature at the start of a chain of files.
func backerOf(s report.Signature, chain []string) Backer {
	signer := cmp.Or(s.Signer, "an unnamed signer")
	var reason, sentence string
	if s.Message != "" {
		reason = ": " + strings.TrimSuffix(s.Message, ".")
	}
	switch s.Status {
	case report.Trusted:
		sentence = "Signed by " + signer + ", whom you trust."
	case report.UnknownSigner:
		sentence = "Signed by " + signer + ", whom you have not said that you trust" + reason + "."
	case report.Invalid:
		sentence = "A signature is invalid" + reason + "."
	default:
		sentence = "A signature could not be checked" + reason + "."
	}
	return Backer{string(s.Status), sentence, chain[:len(chain)-1]}
}
