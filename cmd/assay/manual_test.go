package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/assay-verify/assay/internal/testkit/tools"
	"github.com/assay-verify/assay/internal/testkit/transcript"
)

var updateManual = flag.Bool("update", false, "rewrite the output that the manual's console blocks show")

// otherPrograms are those that an example may use, and that a machine may lack.
var otherPrograms = regexp.MustCompile(`(?m)(?:^|[|;&(] *)(git|gpg|jq|minisign|openssl|perl|sha256sum|ssh-keygen|unzip|zip) `)

// After a message has changed, `go test ./cmd/assay -run Manual -update` rewrites the pages.
// `-run Manual/docs/trust.md` takes one page.
func TestTheManualsExamples(t *testing.T) {
	pages := []string{"README.md"}
	err := fs.WalkDir(os.DirFS("../.."), "docs", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".md") && !strings.HasPrefix(name, "docs/examples/") {
			pages = append(pages, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range pages {
		page := string(must(os.ReadFile("../../" + name)))
		switch commands, err := transcript.Parse(page); {
		case err != nil:
			t.Errorf("%s: %v", name, err)
		case len(commands) > 0:
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				checkExamples(t, name, page, commands)
			})
		case name == "README.md" || strings.HasPrefix(name, "docs/guides/"):
			t.Errorf("%s has no example", name)
		}
	}
}

func checkExamples(t *testing.T, name, page string, commands []transcript.Command) {
	printed := runInOneShell(t, commands)
	if *updateManual {
		if rewritten := transcript.Rewrite(page, commands, printed); rewritten != page {
			if err := os.WriteFile("../../"+name, []byte(rewritten), 0o600); err != nil {
				t.Fatal(err)
			}
			commands = must(transcript.Parse(rewritten))
		}
	}
	for i, c := range commands {
		if !c.Shows(printed[i]) {
			t.Errorf("%s:%d: $ %s\nprints:\n%s\nbut the page shows:\n%s", name, c.Line, c.Script, printed[i], strings.Join(c.Shown, "\n"))
		}
	}
}

// runInOneShell returns what each command printed, on standard output and standard error together.
func runInOneShell(t *testing.T, commands []transcript.Command) []string {
	const separator = "-- end of the command --"
	var script strings.Builder
	for _, c := range commands {
		for _, program := range otherPrograms.FindAllStringSubmatch(c.Script, -1) {
			tools.Need(t, program[1])
		}
		// The subshell hands the exit code on to the next command. 127 is that of a program that was not found.
		fmt.Fprintf(&script, "%s\nlast_code=$?; [ $last_code != 127 ] || exit 127; printf %%s '%s'; (exit $last_code)\n", c.Script, separator)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	sh := exec.CommandContext(ctx, "sh", "-c", script.String()+"exit 0")
	sh.Dir, sh.Env, sh.WaitDelay = folderWithExamples(t), newUsersEnvironment(t), time.Second
	out, err := sh.CombinedOutput()
	printed := strings.Split(string(out), separator)
	if done := len(printed) - 1; done < len(commands) {
		t.Fatalf("line %d: the shell ended (%v) at $ %s\n%s", commands[done].Line, err, commands[done].Script, printed[done])
	} else if err != nil {
		t.Fatal(err)
	}
	return printed
}

// folderWithExamples returns a folder that has what the examples use of a clone after `make build`.
func folderWithExamples(t *testing.T) string {
	folder := t.TempDir()
	err := errors.Join(
		os.CopyFS(filepath.Join(folder, "web/samples"), os.DirFS("../../web/samples")),
		os.CopyFS(filepath.Join(folder, "docs/examples"), os.DirFS("../../docs/examples")),
		os.Mkdir(filepath.Join(folder, "bin"), 0o700),
		os.Symlink(must(exec.LookPath("assay")), filepath.Join(folder, "bin/assay")),
	)
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// newUsersEnvironment has none of the user's configuration, and gives a commit the same hash in every run.
func newUsersEnvironment(t *testing.T) []string {
	gnupg, end := gpgHome(t)
	t.Cleanup(end)
	env := []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(), "GNUPGHOME=" + gnupg, "LC_ALL=C.UTF-8", "TZ=UTC",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=init.defaultBranch", "GIT_CONFIG_VALUE_0=main",
	}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, role+"_NAME=Example", role+"_EMAIL=example@example.org", role+"_DATE=2026-03-02T12:00:00Z")
	}
	return env
}
