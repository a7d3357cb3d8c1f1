package core_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay-verify/assay/core"
)

func (f files) mapFS() fstest.MapFS {
	fsys := fstest.MapFS{}
	for path, content := range f {
		if fsys[path] = (&fstest.MapFile{Data: []byte(content)}); f.target(path) != "" {
			fsys[path] = &fstest.MapFile{Data: []byte(f.target(path)), Mode: fs.ModeSymlink}
		}
	}
	return fsys
}

// zipFS gives a file system whose files can neither seek nor be read at an offset.
func (f files) zipFS(t *testing.T) *zip.Reader {
	data := f.zip("")
	fsys, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return fsys
}

func (f files) onDisk(t *testing.T) string {
	folder := filepath.Join(t.TempDir(), "bundle")
	if err := os.CopyFS(folder, f.mapFS()); err != nil {
		t.Fatal(err)
	}
	return folder
}

func fromFS(t *testing.T, fsys fs.FS) core.Input {
	t.Helper()
	in, err := core.FromFS(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func TestEveryKindOfFileSystemGivesTheReportOfItsFiles(t *testing.T) {
	f := withList(t, files{"a.log": "one\r\ntwo\r\n", "runs/big.bin": strings.Repeat("\x00\x01\x02", 1<<20), "runs/edited.json": "{}", "empty": ""})
	f["a.log"], f["runs/edited.json"], f[".git/HEAD"] = "one\ntwo\n", "[]", "ref: refs/heads/main\n"
	want := verify(t, f.input(), core.Options{})
	if want.Verdict != core.Fail || want.Bundle.Files != 5 {
		t.Fatalf("the files themselves give %s", encode(t, want))
	}
	for name, fsys := range map[string]fs.FS{"map": f.mapFS(), "zip": f.zipFS(t), "disk": os.DirFS(f.onDisk(t))} {
		if got := encode(t, verify(t, fromFS(t, fsys), core.Options{})); got != encode(t, want) {
			t.Errorf("%s: got %s\nwant %s", name, got, encode(t, want))
		}
	}
}

func TestALoneZipIsOpenedFromAFileSystemThatCannotSeek(t *testing.T) {
	f := withList(t, files{"a.log": "a\n", "b.log": strings.Repeat("b\n", 5000)})
	in := fromFS(t, files{"e.zip": f.zip("")}.zipFS(t))
	in.Loose = true
	if got, want := encode(t, verify(t, in, core.Options{})), encode(t, verify(t, f.input(), core.Options{})); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestALinkOfAFileSystemIsFollowedOnlyInsideIt(t *testing.T) {
	f := files{"runs/1.log": "a\n", "latest.log": "link: runs/1.log", "current": "link: runs", "through.log": "link: current/1.log",
		"out.log": "link: ../secret", "loop": "link: loop", "config": "link: .git/config", ".git/config": "[core]\n"}
	folder := f.onDisk(t)
	if err := os.WriteFile(filepath.Join(folder, "..", "secret"), []byte("secret\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r := verify(t, fromFS(t, os.DirFS(folder)), core.Options{})
	var paths []string
	for _, file := range r.Files {
		paths = append(paths, file.Path)
	}
	if !slices.Equal(paths, []string{"latest.log", "runs/1.log", "through.log"}) {
		t.Errorf("got the files %q", paths)
	}
	if got, want := encode(t, r), encode(t, verify(t, alone("e.tar", f.tar("")), core.Options{})); got != want {
		t.Errorf("got %s\nand for its tar %s", got, want)
	}
}

func TestAFileThatChangesAfterItWasListedGivesNoReport(t *testing.T) {
	f := withList(t, files{"a.log": "a\n"})
	folder := f.onDisk(t)
	in := fromFS(t, os.DirFS(folder))
	if err := os.WriteFile(filepath.Join(folder, "a.log"), []byte("a\nadded\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := core.Verify(t.Context(), in, core.Options{}); err == nil || !strings.Contains(err.Error(), "a.log cannot be read: it changed") {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatIsNotAsItsFileSystemListsItGivesNoReport(t *testing.T) {
	f := withList(t, files{"a.log": "a\n", "empty": ""})
	for _, name := range []string{"a.log", "empty"} {
		longer := maps.Clone(f)
		longer[name] += "added\n"
		grown := f.mapFS()
		listed := fromFS(t, grown)
		grown[name].Data = []byte(longer[name])
		understated := longer.zipFS(t)
		entryOf(understated, name).UncompressedSize64 = uint64(len(f[name]))
		for kind, in := range map[string]core.Input{"map": listed, "zip": fromFS(t, understated)} {
			if _, err := core.Verify(t.Context(), in, core.Options{}); err == nil || !strings.Contains(err.Error(), name+" cannot be read") {
				t.Errorf("%s in a %s: got %v", name, kind, err)
			}
		}
	}
	damaged := f.zipFS(t)
	entryOf(damaged, "a.log").CRC32++
	if _, err := core.Verify(t.Context(), fromFS(t, damaged), core.Options{}); !errors.Is(err, zip.ErrChecksum) {
		t.Errorf("a wrong CRC: got %v", err)
	}
}

func entryOf(archive *zip.Reader, name string) *zip.File {
	return archive.File[slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == name })]
}

func TestAnOpenFileThatIsLongerThanItsStatedSizeGivesNoReport(t *testing.T) {
	f := files{"a.log": "a\n", "e.tar": withList(t, files{"b.log": "b\n"}).tar("")}
	folder := files{"a.log": f["a.log"] + "added", "e.tar": f["e.tar"] + "added"}.onDisk(t)
	for name, content := range f {
		file := core.File{Path: name, Size: int64(len(content)), Open: func() (core.Content, error) { return os.Open(filepath.Join(folder, name)) }}
		in := core.Input{Files: []core.File{file}, Loose: name == "e.tar"}
		if _, err := core.Verify(t.Context(), in, core.Options{}); err == nil || !strings.Contains(err.Error(), name+" cannot be read: its size changed") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAFileWithoutOpenIsNamedInTheError(t *testing.T) {
	for _, isLoose := range []bool{false, true} {
		in := core.Input{Files: []core.File{{Path: "a.log", Size: 1}}, Loose: isLoose}
		if _, err := core.Verify(t.Context(), in, core.Options{}); err == nil || err.Error() != "a.log cannot be read: it has no Open function" {
			t.Errorf("got %v", err)
		}
	}
}

func TestAFileSystemThatCannotBeListedNamesTheCause(t *testing.T) {
	if _, err := core.FromFS(os.DirFS(filepath.Join(t.TempDir(), "missing"))); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "the folder cannot be read") {
		t.Errorf("a missing folder: got %v", err)
	}
	withoutReadLink := struct{ fs.FS }{files{"a.log": "a\n", "latest.log": "link: a.log"}.mapFS()}
	if _, err := core.FromFS(withoutReadLink); err == nil || !strings.Contains(err.Error(), "latest.log cannot be read: it is a symbolic link") {
		t.Errorf("a link: got %v", err)
	}
	if _, err := core.FromFS(fstest.MapFS{"latest.log": {Mode: fs.ModeSymlink}}); err == nil || !strings.Contains(err.Error(), "without a target") {
		t.Errorf("an empty link: got %v", err)
	}
}
