package verdict

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-verify/assay/core/internal/evidence"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// A scope tells which files and claims affect the verdict. If the policy has no "only" patterns, all do.
type scope struct {
	policy policy.Policy
	trust  evidence.Trust
	inside map[*evidence.File]bool
	// relevant holds the files inside the scope, those on an anchor's chain, and every document that covers one of them.
	// Otherwise a manifest outside the scope could be edited along with the file that it lists.
	relevant map[*evidence.File]bool
}

func newScope(b *evidence.Bundle, p policy.Policy) *scope {
	s := &scope{policy: p, trust: b.Trust}
	if len(p.Only) == 0 {
		return s
	}
	s.inside, s.relevant = map[*evidence.File]bool{}, map[*evidence.File]bool{}
	var queue []*evidence.File
	for _, f := range b.Files {
		s.inside[f] = p.InScope(f.Path)
		if s.inside[f] || b.Trust.Vouches(f) || s.recordsLink(f) {
			queue = append(queue, f)
		}
	}
	restsOn := map[*evidence.File][]*evidence.File{}
	for _, c := range b.Claims {
		for _, about := range []*evidence.File{c.Target, c.Disputes} {
			if about != nil {
				restsOn[about] = append(restsOn[about], c.Source, c.Receipt)
			}
		}
		if s.mayMissFileInScope(c) {
			queue = append(queue, c.Source)
		}
	}
	for _, f := range b.Files {
		for _, signature := range f.Signatures {
			if target := b.At(signature.Target); target != nil {
				restsOn[target] = append(restsOn[target], f)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if f := queue[0]; f != nil && !s.relevant[f] {
			s.relevant[f], queue = true, append(queue, restsOn[f]...)
		}
	}
	return s
}

func (s *scope) isSet() bool                      { return s.inside != nil }
func (s *scope) contains(f *evidence.File) bool   { return !s.isSet() || s.inside[f] }
func (s *scope) isRelevant(f *evidence.File) bool { return !s.isSet() || s.relevant[f] }

// affectsVerdict reports whether a claim counts. A claim under an anchor always does, since a changed or missing
// document on the chain may have been the one that named a file in scope.
func (s *scope) affectsVerdict(c *evidence.Claim) bool {
	return s.contains(c.Source) || s.trust.Vouches(c.Source) || s.relevant[c.Target] || s.relevant[c.Disputes] || s.mayMissFileInScope(c)
}

func (s *scope) recordsLink(f *evidence.File) bool {
	for _, link := range f.Links {
		if s.policy.InScope(path.Join(f.Folder(), link.Path)) {
			return true
		}
	}
	return false
}

// mayMissFileInScope reports whether a claim may name a path in scope whose file is missing or has been moved.
func (s *scope) mayMissFileInScope(c *evidence.Claim) bool {
	isFoundElsewhere := c.Target != nil && c.Name != "" && (!c.Firm || c.Cause == report.Renamed || c.Cause == report.Compressed)
	if c.Status != report.Absent && !isFoundElsewhere {
		return false
	}
	name := strings.ReplaceAll(c.Name, `\`, "/")
	// Prose finds a file by its bare name in any folder, so one that is gone may have been inside.
	if c.Status == report.Absent && !c.Firm && name != "" && !strings.Contains(name, "/") {
		return true
	}
	places := []string{c.Wanted, path.Join(c.Source.Folder(), name)}
	// Where the name's base is not known, it may start at any folder above the document, or at another machine's root.
	if !c.Firm {
		for folder := c.Source.Folder(); folder != "" && folder != "."; folder = path.Dir(folder) {
			places = append(places, path.Join(folder, name))
		}
		for more := true; more; _, name, more = strings.Cut(name, "/") {
			places = append(places, name)
		}
	}
	return slices.ContainsFunc(places, func(place string) bool { return place != "" && s.policy.InScope(place) })
}

// narrowFindings drops the findings about files that do not affect the verdict. A check that loses all its findings
// is not listed.
func (j *judge) narrowFindings() {
	if !j.scope.isSet() {
		return
	}
	j.Findings = slices.DeleteFunc(slices.Clone(j.Findings), func(f report.Finding) bool {
		file := j.At(f.File)
		// A caller's check, whose ID has a slash, may name a folder or a missing file that bears on those in scope.
		if f.File == "" || file == nil && strings.Contains(f.Check, "/") {
			return false
		}
		return !j.Policy.InScope(f.File) && (IsFigureCheck(f.Check) || !j.scope.isRelevant(file))
	})
	found := map[string]bool{}
	for _, f := range j.Findings {
		found[f.Check] = true
	}
	j.report.Findings = j.Findings
	j.report.Checks = slices.DeleteFunc(slices.Clone(j.Checks), func(c report.Check) bool { return c.Outcome == report.Found && !found[c.ID] })
	j.report.Summaries = slices.DeleteFunc(slices.Clone(j.Summaries), func(s report.Summary) bool { return !j.Policy.InScope(s.File) })
	j.report.Figures = &NarrowFigures(j.Figures, j.Policy).Counts
	j.report.Scope = &report.Scope{Only: slices.Clone(j.Policy.Only)}
}

// inScope gives the number of files that must be accounted for, and how many of them are covered.
func inScope(r *report.Report) (files, covered int) {
	if r.Scope != nil {
		return r.Scope.Files, r.Scope.Covered
	}
	return r.Bundle.Files, r.Bundle.Covered
}

// scopeHeadline is the headline's sentence on the scope, or "".
func (j *judge) scopeHeadline() string {
	if !j.scope.isSet() {
		return ""
	}
	return "The scope is " + phrase.List(j.Policy.Only, mostNamed) + ", which leaves out " + phrase.Count(len(j.Files)-j.report.Scope.Files, "file", "files") + "."
}

func (j *judge) scopeNotes() []string {
	if !j.scope.isSet() {
		return nil
	}
	sentences := []string{"Only the files that match " + phrase.List(j.Policy.Only, len(j.Policy.Only)) + " must be accounted for. The others were read only to find checksums and the files that they name."}
	changed := map[*evidence.File]bool{}
	for _, c := range j.Claims {
		if c.Status == report.Changed && !j.scope.affectsVerdict(c) {
			changed[c.Target] = true
		}
	}
	var names []string
	for _, f := range j.Files {
		if changed[f] && j.stateOf(f).worstStatus != report.FileChanged {
			names = append(names, f.Path)
		}
	}
	if len(names) > 0 {
		sentences = append(sentences, "Outside the scope, "+phrase.List(names, mostNamed)+phrase.Agree(len(names), " has", " have")+" changed. That does not affect the verdict.")
	}
	return sentences
}
