// Package tools finds the other programs that tests compare assay with, and says how thorough a test run is.
package tools

import (
	"flag"
	"os"
	"os/exec"
)

// A Test is a [testing.TB], or the test of a script.
type Test interface {
	Fatal(args ...any)
	Skip(args ...any)
}

// Need skips a test where a program is missing, and fails it in CI.
func Need(t Test, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "true" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(program + " is not installed")
		}
	}
}

// Effort returns the second value under `make test-long`, and the first otherwise, which keeps `make test` under ten minutes.
func Effort[T any](usual, long T) T {
	if os.Getenv("ASSAY_LONG") != "" {
		return long
	}
	return usual
}

// Seeded makes a property test repeatable and sets its number of cases, unless rapid's own flags are given.
func Seeded(t Test, cases string) {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "20260101", "rapid.checks": cases, "rapid.nofailfile": "true"} {
		if !given[name] {
			if err := flag.Lookup(name).Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
}
