//go:build unix

package disk_test

import (
	"errors"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/sys/unix"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/core"
)

func listWithLinks(t *testing.T, links map[string]string) *disk.Listing {
	t.Helper()
	err := errors.Join(os.CopyFS("run", fstest.MapFS{"runs/1/r.txt": {Data: []byte("1")}, ".git/HEAD": {Data: []byte("ref")}}),
		os.WriteFile("outside", []byte("o"), 0o600), unix.Mkfifo("run/pipe", 0o600))
	for name, target := range links {
		err = errors.Join(err, os.Symlink(target, "run/"+name))
	}
	listing, listErr := disk.List([]string{"run"})
	if err := errors.Join(err, listErr); err != nil {
		t.Fatal(err)
	}
	return listing
}

func TestLinksAndSpecialFilesAreOfferedAndPackedAsSuch(t *testing.T) {
	t.Chdir(t.TempDir())
	listing := listWithLinks(t, map[string]string{"best": "runs/1", "r": "best/r.txt", "head": ".git/HEAD", "out": "../outside", ".git/link": "../r", "long": strings.Repeat("./", 99) + "r"})
	var offered []string
	for _, f := range listing.Input.Files {
		if f.Link != "" || f.Special {
			offered = append(offered, f.Path+strings.Repeat("+", int(f.Size)))
		}
	}
	if got := strings.Join(offered, " "); got != "best head long+ out pipe r+" {
		t.Errorf("offered %s", got)
	}
	if name := listing.FileWith(nil); name != "" {
		t.Errorf("%s was read", name)
	}
	if local, sent := reportsOf(t, listing); !reflect.DeepEqual(local, sent) {
		t.Errorf("the folder gives %+v\nand its tar %+v", local, sent)
	}
}

func TestALinkThatATarCannotFollowIsPackedAsAFile(t *testing.T) {
	top := t.TempDir()
	t.Chdir(top)
	local, sent := reportsOf(t, listWithLinks(t, map[string]string{"absolute": top + "/run/runs/1/r.txt", "back": "../run/runs/1/r.txt"}))
	if local.Bundle.Files != 3 || sent.Bundle.Files != 3 {
		t.Errorf("the folder has %d files, and its tar %d", local.Bundle.Files, sent.Bundle.Files)
	}
}

// reportsOf verifies a listing, and then what Pack makes of it.
func reportsOf(t *testing.T, listing *disk.Listing) (local, sent *core.Report) {
	t.Helper()
	verify := func(in core.Input) *core.Report {
		result, err := core.Verify(t.Context(), in, core.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return result.Report
	}
	local = verify(listing.Input)
	packed, err := listing.Pack(local)
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(io.NewSectionReader(packed, 0, packed.Size))
	if err := errors.Join(err, packed.Close()); err != nil {
		t.Fatal(err)
	}
	return local, verify(core.Input{Files: []core.File{core.NewFile(packed.Name, data)}, Loose: true})
}
