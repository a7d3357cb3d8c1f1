package bind

import (
	"context"
	"slices"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/report"
)

// A rule is one way to tell what a claim is about. The manual explains each with an example.
type rule struct {
	// name appears in the report, and never changes.
	name string
	// try reports whether the rule applies. If so, it has resolved the claim's name or set its status.
	try func(*Binder, *binding) bool
}

// A round tries its rules in order on each claim that takes accepts. Later rounds use the matches of earlier ones.
type round struct {
	prepare func(*Binder)
	takes   func(*binding) bool
	rules   []rule
}

var guesses = []rule{
	{"itself", (*Binder).ofItself},
	{"digest", (*Binder).byDigestAlone},
	{"similar-path", (*Binder).bySimilarPath},
	{"subject", (*Binder).asSubject},
	{"other-name", (*Binder).underAnotherName},
	{"namesake", (*Binder).byNamesake},
}

var rounds = []round{
	{takes: (*binding).isOpen, rules: []rule{
		{"anchored-name", asRuled(evidence.ByName)},
		{"anchored-digest", asRuled(evidence.ByDigest)},
		{"subtree", (*Binder).ofSubtree},
		{"other-algorithm", (*Binder).ofOtherAlgorithm},
	}},
	{takes: (*binding).isUnplaced, rules: []rule{
		{"stated-base", fromBase(func(c *binding, _ string) bool { return c.Base != "" })},
		{"own-folder", fromBase(func(c *binding, folder string) bool { return folder == c.group.ownFolder })},
		{"root", fromBase(func(_ *binding, folder string) bool { return folder == "" })},
		{"proven-folder", fromBase(func(*binding, string) bool { return true })},
	}},
	{prepare: (*Binder).provePrefixes, takes: (*binding).isUnplaced, rules: []rule{
		{"proven-prefix", (*Binder).withoutPrefix},
	}},
	// Named claims choose among identical files first.
	{prepare: (*Binder).strengthenProvenGroups, takes: func(c *binding) bool { return c.path != "" && c.isGuessable() }, rules: guesses},
	{takes: func(c *binding) bool { return c.path == "" && c.isGuessable() }, rules: guesses},
}

// These rules apply after the files have been read again, to the claims that no rule above has bound.
const (
	ruleConverted = "converted"
	ruleRedaction = "redaction"
	ruleContext   = "context"
	ruleNotFound  = "not-found"
)

// Rules lists the name of every rule, in the order in which they are tried.
func Rules() []string {
	var names []string
	for _, r := range rounds {
		for _, rule := range r.rules {
			if !slices.Contains(names, rule.name) {
				names = append(names, rule.name)
			}
		}
	}
	return append(names, ruleConverted, ruleRedaction, ruleContext, ruleNotFound)
}

func (r round) run(ctx context.Context, b *Binder) error {
	if r.prepare != nil {
		r.prepare(b)
	}
	for _, c := range b.claims {
		if !r.takes(c) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, rule := range r.rules {
			if rule.try(b, c) {
				c.Rule = rule.name
				break
			}
		}
	}
	return nil
}

func (c *binding) isOpen() bool     { return c.Status == "" }
func (c *binding) isUnplaced() bool { return c.Status == "" && c.path != "" && !c.Firm }

// asRuled makes a rule that binds a claim to the file that package trust chose for it.
func asRuled(force evidence.Force) func(*Binder, *binding) bool {
	return func(b *Binder, c *binding) bool {
		if c.ruling.Force != force || c.ruling.Target == nil {
			return false
		}
		b.place(c, c.ruling.Target.Path, c.ruling.Target)
		return true
	}
}

func (*Binder) ofSubtree(c *binding) bool {
	if c.Recomputed != "" {
		c.Status, c.Message = report.Match, "recomputed from "+c.Recomputed+" in the same document"
	}
	return c.Recomputed != ""
}

func (*Binder) ofOtherAlgorithm(c *binding) bool {
	if !c.Algorithm.Computed() {
		c.markOpaque(c.Demotion)
	}
	return !c.Algorithm.Computed()
}
