package signed

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/phrase"
)

// An OpenSSF model signature is a Sigstore bundle around a statement whose predicate lists
// the model's files. Its subject is no file, but the SHA-256 of their raw digests in order.
const (
	modelTypes = "https://model_signing/"
	modelType  = modelTypes + "signature/v1.0"
)

func (r *reader) claimModel(s statement) {
	subject := first(s.root.Get("subject"))
	r.file.SignedFolder = strings.Clone(subject.Get("name").Text())
	all, isSharded := sha256.New(), s.root.Get("predicate", "serialization", "method").Text() == "shards"
	for resource := range s.root.Get("predicate", "resources").Children() {
		raw, _ := hex.DecodeString(resource.Get("digest").Text()) // what is not hex spoils the subject
		all.Write(raw)
		if isSharded {
			continue
		}
		name, label := resource.Get("name").Text(), resource.Get("algorithm").Text()
		c, ok := r.claimOf(s.lineOf(resource), name, label, resource.Get("digest").Text())
		if c.Tie = claim.Listed; name == "." {
			c.Name, c.Tie, c.Subject = subject.Get("name").Text(), claim.Stated, true
		}
		if ok {
			r.file.Add(c)
		}
		if !c.Algorithm.Computed() {
			r.file.MarkUnread(c.Line, fmt.Sprintf("%s is hashed with %s, which assay does not compute", phrase.Clip(name, 80), phrase.Clip(label, 40)))
		}
	}
	if isSharded {
		r.file.MarkUnread(s.lineOf(s.root), "the model was hashed in shards, which assay does not recompute; check it with model_signing")
	}
	stated := subject.Get("digest", "sha256")
	if !strings.EqualFold(stated.Text(), digest.Hex(all)) {
		r.fault(s.lineOf(s.root), "the subject is not the SHA-256 of the digests of the model's files")
		return
	}
	r.file.Add(claim.Claim{Line: s.lineOf(stated), Algorithm: digest.SHA256, Digest: stated.Text(), Size: claim.NoSize, Recomputed: "resources"})
}
