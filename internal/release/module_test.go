package main

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/zip"
)

func TestGoModHasNothingThatGoInstallRefuses(t *testing.T) {
	data, err := os.ReadFile("../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := modfile.Parse("go.mod", data, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(parsed.Replace) > 0 || len(parsed.Exclude) > 0 {
		t.Error("go install PACKAGE@VERSION refuses a module whose go.mod has a replace or an exclude directive")
	}
}

type trackedFile string

func (f trackedFile) Path() string                 { return string(f) }
func (f trackedFile) Lstat() (fs.FileInfo, error)  { return os.Lstat(string(f)) }
func (f trackedFile) Open() (io.ReadCloser, error) { return os.Open(string(f)) }

// One fixture with a name that Windows forbids, or two whose names differ only in case, would stop everyone from fetching the module.
func TestTheTrackedFilesMakeAValidModuleZip(t *testing.T) {
	t.Chdir("../..")
	skipOutsideGit(t)
	listed, err := exec.Command("git", "-c", "safe.directory=*", "ls-files", "-z").Output()
	if err != nil {
		t.Fatal(err)
	}
	var files []zip.File
	for name := range strings.SplitSeq(string(listed), "\x00") {
		if _, err := os.Lstat(name); err == nil { // A file that was deleted is listed until that is committed.
			files = append(files, trackedFile(name))
		}
	}
	checked, err := zip.CheckFiles(files)
	if err != nil || len(checked.Valid) < 100 {
		t.Fatalf("%d files are valid: %v", len(checked.Valid), err)
	}
	for _, omitted := range checked.Omitted {
		if !isInNestedModule(omitted.Path) {
			t.Errorf("the module's zip would lack %s: %v", omitted.Path, omitted.Err)
		}
	}
}

func isInNestedModule(name string) bool {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if _, err := os.Stat(folder + "/go.mod"); err == nil {
			return true
		}
	}
	return false
}
