package core_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"reflect"
	"runtime"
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
}

func TestOwnFindingsInAnInnerArchiveStandInTheOuterReport(t *testing.T) {
	inner := withList(t, files{"a.log": "done\n", "runs/b.log": "TODO\n", "runs/c.log": "TODO\n"})
	in := withList(t, files{"e.zip": inner.zip("")}).input()
	var archives []string
	watch := running(func(pass *check.Pass) ([]report.Finding, error) {
		archives = append(archives, pass.Archive)
		return nil, nil
	})
	for setting, verdict := range map[policy.Setting]core.Verdict{"error": core.Fail, "warning": core.Pass} {
		archives = nil
		r := verify(t, in, core.Options{Policy: core.Policy{Checks: map[string]policy.Setting{noTODO.ID: setting}}, Checks: []check.Check{noTODO, watch}})
		if r.Verdict != verdict || outcomeOf(r, noTODO.ID) != report.Found || len(r.Findings) != 2 || !slices.Equal(archives, []string{"e.zip", ""}) {
			t.Fatalf("%s: the check saw %q, and the report is %s", setting, archives, encode(t, r))
		}
		if f := r.Findings[0]; f.File != "e.zip" || f.Line != 0 || f.Message != "in this archive's runs/b.log:1: it is unfinished" || f.Identity == r.Findings[1].Identity {
			t.Errorf("%s: got %+v", setting, r.Findings)
		}
	}
}

func TestAnOwnChecksErrorIsNeverTakenForARefusalOfTheBundle(t *testing.T) {
	refusal := &core.Refusal{Reason: "another bundle is damaged"}
	failsOnContent := running(func(pass *check.Pass) ([]report.Finding, error) {
		if _, err := pass.ReadFile("a.log"); err == nil {
			return nil, refusal
		}
		return nil, nil
	})
	archive := withList(t, files{"a.log": "done\n"}).zip("")
	expecting := core.Options{Policy: core.Policy{Expect: []string{fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(archive)))}}, Checks: []check.Check{failsOnContent}}
	if _, err := core.Verify(t.Context(), alone("e.zip", archive), expecting); !errors.Is(err, refusal) {
		t.Errorf("an archive with an expected digest: got %v", err)
	}
	if _, err := core.Verify(t.Context(), withList(t, files{"e.zip": archive}).input(), withOwn(failsOnContent)); !errors.Is(err, refusal) || !strings.Contains(err.Error(), "in e.zip") {
		t.Errorf("an archive beside its checksum: got %v", err)
	}
}

func TestWhatAnOwnCheckChangesInItsPassHasNoEffect(t *testing.T) {
	in := withList(t, files{"a.log": "done\n", "b.log": "TODO\n", "broken.json": `{"a": 1, "a": 2}`}).input()
	idle := running(func(*check.Pass) ([]report.Finding, error) { return nil, nil })
	vandal := running(func(pass *check.Pass) ([]report.Finding, error) {
		if len(pass.Report.Findings) == 0 {
			t.Error("there is no built-in finding to erase")
		}
		clear(pass.Report.Findings)
		clear(pass.Report.Checks)
		slices.Reverse(pass.Report.Files)
		*pass.Figures = report.Figures{}
		return nil, pass.ReadFiles("a.log", func(path string, _ io.Reader) error {
			if path != "a.log" {
				t.Errorf("a.log is given as %s", path)
			}
			return nil
		})
	})
	if got, want := encode(t, verify(t, in, withOwn(vandal, noTODO))), encode(t, verify(t, in, withOwn(idle, noTODO))); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAScopeLeavesOutOnlyTheOwnFindingsAboutAFileOutsideIt(t *testing.T) {
	in := withList(t, files{"runs/a.log": "done\n", "other.log": "done\n"}).input()
	for file, want := range map[string]core.Verdict{"./runs/a.log": core.Fail, "runs": core.Fail, "LICENSE": core.Fail, "": core.Fail, "other.log": core.Pass, "./other.log": core.Pass} {
		naming := running(func(*check.Pass) ([]report.Finding, error) {
			return []report.Finding{{File: file, Message: "it is wrong"}}, nil
		})
		if r := verify(t, in, core.Options{Policy: core.Policy{Only: []string{"runs/*.log"}}, Checks: []check.Check{naming}}); r.Verdict != want {
			t.Errorf("%q: got %s, want %s", file, r.Verdict, want)
		}
	}
}

func TestAnOwnCheckReadsOneFileByItsPath(t *testing.T) {
	f := files{"a[1].log": "top\n", "runs/a[1].log": "below\n"}
	reading := running(func(pass *check.Pass) ([]report.Finding, error) {
		if _, err := pass.ReadFile("missing"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a missing file: got %v", err)
		}
		return nil, pass.ReadFiles("runs", func(string, io.Reader) error {
			data, err := pass.ReadFile("a[1].log")
			if string(data) != "top\n" {
				t.Errorf("got %q", data)
			}
			return err
		})
	})
	for _, in := range []core.Input{f.input(), alone("e.tar.gz", gzipped(f.tar("")))} {
		if r := verify(t, in, withOwn(reading)); outcomeOf(r, reading.ID) != report.Held {
			t.Errorf("got %s", encode(t, r))
		}
	}
}

func TestContentCannotBeReadAfterItsVisit(t *testing.T) {
	late := running(func(pass *check.Pass) ([]report.Finding, error) {
		var kept io.Reader
		_ = pass.ReadFiles("*", func(_ string, content io.Reader) error { kept = content; return nil })
		_, err := io.ReadAll(kept)
		return nil, err
	})
	if _, err := core.Verify(t.Context(), files{"a.log": "TODO\n"}.input(), withOwn(late)); err == nil || !strings.Contains(err.Error(), "can be read only until") {
		t.Errorf("got %v", err)
	}
}

func TestAVisitThatPanicsOrExitsEndsTheCallersGoroutine(t *testing.T) {
	f := files{"a.log": "a\n", "b.log": "b\n"}
	for want, end := range map[any]func(){"broken": func() { panic("broken") }, nil: runtime.Goexit} {
		for _, in := range []core.Input{f.input(), alone("e.tar", f.tar(""))} {
			ending := running(func(pass *check.Pass) ([]report.Finding, error) {
				return nil, pass.ReadFiles("*", func(string, io.Reader) error { end(); return nil })
			})
			ended := make(chan any)
			go func() {
				defer func() { ended <- recover() }()
				_, err := core.Verify(t.Context(), in, withOwn(ending))
				t.Errorf("Verify returned, with the error %v", err)
			}()
			if got := <-ended; got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		}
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
		`ID "../.." must have the form`:                   changed(func(c *check.Check) { c.ID = "../.." }),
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
