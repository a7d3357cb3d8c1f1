package core_test

import (
	"archive/tar"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/core"
	"github.com/assay-verify/assay/core/internal/input/digest"
)

func withHostDigests(bundle files) core.Input {
	in := bundle.input()
	for i, f := range in.Files {
		in.Files[i].SHA256 = func() ([32]byte, error) { return sha256.Sum256([]byte(bundle[f.Path])), nil }
	}
	return in
}

// listed adds a checksum list of all the files.
func listed(bundle files) files {
	var list strings.Builder
	for _, path := range bundle.paths() {
		fmt.Fprintf(&list, "%s  %s\n", hexDigest(digest.SHA256, bundle[path]), path)
	}
	bundle["SHA256SUMS"] = list.String()
	return bundle
}

func TestBadArchivesAreRefusedWithTheirCause(t *testing.T) {
	good := listed(files{"a.txt": strings.Repeat("alpha\n", 999), "b.txt": "beta\n"})
	flip := func(data string, at int) string { return data[:at] + string([]byte{data[at] ^ 0xff}) + data[at+1:] }
	zipped, tarred := good.zip(""), good.tar("")
	packed := gzipped(tarred)
	for _, c := range []struct {
		name, data, cause string
		limits            core.Limits
	}{
		{name: "cut.zip", data: zipped[:len(zipped)-30], cause: "cut short"},
		{name: "flipped.zip", data: flip(zipped, 60), cause: "does not read (in SHA256SUMS"},
		{name: "text.zip", data: "<html>Not found</html>", cause: "neither a zip nor a tar"},
		{name: "cut.tar", data: tarred[:2000], cause: "cut short"},
		{name: "cut-between-entries.tar", data: tarred[:1024], cause: "cut short"},
		{name: "two.tar", data: tarred + tarred, cause: "data after the end"},
		{name: "cut.tar.gz", data: packed[:len(packed)-6], cause: "cut short"},
		{name: "checksum.tar.gz", data: flip(packed, len(packed)-6), cause: "checksum"},
		{name: "twice.tar", data: good.tar("", &tar.Header{Name: "./a.txt"}), cause: "two entries named a.txt"},
		{name: "climbs.zip", data: good.zip("../"), cause: "climbs out"},
		{name: "absolute.tar", data: good.tar("/"), cause: "climbs out"},
		{name: "bomb.zip", data: zipped, cause: "--max-unpack-ratio", limits: core.Limits{UnpackRatio: 2, UnpackBytes: 1}},
		{name: "bomb.tgz", data: packed, cause: "--max-unpack-ratio", limits: core.Limits{UnpackRatio: 2, UnpackBytes: 1}},
		{name: "many.zip", data: zipped, cause: "--max-files", limits: core.Limits{Files: 2}},
	} {
		_, err := core.Verify(t.Context(), alone(c.name, c.data), core.Options{Policy: core.Policy{Limits: c.limits}})
		if refusal, ok := errors.AsType[*core.Refusal](err); !ok || !strings.Contains(refusal.Error(), c.cause) {
			t.Errorf("%s: got %v, want a refusal with %q", c.name, err, c.cause)
		}
	}
}

type failingContent struct {
	core.Content
	from int64
	err  error
}

func (f failingContent) ReadAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) > f.from {
		return 0, f.err
	}
	return f.Content.ReadAt(p, offset)
}

func TestAFaultOfTheHostIsNoRefusal(t *testing.T) {
	bundle, fault := listed(files{"a.txt": "alpha\n"}), errors.New("connection reset")
	for _, in := range []core.Input{bundle.input(), alone("b.zip", bundle.zip("")), alone("b.tgz", gzipped(bundle.tar("")))} {
		file := &in.Files[0]
		open := file.Open
		file.Open = func() (core.Content, error) {
			opened, err := open()
			return failingContent{opened, file.Size - 1, fault}, err
		}
		_, err := core.Verify(t.Context(), in, core.Options{})
		if _, refused := errors.AsType[*core.Refusal](err); refused || !errors.Is(err, fault) || !strings.Contains(err.Error(), file.Path) {
			t.Errorf("%s: got %v, want the host's error with the file's name", file.Path, err)
		}
	}
}

func TestAFileThatShrinksIsAnError(t *testing.T) {
	in := files{"a.txt": "alpha\n"}.input()
	in.Files[0].Size++
	if _, err := core.Verify(t.Context(), in, core.Options{}); err == nil || errors.Is(err, io.EOF) {
		t.Errorf("got %v, want an error about the size", err)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := core.Verify(ctx, files{"big": strings.Repeat("\x00", 8<<20)}.input(), core.Options{Progress: func(_, _ int64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestLongFilesAreReadInBlocks(t *testing.T) {
	const lines = 300_000
	result := "{}\n"
	log := strings.Repeat("step done\n", lines) + "wrote result.json sha256=" + hexDigest(digest.SHA256, result) + "\n" + strings.Repeat("x", 3<<20)
	bundle := listed(files{"run.log": log, "weights.bin": strings.Repeat("\x00\x01", 2<<20), "exact.bin": strings.Repeat("\x00", 1<<20)})
	bundle["result.json"] = result
	want := fmt.Sprintf("pass\nSHA256SUMS:1 match exact.bin\nSHA256SUMS:2 match run.log\nSHA256SUMS:3 match weights.bin\nrun.log:%d match result.json\n", lines+1)
	for _, in := range []core.Input{bundle.input(), withHostDigests(bundle), alone("b.zip", bundle.zip("")), alone("b.tar", bundle.tar(""))} {
		var done, total int64
		if got := outline(verify(t, in, core.Options{Progress: func(d, all int64) { done, total = d, all }})); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
		if done != total || total == 0 {
			t.Errorf("progress ended at %d of %d", done, total)
		}
	}
}

func TestLitterIsLeftOutUnlessItIsNamedOrIsSomethingElse(t *testing.T) {
	const finder, double = "\x00\x00\x00\x01Bud1", "\x00\x05\x16\x07"
	bundle := listed(files{"a.txt": "alpha\n", "named/.DS_Store": finder, ".git/HEAD": "ref\n"})
	bundle[".DS_Store"], bundle["._a.txt"], bundle[".git/config"], bundle["Thumbs.db"] = finder, double, "x", "results"
	for _, in := range []core.Input{bundle.input(), alone("b.tgz", gzipped(bundle.tar("wrapper/")))} {
		result, err := core.Verify(t.Context(), in, core.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if want := "qualified\nSHA256SUMS:1 match .git/HEAD\nSHA256SUMS:2 match a.txt\nSHA256SUMS:3 match named/.DS_Store\n"; outline(result.Report) != want {
			t.Errorf("got:\n%s", outline(result.Report))
		}
		if want := []string{".DS_Store", "._a.txt", ".git/"}; !slices.Equal(result.LeftOut, want) {
			t.Errorf("left out %q, want %q", result.LeftOut, want)
		}
	}
}

func TestLinksInATarAreFollowedOnlyInside(t *testing.T) {
	bundle := listed(files{"a.txt": "alpha\n", "hard.txt": "alpha\n", "sub/soft.txt": "alpha\n"})
	want := encode(t, verify(t, bundle.input(), core.Options{}))
	delete(bundle, "hard.txt")
	delete(bundle, "sub/soft.txt")
	archive := bundle.tar("",
		&tar.Header{Name: "hard.txt", Typeflag: tar.TypeLink, Linkname: "a.txt"},
		&tar.Header{Name: "sub/soft.txt", Typeflag: tar.TypeSymlink, Linkname: "../a.txt"},
		&tar.Header{Name: "outside", Typeflag: tar.TypeSymlink, Linkname: "../a.txt"})
	if got := encode(t, verify(t, alone("b.tar", archive), core.Options{})); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestAnArchiveBesideOtherFilesIsAFile(t *testing.T) {
	in := listed(files{"b.zip": files{"x": "y"}.zip("")}).input()
	in.Loose = true
	if got := outline(verify(t, in, core.Options{})); got != "pass\nSHA256SUMS:1 match b.zip\n" {
		t.Errorf("got:\n%s", got)
	}
}

func TestExpectingTheArchiveOrTheBundleCoversEveryFile(t *testing.T) {
	bundle := files{"a.txt": "alpha\n", "odd\\na\nme": "beta\n"}
	archive := bundle.zip("")
	listing := hexDigest(digest.SHA256, "alpha\n") + "  a.txt\n\\" + hexDigest(digest.SHA256, "beta\n") + `  odd\\na\nme` + "\n"
	for hashed, in := range map[string]core.Input{archive: alone("b.zip", archive), listing: bundle.input()} {
		r := verify(t, in, core.Options{Policy: core.Policy{Expect: []string{hexDigest(digest.SHA256, hashed)}}})
		if r.Verdict != core.Pass || r.Bundle.Covered != 2 {
			t.Errorf("got %s with %d covered", r.Verdict, r.Bundle.Covered)
		}
	}
}

func TestAnExpectedDigestDoesNotCoverAnAddedFile(t *testing.T) {
	bundle := files{"a.txt": "alpha\n"}
	added := files{"note.txt": "later\n"}.input().Files[0]
	added.Added = true
	for _, digest := range []string{hexDigest(digest.SHA256, bundle.tar("wrapper/")), verify(t, bundle.input(), core.Options{}).Bundle.Digest} {
		in := alone("b.tar", bundle.tar("wrapper/"))
		in.Files = append(in.Files, added)
		r := verify(t, in, core.Options{Policy: core.Policy{Expect: []string{digest}}})
		if r.Verdict != core.Qualified || r.Files[0].Path != "a.txt" || !r.Files[0].Covered || r.Files[1].Covered {
			t.Errorf("got %s with %+v", r.Verdict, r.Files)
		}
	}
}
