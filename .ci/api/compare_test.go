package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

// The released module exposes internal types through an alias and through a field, as assay's first release does.
const (
	releasedCore = `package core
import "example.com/m/internal/report"
type Report = report.Report
type Set[K comparable] map[K]bool
func (Set[K]) Has(K) bool { return false }
const Version, Half, Pass = "1", 0.5, report.Status("pass")
func Verify(path string) (*Report, error) { return nil, nil }
`
	releasedReport = `package report
import "io"
type Status string
type Place struct{ Line int }
type Finding struct { Place; io.Reader; Message string; Status Status; hidden int }
type Report struct{ Findings []Finding }
func (r Report) Text() string { return "" }
`
)

func moduleOf(t *testing.T, reportFolder, core, report string) *module {
	t.Helper()
	folder := t.TempDir()
	err := os.CopyFS(folder, fstest.MapFS{
		"go.mod":                    {Data: []byte("module example.com/m\ngo 1.26\n")},
		"core/core.go":              {Data: []byte(strings.ReplaceAll(core, "internal/report", reportFolder))},
		reportFolder + "/report.go": {Data: []byte(report)},
	})
	if err != nil {
		t.Fatal(err)
	}
	m, err := load(folder)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// In each case the internal package also becomes a public one, which by itself breaks nothing.
func TestWhichChangesAreBreaks(t *testing.T) {
	released, err := moduleOf(t, "internal/report", releasedCore, releasedReport).describe()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, new, want string }{
		{"hidden int", "Added string", ""},
		{"Status", "State", "Finding.Status: removed"},
		{"Finding struct", "Finding = Problem; type Problem struct", ""},
		{`"1"`, `"2"`, ""},
		{"0.5", "0.25", "Core_Half: value changed"},
		{"func Verify", "func verify", "Core_Verify: removed"},
		{"path string", "path []byte", "Core_Verify: changed"},
		{"Has(K)", "has(K)", "Has: removed"},
		{"Message string", "Text string", "Finding.Message: removed"},
		{"Line int", "Line int64", "Place.Line: changed"},
		{"{ Place;", "{ Place Place;", "Finding.Line: removed"},
		{"(r Report)", "(r *Report)", "Text: removed"},
		{"hidden int", "hidden []int", "old is comparable, new is not"},
	} {
		change := strings.NewReplacer(c.old, c.new).Replace
		if change(releasedCore+releasedReport) == releasedCore+releasedReport {
			t.Fatalf("the released module has no %q", c.old)
		}
		_, breaks, err := moduleOf(t, "report", change(releasedCore), change(releasedReport)).compareWith(released)
		if got := strings.Join(breaks, "\n"); err != nil || !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s to %s: got %q, %v, want %q", c.old, c.new, got, err, c.want)
		}
	}
}

func TestAnEmptyOrDamagedDescriptionIsAnError(t *testing.T) {
	m := moduleOf(t, "report", releasedCore, releasedReport)
	for _, released := range []string{"", "package api\n", "package api\nfunc Core_Verify(missing)\n"} {
		if _, _, err := m.compareWith([]byte(released)); err == nil {
			t.Errorf("%q passes", released)
		}
	}
}
