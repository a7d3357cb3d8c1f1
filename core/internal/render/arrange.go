package render

import (
	"cmp"
	"strings"

	"github.com/assay-verify/assay/core/internal/checks"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

var levels = []Level{LevelFailure, LevelReservation, LevelWarning, LevelNote, LevelAllowed}

var severityLevels = map[report.Severity]Level{report.Error: LevelFailure, report.Warning: LevelWarning, report.Note: LevelNote}

type groupKey struct {
	id    string
	level Level
}

// An arrangement collects items, and the distinct files that they are about.
type arrangement struct {
	items    map[groupKey][]Item
	subjects map[groupKey]map[string]bool
}

func (a arrangement) add(id string, level Level, subject string, item Item) {
	key := groupKey{id, level}
	if a.subjects[key] == nil {
		a.subjects[key] = map[string]bool{}
	}
	a.items[key], a.subjects[key][subject] = append(a.items[key], item), true
}

func reservationLevel(allowed bool) Level {
	if allowed {
		return LevelAllowed
	}
	return LevelReservation
}

// Arrange groups a report's troubles, worst first.
func Arrange(r *report.Report) Review {
	a := arrangement{map[groupKey][]Item{}, map[groupKey]map[string]bool{}}
	for _, c := range r.Claims {
		subject := cmp.Or(c.Target, c.Wanted, c.Name+" "+c.Digest)
		if c.Target == "" && strings.ContainsAny(c.Name, `/\`) { // many documents may name one path from a base that is not here
			subject = c.Name
		}
		item := Item{File: c.Source, Line: c.Line, Message: c.Message, About: c.Target, Subject: subject, identity: c.Digest + subject, atFault: cmp.Or(c.Target, c.Namesake)}
		if c.Status == report.Changed {
			a.add(string(c.Status), LevelFailure, subject, item)
		} else if name := c.Reservation(); name != "" {
			a.add(name, reservationLevel(c.Allowed), subject, item)
		}
	}
	for _, s := range r.Signatures {
		switch item := (Item{File: s.Source, Line: s.Line, Message: s.Message, atFault: s.Source}); s.Status {
		case report.Invalid:
			a.add(string(s.Status), LevelFailure, phrase.Place(s.Source, s.Line), item)
		case report.UnknownSigner:
			item.identity, item.atFault = s.Signer, ""
			a.add(policy.UnknownSigner, reservationLevel(s.Allowed), s.Source, item)
		case report.Unsupported:
			a.add(policy.Unread, reservationLevel(s.Allowed), s.Source, item)
		}
	}
	for _, q := range r.Requirements {
		if !q.Met {
			a.add(requirementTopic, LevelFailure, q.Message, Item{Message: q.Message})
		}
	}
	for _, f := range r.Files {
		if f.Status == report.FileUncovered {
			a.add(policy.Uncovered, reservationLevel(f.Allowed), f.Path, Item{File: f.Path})
		}
		if f.Unsigned {
			a.add(policy.Unsigned, LevelReservation, f.Path, Item{File: f.Path, atFault: f.Path})
		}
		for _, u := range f.Unread {
			a.add(policy.Unread, reservationLevel(u.Allowed), f.Path, Item{File: f.Path, Line: u.Line, Message: u.Message, atFault: f.Path})
		}
	}
	for _, f := range r.Findings {
		a.add(f.Check, severityLevels[f.Severity], f.File, Item{File: f.File, Line: f.Line, Message: f.Message})
	}
	return Review{Verdict: r.Verdict, Meaning: meanings[r.Verdict], Headline: r.Headline, Caveat: r.Caveat,
		Tally: tally(r), Coverage: coverage(r), Groups: a.groups(), Chains: chains(r), Missing: missing(r)}
}

func (a arrangement) groups() []Group {
	groups := []Group{}
	for _, level := range levels {
		for _, t := range topics {
			if key := (groupKey{t.id, level}); a.items[key] != nil {
				groups = append(groups, Group{t.id, level, phrase.Count(len(a.subjects[key]), t.one, t.many), t.remedy, a.items[key]})
			}
		}
		for _, c := range checks.All {
			if items := a.items[groupKey{c.ID, level}]; items != nil {
				groups = append(groups, Group{c.ID, level, c.Title + " (" + phrase.Number(len(items)) + ")", c.Remedy, items})
			}
		}
	}
	return groups
}

func tally(r *report.Report) string {
	if len(r.Claims) == 0 {
		return "No digest is stated anywhere."
	}
	counts := map[report.Status]int{}
	for _, c := range r.Claims {
		counts[c.Status]++
	}
	parts := []string{}
	for _, status := range []report.Status{report.Match, report.Changed, report.Explained, report.Redacted, report.Absent, report.Opaque} {
		if n := counts[status]; n > 0 {
			parts = append(parts, phrase.Number(n)+" "+string(status))
		}
	}
	if counts[report.Opaque] > 0 {
		parts[len(parts)-1] += " (about no file here)"
	}
	return phrase.Count(len(r.Claims), "claim", "claims") + ": " + strings.Join(parts, ", ") + "."
}
