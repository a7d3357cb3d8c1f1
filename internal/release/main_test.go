package main

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
)

// shell runs a script in a folder outside the checkout. $CHECKOUT is the checkout, and $NAME the name of this machine's archive.
func shell(t *testing.T, folder, script string) string {
	t.Helper()
	checkout, _ := os.Getwd()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "CHECKOUT="+checkout, "NAME="+archiveName(runtime.GOOS+"/"+runtime.GOARCH))
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return string(printed)
}

func TestAReleaseIsReproducibleSealedAndWorks(t *testing.T) {
	t.Chdir("../..")
	folder := t.TempDir()
	for _, name := range []string{"/first", "/second"} {
		if err := release(folder+name, []string{runtime.GOOS + "/" + runtime.GOARCH}, ""); err != nil {
			t.Fatal(err)
		}
	}
	shell(t, folder, `cmp first/SHA256SUMS second/SHA256SUMS
		tar -xzf first/$NAME.tar.gz
		grep -q __start_assay $NAME/completions/assay.bash
		$NAME/assay __complete verify --allow "" | grep -q line-endings
		$NAME/assay verify first
		$NAME/assay verify $NAME/web/samples/honest`)
}

func skipOutsideGit(t *testing.T) {
	t.Helper()
	if exec.Command("git", "rev-parse").Run() != nil && os.Getenv("CI") != "true" {
		t.Skip("this is not a git checkout, or git is missing")
	}
}

func TestGoInstallFromAGitURL(t *testing.T) {
	t.Chdir("../..")
	skipOutsideGit(t)
	// The test has a module cache of its own, so that its made-up version never gets into this machine's. Dependencies are copied from that one.
	printed := shell(t, t.TempDir(), `export GIT_CONFIG_GLOBAL=$PWD/gitconfig
		git config --global url."file://$PWD/source".insteadOf https://github.com/assay-verify/assay
		git config --global safe.directory '*'
		git init -q source
		git --git-dir=source/.git --work-tree="$CHECKOUT" add -A
		git -C source -c user.name=test -c user.email=test@example.com commit -qm test
		git -C source tag v0.0.1
		export GOPROXY=file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY) GONOPROXY=github.com/assay-verify GOSUMDB=off
		GOMODCACHE=$PWD/modules GOBIN=$PWD CGO_ENABLED=0 go install -modcacherw -trimpath github.com/assay-verify/assay/cmd/assay@v0.0.1
		./assay verify "$CHECKOUT/web/samples/honest"
		./assay version
		./assay serve --addr 127.0.0.1:no-such-port --data data || true`)
	// The page is not in the repository, so serve must say how to get it. The bad port then ends the command.
	for _, want := range []string{"assay " + core.Version, "make build"} {
		if !strings.Contains(printed, want) {
			t.Errorf("the installed command does not print %q:\n%s", want, printed)
		}
	}
}
