package disk_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/core"
)

func TestAFileThatChangesAfterItWasListedIsAnError(t *testing.T) {
	for want, change := range map[string]func(path string) error{
		"a.log cannot be read: it changed while it was read": func(path string) error { return os.WriteFile(path, []byte("longer"), 0o600) },
		"a.log cannot be read: no such file":                 os.Remove,
	} {
		path := filepath.Join(t.TempDir(), "a.log")
		if err := os.WriteFile(path, []byte("a"), 0o600); err != nil {
			t.Fatal(err)
		}
		listing, err := disk.List([]string{filepath.Dir(path)})
		if err != nil {
			t.Fatal(err)
		}
		if err := change(path); err != nil {
			t.Fatal(err)
		}
		if _, err := core.Verify(t.Context(), listing.Input, core.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDotDotAfterALinkLeadsWhereTheSystemGoes(t *testing.T) {
	top := t.TempDir()
	files := fstest.MapFS{"real/work/x": {}, "real/evidence/meant": {}, "view/evidence/twin": {}}
	if err := errors.Join(os.CopyFS(top, files), os.Symlink("../real/work", top+"/view/work")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(top + "/view/work")
	for _, path := range []string{"../evidence", top + "/view/work/../evidence"} {
		listing, err := disk.List([]string{path})
		if err != nil || len(listing.Input.Files) != 1 || listing.Input.Files[0].Path != "meant" {
			t.Errorf("%s: %+v, %v", path, listing, err)
		}
	}
}
