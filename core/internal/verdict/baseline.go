package verdict

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/assay-verify/assay/core/check"

	"github.com/assay-verify/assay/core/internal/input/digest"
	"github.com/assay-verify/assay/core/internal/verdict/reworded"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// Baseline is an earlier report. Problems that it already has do not affect the exit code.
type Baseline struct {
	known  map[fingerprint]int
	checks []check.Description
	// lacksIdentities says that the report was written by version 0.1.0, whose findings have no identity field.
	lacksIdentities bool
	// digestsIfNoFigures holds the files' digests if the report has no section on figures, and is otherwise nil. The
	// version that wrote such a report gave its findings about figures other identities.
	digestsIfNoFigures map[string]string
	// own is the digest of the baseline's file. That file may be in the bundle, and its own problems are then not new.
	own     string
	covered map[string]bool
	// figures is nil unless the baseline is a report on figures.
	figures []report.Figure
}

// A fingerprint identifies a problem across runs. It leaves out the line, which changes when a file is edited.
type fingerprint struct {
	id, file, what string
	// bytes is the digest of a file that is at fault, so that a further edit is a new problem.
	bytes string
}

// NewBaseline reads a stored report.
func NewBaseline(data []byte, checks []check.Description) (*Baseline, error) {
	r, figures, err := parseEitherReport(data)
	if err != nil {
		return nil, err
	}
	b := &Baseline{known: map[fingerprint]int{}, checks: checks, own: digest.Sum(data), covered: map[string]bool{}, figures: figures}
	for _, f := range r.Files {
		if f.Covered {
			b.covered[f.Path] = true
		}
	}
	problems := Problems(r, checks)
	b.lacksIdentities = slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Identity == "" })
	digests := digestsOf(r)
	if r.Figures == nil {
		b.digestsIfNoFigures = digests
	}
	for _, p := range problems {
		for _, f := range b.fingerprintsOf(p, digests) {
			if p.Level != LevelAllowed {
				b.known[f]++
			}
		}
	}
	return b, nil
}

func digestsOf(r *report.Report) map[string]string {
	digests := make(map[string]string, len(r.Files))
	for _, f := range r.Files {
		digests[f.Path] = f.SHA256
	}
	return digests
}

func (p Problem) fingerprint(digests map[string]string) fingerprint {
	return fingerprint{p.ID, p.File, p.identity, digests[p.atFault]}
}

// lineNumbers matches a reference such as "data.json:12" in a message.
var lineNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([A-Za-z]\w*):\d+`) })

// fingerprintsOf gives the fingerprints under which the baseline may have a problem. If the baseline has no
// identities, a finding is recognised by its message or, in a file that is unchanged, by its line.
func (b *Baseline) fingerprintsOf(p Problem, digests map[string]string) []fingerprint {
	if !p.isFinding || !b.lacksIdentities && (b.digestsIfNoFigures == nil || !IsFigureCheck(p.ID)) {
		return []fingerprint{p.fingerprint(digests)}
	}
	return []fingerprint{
		{p.ID, p.File, lineNumbers().ReplaceAllString(reworded.Message(p.Message), "$1"), ""},
		{p.ID, p.File, strconv.Itoa(p.Line), digests[p.File]},
	}
}

// AreNew tells, for each of a report's problems, whether the baseline lacks it.
func AreNew(b *Baseline, r *report.Report, problems []Problem) []bool {
	own := slices.IndexFunc(r.Files, func(f report.File) bool { return f.SHA256 == b.own })
	areNew := b.lacks(problems, digestsOf(r))
	for i, p := range problems {
		areNew[i] = areNew[i] && (own < 0 || p.File != r.Files[own].Path)
	}
	return areNew
}

// lacks tells, for each problem, whether it is new. Each of the baseline's problems can excuse only one.
func (b *Baseline) lacks(problems []Problem, digests map[string]string) []bool {
	left, areNew := maps.Clone(b.known), make([]bool, len(problems))
	for i, p := range problems {
		areNew[i] = true
		for _, f := range b.fingerprintsOf(p, digests) {
			if left[f]--; left[f] >= 0 {
				areNew[i] = false
			}
		}
	}
	return areNew
}

// Fingerprints gives each of a report's problems a text that it keeps from one run to the next.
func Fingerprints(r *report.Report, problems []Problem) []string {
	texts, seen := make([]string, len(problems)), map[fingerprint]int{}
	digests := digestsOf(r)
	for i, p := range problems {
		f := p.fingerprint(digests)
		seen[f]++
		texts[i] = fmt.Sprintf("%s:%d", digest.Sum(fmt.Appendf(nil, "%q", f)), seen[f])
	}
	return texts
}

// Judge gives the verdict that a report's new problems earn by themselves, and those problems in words.
func (b *Baseline) Judge(r *report.Report) (report.Verdict, []string) {
	verdict, problems := report.Pass, []string{}
	add := func(earned report.Verdict, words string) {
		if problems = append(problems, words); verdict != report.Fail {
			verdict = earned
		}
	}
	// Requirements are judged separately. One that was already unmet, such as no-warnings, must not hide new problems.
	noWarnings := false
	for _, q := range r.Requirements {
		noWarnings = noWarnings || q.Name == policy.NoWarnings
		isKnown := q.Name == policy.Signed && b.known[fingerprint{id: Requirement, what: q.Name}] > 0
		if !q.Met && q.Name != policy.NoWarnings && !isKnown {
			add(report.Fail, q.Message)
		}
	}
	all := Problems(r, b.checks)
	for i, isNew := range AreNew(b, r, all) {
		p := all[i]
		switch words := p.words() + " [" + p.ID + "]"; {
		case !isNew, p.ID == Requirement:
		case p.Level == LevelFailure, p.Level == LevelWarning && noWarnings:
			add(report.Fail, words)
		case p.Level == LevelReservation:
			add(report.Qualified, words)
		}
	}
	for _, f := range r.Files {
		if f.Status == report.FileRoot && b.covered[f.Path] {
			add(report.Qualified, f.Path+" was covered by a checksum or signature, and no longer is")
		}
	}
	if _, covered := inScope(r); covered == 0 && r.Verdict != report.Pass && len(b.covered) > 0 {
		add(report.Unproven, "no file is covered by a checksum or signature any more")
	}
	return verdict, problems
}
