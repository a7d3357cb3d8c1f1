package find

import (
	"encoding/binary"
	"hash/maphash"
	"slices"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
)

// ManyClaims is the number of claims above which repeated claims are counted instead of listed. Repeats compress so
// well that a small archive can hold millions.
const ManyClaims = 100_000

// DropRepeats keeps only the first of the claims that say the same, and counts the others.
//
// The claims of a group share a base, so the same name may mean another file in another group.
// A named claim is therefore dropped only where it repeats one of its own group, or
// where its whole group repeats an earlier one.
func DropRepeats(doc evidence.Document) evidence.Document {
	if len(doc.Claims) > 1 {
		newRepeats(&doc).finish(&doc)
	}
	return doc
}

// repeats holds the places of a document's claims, while its Claims hold each different one only once.
type repeats struct {
	seed maphash.Seed
	// byHash gives indices into Claims. Where two different claims have one hash, the later takes the next free number.
	byHash map[uint64]int32
	places []place
}

type place struct{ claim, line, group int32 }

func newRepeats(doc *evidence.Document) *repeats {
	r, claims := &repeats{seed: maphash.MakeSeed(), byHash: map[uint64]int32{}}, doc.Claims
	doc.Claims = claims[:0]
	for _, c := range claims {
		doc.Claims = append(doc.Claims, c)
		r.foldLast(doc)
	}
	return r
}

func withoutPlace(c claim.Claim) claim.Claim {
	c.Line, c.Group = 0, 0
	return c
}

// foldLast notes the place of the document's last claim, and takes the claim off again if it is a repeat.
func (r *repeats) foldLast(doc *evidence.Document) {
	last := int32(len(doc.Claims) - 1)
	c := doc.Claims[last]
	at, content := place{last, int32(c.Line), int32(c.Group)}, withoutPlace(c)
	for hash := maphash.Comparable(r.seed, content); ; hash++ {
		earlier, isTaken := r.byHash[hash]
		if !isTaken {
			r.byHash[hash] = last
			break
		}
		if withoutPlace(doc.Claims[earlier]) == content {
			at.claim, doc.Claims, doc.Repeats = earlier, doc.Claims[:last], doc.Repeats+1
			break
		}
	}
	r.places = append(r.places, at)
}

// finish gives the document a claim for each place that adds something.
func (r *repeats) finish(doc *evidence.Document) {
	if len(r.places) == len(doc.Claims) {
		return
	}
	kept := r.needed(doc.Claims)
	claims := make([]claim.Claim, len(kept))
	for i, at := range kept {
		claims[i] = doc.Claims[at.claim]
		claims[i].Line, claims[i].Group = int(at.line), int(at.group)
	}
	doc.Claims, doc.Repeats = claims, doc.ClaimCount()-len(claims)
}

// needed gives the places that the rule of [DropRepeats] keeps.
func (r *repeats) needed(claims []claim.Claim) []place {
	const none = -1
	groupOf := func(at place) int32 {
		if c := &claims[at.claim]; c.Name == "" && c.Verbatim == "" {
			return none
		}
		return at.group
	}
	seen, members := map[[2]int32]bool{}, map[int32][]byte{}
	places := slices.DeleteFunc(r.places, func(at place) bool {
		group := groupOf(at)
		if seen[[2]int32{group, at.claim}] {
			return true
		}
		seen[[2]int32{group, at.claim}], members[group] = true, binary.AppendVarint(members[group], int64(at.claim))
		return false
	})
	lists, isRepeat := map[string]bool{}, map[int32]bool{}
	return slices.DeleteFunc(places, func(at place) bool {
		group := groupOf(at)
		if list, isFirstPlace := members[group]; isFirstPlace {
			isRepeat[group] = lists[string(list)]
			lists[string(list)] = true
			delete(members, group)
		}
		return isRepeat[group]
	})
}
