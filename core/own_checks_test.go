package core_test

import (
	"context"
	"errors"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/check"
	"github.com/assay-verify/assay/core/policy"
	"github.com/assay-verify/assay/core/report"
)

// noTODO finds each log that holds the word.
var noTODO = check.Check{ID: "acme/no-todo", Severity: report.Error, Title: "Unfinished logs", Remedy: "Finish the run.",
	Run: func(_ context.Context, pass *check.Pass) (found []report.Finding, _ error) {
		err := pass.ReadFiles("*.log", func(path string, content io.Reader) error {
			text, err := io.ReadAll(content)
			if strings.Contains(string(text), "TODO") {
				found = append(found, report.Finding{File: path, Line: 1, Message: "it is unfinished"})
			}
			return err
		})
		return found, err
	}}

func withOwn(checks ...check.Check) core.Options { return core.Options{Checks: checks} }

func running(run func(*check.Pass) ([]report.Finding, error)) check.Check {
	return check.Check{ID: "acme/test", Severity: report.Error, Run: func(_ context.Context, pass *check.Pass) ([]report.Finding, error) { return run(pass) }}
}

// withList gives the files with a checksum list of them all.
func withList(t *testing.T, f files) files {
	sealed, err := core.Seal(t.Context(), f.input(), core.SealOptions{})
	if err != nil {
		t.Fatal(err)
	}
	f = maps.Clone(f)
	f[core.SealList] = string(sealed.Files[core.SealList])
	return f
}

func outcomeOf(r *core.Report, id string) report.Outcome {
	for _, c := range r.Checks {
		if c.ID == id {
			return c.Outcome
		}
	}
	return ""
}

func TestAnOwnCheckCountsAsThePolicySetsIt(t *testing.T) {
	in := withList(t, files{"a.log": "done\n", "runs/b.log": "TODO\n", "c.txt": "TODO\n"}).input()
	for _, c := range []struct {
		policy   core.Policy
		verdict  core.Verdict
		outcome  report.Outcome
		severity report.Severity
	}{
		{core.Policy{}, core.Fail, report.Found, report.Error},
		{core.Policy{Checks: map[string]policy.Setting{noTODO.ID: "warning"}}, core.Pass, report.Found, report.Warning},
		{core.Policy{Checks: map[string]policy.Setting{noTODO.ID: "warning"}, Require: []string{policy.NoWarnings}}, core.Fail, report.Found, report.Warning},
		{core.Policy{Checks: map[string]policy.Setting{noTODO.ID: policy.Off}}, core.Pass, report.Off, ""},
		{core.Policy{Only: []string{"a.log"}}, core.Pass, "", ""},
	} {
		r := verify(t, in, core.Options{Policy: c.policy, Checks: []check.Check{noTODO}})
		var got, want []report.Finding
		for _, f := range r.Findings {
			f.Identity = ""
			got = append(got, f)
		}
		if c.severity != "" {
			want = []report.Finding{{Check: noTODO.ID, Severity: c.severity, File: "runs/b.log", Line: 1, Message: "it is unfinished"}}
		}
		if r.Verdict != c.verdict || outcomeOf(r, noTODO.ID) != c.outcome || !slices.Equal(got, want) {
			t.Errorf("%+v: got %s, %q and %+v", c.policy, r.Verdict, outcomeOf(r, noTODO.ID), got)
		}
	}
}

func TestAnOwnCheckThatHoldsChangesNothingElse(t *testing.T) {
	altered := withList(t, files{"a.log": "done\n", "b.log": "done\n", "gone.log": "x\n"})
	altered["b.log"], altered["new.txt"] = "edited\n", "new\n"
	delete(altered, "gone.log")
	plain := verify(t, altered.input(), core.Options{})
	var seen string
	watch := running(func(pass *check.Pass) ([]report.Finding, error) { seen = encode(t, pass.Report); return nil, nil })
	r := verify(t, altered.input(), withOwn(watch))
	if seen != encode(t, plain) || outcomeOf(r, watch.ID) != report.Held {
		t.Errorf("the check ended as %q, and saw %s", outcomeOf(r, watch.ID), seen)
	}
	r.Checks = slices.DeleteFunc(r.Checks, func(c report.Check) bool { return c.ID == watch.ID })
	if !reflect.DeepEqual(r, plain) {
		t.Errorf("got %s\nwant %s", encode(t, r), encode(t, plain))
	}
}

func TestAnOwnCheckGivesOneReportForAFolderAndItsArchives(t *testing.T) {
	f := withList(t, files{"a.log": "done\n", "runs/b.log": "TODO\n"})
	want := encode(t, verify(t, f.input(), withOwn(noTODO)))
	for name, data := range map[string]string{"e.zip": f.zip("e/"), "e.tar.gz": gzipped(f.tar(""))} {
		if got := encode(t, verify(t, alone(name, data), withOwn(noTODO))); got != want {
			t.Errorf("%s: got %s\nwant %s", name, got, want)
		}
	}
	beside := verify(t, withList(t, files{"e.zip": f.zip("")}).input(), withOwn(noTODO))
	if a := beside.Archives[0]; a.Verdict != core.Fail || !strings.Contains(a.Message, "it is unfinished") {
		t.Errorf("an archive beside its checksum: got %+v", a)
	}
}

func TestASavedReportShowsAnOwnChecksFindingsInEveryForm(t *testing.T) {
	marked := noTODO
	marked.Title += " <b>\x1b[2J"
	saved, err := core.ParseReport([]byte(encode(t, verify(t, files{"b.log": "TODO\n"}.input(), withOwn(marked)))))
	if err != nil {
		t.Fatal(err)
	}
	for _, form := range core.Forms() {
		var out strings.Builder
		if err := core.Write(&out, form, saved, core.Style{}); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{"Unfinished logs", "it is unfinished", "Finish the run"} {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s lacks %q:\n%s", form, want, &out)
			}
		}
		if strings.Contains(out.String(), "\x1b") || (form == "html" || form == "markdown") && strings.Contains(out.String(), " <b>") {
			t.Errorf("%s does not escape the title:\n%s", form, &out)
		}
	}
}

func TestABaselineAcceptsOnlyTheOwnFindingsThatItHas(t *testing.T) {
	known := files{"a.log": "done\n", "b.log": "TODO\n"}
	baseline, err := core.ParseBaseline([]byte(encode(t, verify(t, withList(t, known).input(), withOwn(noTODO)))))
	if err != nil {
		t.Fatal(err)
	}
	if verdict, problems := baseline.Judge(verify(t, withList(t, known).input(), withOwn(noTODO))); verdict != core.Pass {
		t.Errorf("a known finding: got %s, %q", verdict, problems)
	}
	known["a.log"] = "TODO\n"
	verdict, problems := baseline.Judge(verify(t, withList(t, known).input(), withOwn(noTODO)))
	if verdict != core.Fail || !slices.Equal(problems, []string{"a.log:1: it is unfinished [acme/no-todo]"}) {
		t.Errorf("a new finding: got %s, %q", verdict, problems)
	}
}

func TestAFileThatChangesBeforeAnOwnCheckReadsItGivesNoReport(t *testing.T) {
	content := []byte("TODO\n")
	in := core.Input{Files: []core.File{core.NewFile("a.log", content)}}
	careless := running(func(pass *check.Pass) ([]report.Finding, error) {
		copy(content, "done")
		_ = pass.ReadFiles("*.log", func(string, io.Reader) error { return nil })
		return nil, nil
	})
	if _, err := core.Verify(t.Context(), in, withOwn(careless)); err == nil || !strings.Contains(err.Error(), "a.log changed while it was read") {
		t.Errorf("got %v", err)
	}
}

func TestAnOwnCheckMayStopReading(t *testing.T) {
	enough, visits := errors.New("enough"), 0
	first := running(func(pass *check.Pass) ([]report.Finding, error) {
		if err := pass.ReadFiles("*", func(string, io.Reader) error { visits++; return enough }); !errors.Is(err, enough) {
			t.Errorf("got %v", err)
		}
		return nil, nil
	})
	if r := verify(t, files{"a": "1", "b": "2", "c": "3"}.input(), withOwn(first)); visits != 1 || outcomeOf(r, first.ID) != report.Held {
		t.Errorf("%d visits, and the outcome %q", visits, outcomeOf(r, first.ID))
	}
}

func TestAFindingOnANameThatIsNotUTF8StaysInScope(t *testing.T) {
	r := verify(t, files{"caf\xe9.log": "TODO\n"}.input(), core.Options{Policy: core.Policy{Only: []string{"caf?.log"}}, Checks: []check.Check{noTODO}})
	if r.Verdict != core.Fail || r.Findings[0].File != r.Files[0].Path {
		t.Errorf("got %s", encode(t, r))
	}
}

func TestAnOwnCheckThatCannotRunIsAnError(t *testing.T) {
	changed := func(change func(*check.Check)) core.Options {
		c := noTODO
		change(&c)
		return withOwn(c)
	}
	for want, opts := range map[string]core.Options{
		`ID "table-figure" must have the form OWNER/NAME`: changed(func(c *check.Check) { c.ID = "table-figure" }),
		`ID "a/b/c" must have the form`:                   changed(func(c *check.Check) { c.ID = "a/b/c" }),
		`ID "a/B c" must have the form`:                   changed(func(c *check.Check) { c.ID = "a/B c" }),
		`has the severity ""`:                             changed(func(c *check.Check) { c.Severity = "" }),
		"has no Run function":                             changed(func(c *check.Check) { c.Run = nil }),
		"two checks have the ID acme/no-todo":             withOwn(noTODO, noTODO),
		`"acme/other"`:                                    {Checks: []check.Check{noTODO}, Policy: core.Policy{Checks: map[string]policy.Setting{"acme/other": policy.Off}}},
		"acme/test did not finish: no database":           withOwn(running(func(*check.Pass) ([]report.Finding, error) { return nil, errors.New("no database") })),
		"without a Message":                               withOwn(running(func(*check.Pass) ([]report.Finding, error) { return make([]report.Finding, 1), nil })),
		`"[" is not a glob`: withOwn(running(func(pass *check.Pass) ([]report.Finding, error) {
			_ = pass.ReadFiles("[", nil)
			return nil, nil
		})),
	} {
		if result, err := core.Verify(t.Context(), files{"a.log": "done\n"}.input(), opts); result != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
