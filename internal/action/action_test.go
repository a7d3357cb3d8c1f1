package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

const honest = `{"model": "fir", "accuracy": 0.8312, "latency_ms": 41.27}` + "\n"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readYAML(t *testing.T, name string, into any) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", name))
	check(t, err)
	check(t, yaml.Unmarshal(text, into))
}

// checkout makes a repository with source code, results, their digest and a write-up.
func checkout(t *testing.T, results, accuracy string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range map[string]string{
		"main.py":            "print(1)\n",
		"results/a, b.json":  results,
		"results/SHA256SUMS": fmt.Sprintf("%x  a, b.json\n", sha256.Sum256([]byte(honest))),
		"README.md":          "| Model | Accuracy | Latency (ms) |\n|---|---|---|\n| fir | " + accuracy + "% | 41.27 |\n",
	} {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	check(t, exec.CommandContext(t.Context(), "git", "init", "-q", folder).Run())
	return folder
}

func TestTheActionAndTheHooks(t *testing.T) {
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	readYAML(t, "action.yml", &action)
	temp := t.TempDir()
	step := func(t *testing.T, script, folder string, variables ...string) (log string, code int) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", script)
		cmd.Dir, cmd.Env = folder, append(append(os.Environ(), "RUNNER_TEMP="+temp), variables...)
		out, _ := cmd.CombinedOutput() // the code tells
		return string(out), cmd.ProcessState.ExitCode()
	}
	if log, code := step(t, action.Runs.Steps[1].Run, "../.."); code != 0 {
		t.Fatalf("the action does not build: %s", log)
	}

	for _, c := range []struct {
		name, results, accuracy, verify, figures string
		code                                     int
		annotations, summary                     []string
	}{
		{"honest", honest, "83.12", "results", ".", 0, nil, []string{"traced", "SHA256SUMS"}},
		{"a wrong figure", honest, "88.12", "results", ".", 1, []string{`^::error title=assay%3A table-figure,file=README.md,line=3::.*88.12%25`, `^::error .*file=results/a%2C b.json,line=1::`}, []string{"83.12"}},
		{"a changed file", strings.Replace(honest, "fir", "elm", 1), "83.12", "results", "", 1,
			[]string{`^::error .*file=results/SHA256SUMS,line=1::`, `^::error .*file=results/a%2C b.json,line=1::`}, []string{"a, b.json"}},
		{"source code outside the scope", honest, "83.12", ".\n--only\nresults/**\n", "", 0, nil, []string{"results"}},
		{"a wrong call", honest, "83.12", "nowhere", "", 2, []string{`^::error title=assay::.*nowhere`}, nil},
		{"nothing to do", honest, "83.12", "", "", 2, []string{`^::error title=assay::.*both empty`}, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			summary, outputs := filepath.Join(t.TempDir(), "summary"), filepath.Join(t.TempDir(), "outputs")
			log, code := step(t, action.Runs.Steps[2].Run, checkout(t, c.results, c.accuracy),
				"INPUT_VERIFY="+c.verify, "INPUT_FIGURES="+c.figures, "GITHUB_STEP_SUMMARY="+summary, "GITHUB_OUTPUT="+outputs)
			if got := regexp.MustCompile(`(?m)^::(error|warning) `).FindAllString(log, -1); code != c.code || len(got) != len(c.annotations) {
				t.Errorf("got exit code %d and %d annotations, want %d and %d:\n%s", code, len(got), c.code, len(c.annotations), log)
			}
			for _, want := range c.annotations {
				if !regexp.MustCompile("(?m)" + want).MatchString(log) {
					t.Errorf("no line matches %s:\n%s", want, log)
				}
			}
			written, _ := os.ReadFile(summary) // a wrong call has none
			for _, want := range c.summary {
				if !strings.Contains(string(written), want) {
					t.Errorf("the summary lacks %q:\n%s", want, written)
				}
			}
		})
	}

	var hooks []struct {
		ID, Entry string
		Args      []string
	}
	readYAML(t, ".pre-commit-hooks.yaml", &hooks)
	for _, hook := range hooks {
		t.Run(hook.ID, func(t *testing.T) {
			script := `PATH="$RUNNER_TEMP/assay-bin:$PATH" ` + hook.Entry + " " + strings.Join(hook.Args, " ")
			if log, code := step(t, script, checkout(t, strings.Replace(honest, "0.83", "0.73", 1), "83.12")); code != 1 {
				t.Errorf("got exit code %d for altered results:\n%s", code, log)
			}
		})
	}
}

func TestTextCannotEndAnAnnotation(t *testing.T) {
	got := annotation{Level: "error", Title: "a::b", Message: "x\n::error::y", File: "c,line=9", Line: 2}.String()
	if want := "::error title=a%3A%3Ab,file=c%2Cline=9,line=2::x%0A::error::y"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyWhatGitHubShowsIsAnnotated(t *testing.T) {
	var all []annotation
	for line := range 12 {
		all = append(all, annotation{"warning", "t", "m", "f", line}, annotation{"error", "t", "m", "f", line})
	}
	shown := worthShowing(all)
	if len(shown) != 11 || shown[9].Level != "error" || !strings.Contains(shown[10].Message, " 2 more") {
		t.Errorf("got %v, want ten errors and a notice of two more", shown)
	}
}
