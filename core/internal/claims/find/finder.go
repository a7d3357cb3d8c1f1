package find

import (
	"context"
	"slices"

	"github.com/assay-verify/assay/core/internal/claims/claim"
	"github.com/assay-verify/assay/core/internal/evidence"
)

// Finder collects the claims of one file.
type Finder struct {
	evidence.Document
	groups int

	ctx        context.Context
	mostClaims int
	// repeats is nil until there are more than [ManyClaims].
	repeats *repeats
}

// NewFinder gives a finder that stops early once ctx is cancelled or it has found more than mostClaims.
func NewFinder(ctx context.Context, mostClaims int) *Finder {
	return &Finder{ctx: ctx, mostClaims: mostClaims}
}

// fresh gives an empty finder with the same limits, for an attempt whose claims may be discarded.
func (f *Finder) fresh() Finder { return Finder{ctx: f.ctx, mostClaims: f.mostClaims} }

// inner gives a finder for a part of the document, whose claims are adjusted before they are kept.
func (f *Finder) inner() *Finder {
	return &Finder{groups: f.groups, ctx: f.ctx, mostClaims: f.mostClaims - f.ClaimCount()}
}

func (f *Finder) stopped() bool { return f.ClaimCount() > f.mostClaims || f.ctx.Err() != nil }

// Add is like [evidence.Document.Add]. In a document with very many claims, it stores only the position of a repeated one.
func (f *Finder) Add(c claim.Claim) {
	f.Document.Add(c)
	if f.repeats == nil && len(f.Claims) > ManyClaims {
		f.repeats = newRepeats(&f.Document)
	} else if f.repeats != nil {
		f.repeats.foldLast(&f.Document)
	}
}

// Finish gives what was found. The finder is not used afterwards.
func (f *Finder) Finish() evidence.Document {
	if f.repeats != nil {
		f.repeats.finish(&f.Document)
	}
	if cap(f.Claims)-len(f.Claims) > len(f.Claims)/16 { // the claims live until the run ends, so free the spare capacity
		f.Claims = slices.Clone(f.Claims)
	}
	return f.Document
}

func (f *Finder) newGroup() int {
	f.groups++
	return f.groups
}
