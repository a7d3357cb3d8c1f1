//go:build linux

// Package guarantee_test alters bundles that an anchor vouches for. Whenever one
// still passes, what ordinary tools make of it must be what its author had.
//
// For a long run, with a random seed:
//
//	go test ./cmd/assay/guarantee -v -timeout 0 -rapid.checks 100000 -rapid.seed 0
package guarantee_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-verify/assay/internal/testkit/tools"
)

var survey = flag.Bool("survey", false, "report each fault on one line and go on, instead of shrinking the first")

func TestAPassMeansThatNothingWasAltered(t *testing.T) {
	cases := tools.Effort("1200", "12000")
	if testing.Short() {
		cases = "150"
	}
	tools.Seeded(t, cases)
	o, counts := newOracle(t), tallies{}
	rapid.Check(t, func(r *rapid.T) {
		w := o.workspace(r)
		defer w.remove()
		honest := drawHonest(w)
		count := func(stage int) { counts.add(stage, "all", honest.anchor.name, string(honest.form)) }
		count(drawn)
		if !w.passes(honest.pack(), honest.policy) {
			return
		}
		count(honestPassed)
		altered, steps := alter(w, honest)
		if altered.equal(honest.pack()) || !w.passes(altered, honest.policy) {
			return
		}
		count(alteredPassed)
		fault := o.fault(w, honest, altered)
		if fault == "" {
			return
		}
		summary := fmt.Sprintf("%s | %s | %s | %s", honest.anchor.name, honest.form, strings.Join(steps, " + "), fault)
		if !*survey {
			r.Fatalf("an altered bundle passes: %s\nhonest:\n%s\naltered:\n%s", summary, honest.files, altered.files)
		}
		// Reporting after the run keeps rapid from ending the test before the counts are logged.
		t.Cleanup(func() { t.Error("fault:", summary) })
	})
	counts.check(t)
}

// The stages that a case can reach.
const (
	drawn = iota
	honestPassed
	alteredPassed
	stages
)

// tallies counts the cases at each stage, in all and for each anchor and form.
type tallies map[string][stages]int

func (c tallies) add(stage int, groups ...string) {
	for _, group := range groups {
		n := c[group]
		n[stage]++
		c[group] = n
	}
}

// check fails a run in which so little passed that the oracle had no chance to object.
func (c tallies) check(t *testing.T) {
	const enoughToJudge = 200
	for _, group := range slices.Sorted(maps.Keys(c)) {
		n := c[group]
		t.Logf("%-18s %6d cases, %6d honest bundles pass, %6d altered ones pass", group, n[drawn], n[honestPassed], n[alteredPassed])
		switch {
		case n[drawn] < enoughToJudge:
		case n[honestPassed] < n[drawn]/2:
			t.Errorf("%s: too few honest bundles pass", group)
		case n[alteredPassed] < n[honestPassed]/50 && group != archiveDigest:
			t.Errorf("%s: too few harmless alterations pass", group)
		}
	}
}
