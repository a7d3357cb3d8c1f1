package verdict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Level is what a problem does to the verdict.
type Level string

// The levels, worst first.
const (
	LevelFailure     Level = "failure"
	LevelReservation Level = "reservation"
	LevelWarning     Level = "warning"
	LevelNote        Level = "note"
	LevelAllowed     Level = "allowed"
)

// Problem is one thing in a report that bears on the verdict, or that a reviewer should hear of.
type Problem struct {
	// ID is the name of the status, reservation or check.
	ID    string
	Level Level
	// File is empty where it concerns the whole bundle, and Line is 0 where it concerns the whole file.
	File    string
	Line    int
	Message string
	// About is the file that it concerns, where that is here and is not File.
	About string
	// Subject is what a group's title counts. Problems of one kind with the same subject count once.
	Subject string
	// IsClaim says that the problem is the status of a claim.
	IsClaim bool

	// identity tells the problem from others of its kind and file, whatever its message says.
	identity string
	// atFault is the file that the problem is about, if editing that file again should count as a new problem. Otherwise it is "".
	atFault   string
	isFinding bool
}

// Requirement is the ID of a requirement that is not met.
const Requirement = "requirement"

var levels = []Level{LevelFailure, LevelReservation, LevelWarning, LevelNote, LevelAllowed}

var severityLevels = map[report.Severity]Level{report.Error: LevelFailure, report.Warning: LevelWarning, report.Note: LevelNote}

// kinds are the problems that no check reports, in the order in which a reader should hear of them.
var kinds = []string{
	string(report.Changed), string(report.Invalid), Requirement, policy.Unread, policy.Inside, policy.UnknownSigner, policy.Unsigned, policy.Unpinned, policy.Link,
	string(report.Appended), string(report.NamesakeDiffers), string(report.Absent), string(report.Redacted), string(report.LFSPointer),
	string(report.Renamed), string(report.Compressed), string(report.LineEndings), string(report.FinalNewline), string(report.BOM),
	string(report.JSONFormatting), policy.Uncovered,
}

// Problems lists a report's problems, worst first, and those of one kind together.
func Problems(r *report.Report, checks []check.Description) []Problem {
	problems := slices.Concat(claimProblems(r), signatureProblems(r), fileProblems(r))
	for _, q := range r.Requirements {
		if !q.Met {
			problems = append(problems, Problem{ID: Requirement, Level: LevelFailure, Message: q.Message, Subject: q.Message, identity: q.Name + q.Digest})
		}
	}
	problems = append(problems, FindingProblems(r.Findings)...)
	rank := map[string]int{}
	for _, id := range kinds {
		rank[id] = len(rank) + 1
	}
	for _, c := range DescribeChecks(r, checks) {
		rank[c.ID] = len(rank) + 1
	}
	// A stored report may have a kind of reservation that this version does not know.
	problems = slices.DeleteFunc(problems, func(p Problem) bool { return rank[p.ID] == 0 })
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(slices.Index(levels, a.Level), slices.Index(levels, b.Level)), cmp.Compare(rank[a.ID], rank[b.ID]))
	})
	return problems
}

// DescribeChecks adds to the built-in checks the others that have findings in a report: those that a
// program added, and those of another version of assay.
func DescribeChecks(r *report.Report, builtIn []check.Description) []check.Description {
	described, isKnown := slices.Clip(builtIn), map[string]bool{}
	for _, c := range builtIn {
		isKnown[c.ID] = true
	}
	listed := map[string]report.Check{}
	for _, c := range r.Checks {
		listed[c.ID] = c
	}
	for _, f := range r.Findings {
		if id := f.Check; !isKnown[id] {
			isKnown[id] = true
			described = append(described, check.Description{ID: id, Title: cmp.Or(listed[id].Title, id), Remedy: listed[id].Remedy})
		}
	}
	return described
}

// FindingProblems gives a problem for each finding, in the same order.
func FindingProblems(findings []report.Finding) []Problem {
	problems := make([]Problem, len(findings))
	for i, f := range findings {
		problems[i] = Problem{ID: f.Check, Level: severityLevels[f.Severity], File: f.File, Line: f.Line, Message: f.Message, identity: f.Identity, isFinding: true}
	}
	return problems
}

// Failures describes the first few problems that make a report fail.
func Failures(r *report.Report, checks []check.Description) string {
	var failures []string
	for _, p := range Problems(r, checks) {
		if p.Level == LevelFailure {
			failures = append(failures, p.words())
		}
	}
	return phrase.List(failures, mostNamed)
}

func (p Problem) words() string {
	return strings.Trim(phrase.Place(p.File, p.Line)+": "+p.Message, ": ")
}

func reservationLevel(allowed bool) Level {
	if allowed {
		return LevelAllowed
	}
	return LevelReservation
}

func claimProblems(r *report.Report) (problems []Problem) {
	for _, c := range r.Claims {
		id, level := c.Reservation(), reservationLevel(c.Allowed)
		if c.Status == report.Changed {
			id, level = string(c.Status), LevelFailure
		} else if id == "" {
			continue
		}
		subject := cmp.Or(c.Target, c.Wanted, c.Name+" "+c.Digest)
		if c.Target == "" && strings.ContainsAny(c.Name, `/\`) { // many documents may name one path from a base that is not here
			subject = c.Name
		}
		problems = append(problems, Problem{ID: id, Level: level, File: c.Source, Line: c.Line, Message: c.Message, About: c.Target,
			Subject: subject, IsClaim: true, identity: c.Digest + subject, atFault: cmp.Or(c.Target, c.Namesake)})
	}
	return problems
}

func signatureProblems(r *report.Report) (problems []Problem) {
	for _, s := range r.Signatures {
		p := Problem{Level: reservationLevel(s.Allowed), File: s.Source, Line: s.Line, Message: s.Message, Subject: s.Source, atFault: s.Source}
		switch s.Status {
		case report.Invalid:
			p.ID, p.Level, p.Subject = string(s.Status), LevelFailure, phrase.Place(s.Source, s.Line)
		case report.UnknownSigner:
			p.ID, p.identity, p.atFault = policy.UnknownSigner, s.Signer, ""
		case report.Unsupported:
			p.ID = policy.Unread
		default:
			continue
		}
		problems = append(problems, p)
	}
	return problems
}

func fileProblems(r *report.Report) (problems []Problem) {
	outside := map[string]bool{}
	if r.Scope != nil {
		for _, path := range r.Scope.Outside {
			outside[path] = true
		}
	}
	for _, f := range r.Files {
		if f.Status == report.FileUncovered && !outside[f.Path] {
			problems = append(problems, Problem{ID: policy.Uncovered, Level: reservationLevel(f.Allowed), File: f.Path, Subject: f.Path})
		}
		if f.Unsigned {
			problems = append(problems, Problem{ID: policy.Unsigned, Level: LevelReservation, File: f.Path, Subject: f.Path, atFault: f.Path})
		}
		if f.Unpinned {
			problems = append(problems, Problem{ID: policy.Unpinned, Level: LevelReservation, File: f.Path, Subject: f.Path, atFault: f.Path})
		}
		for _, u := range f.Unread {
			problems = append(problems, Problem{ID: policy.Unread, Level: reservationLevel(u.Allowed), File: f.Path, Line: u.Line, Message: u.Message,
				Subject: f.Path, atFault: f.Path})
		}
	}
	for _, l := range r.Links {
		if l.Message != "" {
			problems = append(problems, Problem{ID: policy.Link, Level: reservationLevel(l.Allowed), File: l.Path, Message: l.Message, Subject: l.Path, identity: l.Target})
		}
	}
	for _, a := range r.Archives {
		if a.Message != "" {
			problems = append(problems, Problem{ID: policy.Inside, Level: reservationLevel(a.Allowed), File: a.Path, Message: a.Message, Subject: a.Path, atFault: a.Path})
		}
	}
	return problems
}
