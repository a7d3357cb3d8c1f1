package main

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/assay-verify/assay/cmd/assay/internal/disk"
	"github.com/assay-verify/assay/core"

	"github.com/assay-verify/assay/internal/testkit/tools"
)

// These tests make their input with the real tools.

func shell(t *testing.T, folder, script string) string {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "LC_ALL=C.UTF-8", "GIT_CONFIG_GLOBAL=/dev/null")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func writeFiles(t testing.TB, contents map[string]string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "run")
	for name, content := range contents {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func reportOn(t *testing.T, path string) *core.Report {
	t.Helper()
	result, err := core.Verify(t.Context(), must(disk.List([]string{path})).Input, core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Report
}

func TestListsOfRealTools(t *testing.T) {
	for _, command := range []string{
		"sha256sum", "sha256sum -b", "sha256sum --tag", "sha256sum -z", "sha256sum --tag -z", "rhash --md5 --sha256", "sha512sum", "sha384sum", "sha224sum", "sha1sum", "md5sum", "cksum -a sha256",
		"openssl dgst -sha256", "openssl dgst -sha512 -r", "rhash --sha256", "rhash --sha256 --bsd", "rhash --sha256 --simple --uppercase", "hashdeep -l", "hashdeep -c sha256", "sha256deep -l",
	} {
		t.Run(command, func(t *testing.T) {
			tools.Need(t, strings.Fields(command)[0])
			folder := writeFiles(t, map[string]string{"a, (b).json": "{}", "sub/δ 100%+.log": "log", "empty": "", "Makefile": "all:"})
			shell(t, folder, "find . -type f -exec "+command+" {} + >../list; mv ../list CHECKSUMS")
			if r := reportOn(t, folder); r.Verdict != core.Pass {
				t.Errorf("%s for\n%s", r.Headline, shell(t, folder, "cat CHECKSUMS"))
			}
			if shell(t, folder, "echo edited >Makefile"); reportOn(t, folder).Verdict != core.Fail {
				t.Error("an edit does not fail")
			}
		})
	}
}

func TestAssayAgreesWithSHA256sum(t *testing.T) {
	if testing.Short() {
		t.Skip("300 random lists take too long for a short run")
	}
	tools.Need(t, "sha256sum")
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "B", ".txt", " ", "  ", "*", `\`, `\n`, "\n", "\r", "\t", "(", ")", " = ", "#", " # ", ";", ",", "|", `"`, "'", "- ", "12 ", "é", "e\u0301", "\xe9", "%20", "...", ":", "~", "sha256"}
	for range 300 {
		contents := map[string]string{}
		for i := range 1 + random.IntN(4) {
			name := []string{"", "sub/"}[random.IntN(2)]
			for range 1 + random.IntN(5) {
				name += pieces[random.IntN(len(pieces))]
			}
			if strings.TrimSpace(name) == "" { // such a line is unread
				name += "a"
			}
			contents[name] = fmt.Sprint("content ", i)
		}
		folder, names := writeFiles(t, contents), slices.Sorted(maps.Keys(contents))
		hash := exec.Command("sha256sum", append([]string{[]string{"-t", "-b", "--tag"}[random.IntN(3)], "--"}, names...)...)
		hash.Dir = folder
		list := must(hash.Output())
		if random.IntN(3) == 0 {
			list = bytes.ReplaceAll(list, []byte("\n"), []byte("\r\n"))
		}
		edited := filepath.Join(folder, names[random.IntN(len(names))])
		err := os.WriteFile(filepath.Join(folder, "SHA256SUMS"), list, 0o600)
		if random.IntN(2) == 0 {
			err = errors.Join(err, os.WriteFile(edited, []byte("edited"), 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
		want := shell(t, folder, "sha256sum --strict --status -c SHA256SUMS && printf pass || printf fail")
		if r := reportOn(t, folder); string(r.Verdict) != want {
			t.Errorf("%q: sha256sum says %s, and assay %s: %+v", list, want, r.Verdict, r.Claims)
		}
	}
}

func TestArchivesOfRealToolsGiveTheFoldersReport(t *testing.T) {
	if testing.Short() {
		t.Skip("packing with each archiver takes too long for a short run")
	}
	// Blocks that come again after more than 32 KiB are what Deflate64 is for.
	block := make([]byte, 50_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(block)
	folder := writeFiles(t, map[string]string{"größe 日本.txt": "a", strings.Repeat("long/", 60) + "name.txt": "b", "empty": "", "weights.bin": strings.Repeat(string(block), 30)})
	shell(t, folder, `ln weights.bin linked.bin; dd if=/dev/null of=sparse.bin bs=1024 seek=3000; echo end >>sparse.bin; mkdir nothing
		find . -type f -exec sha256sum {} + >../list; mv ../list SHA256SUMS`)
	want := reportOn(t, folder)
	for _, c := range [][2]string{
		{"zip", "zip -qr a.zip run"}, {"zip", "zip -qr - run | cat >a.zip"}, {"zip", "zip -qr -fz a.zip run"}, {"zip", "zip -qr -Z bzip2 a.zip run"},
		{"7z", "7z a -tzip -mm=Deflate64 a.zip run"}, {"7z", "7z a -ttar a.tar run"},
		{"bsdtar", "bsdtar -a -cf a.zip run"}, {"bsdtar", "bsdtar -czf - run | cat >a.tgz"}, {"bsdtar", "bsdtar -cjf - run | cat >a"}, {"bsdtar", "bsdtar -cJf - run | cat >a"},
		{"bsdtar", "bsdtar --zstd -cf - run | cat >a"}, {"bsdtar", "bsdtar --format pax -cf a.zip run"},
		{"tar", "tar -C run -Scf a.tar ."}, {"tar", "tar --format=posix -Sczf a.tar ./run"},
		{"gzip", "tar -cf t run; (head -c 5000 t | gzip; tail -c +5001 t | gzip) >a.tar.gz; rm t"},
		{"git", "export GIT_DIR=g GIT_WORK_TREE=run; git init -q; git add -A; git -c user.name=a -c user.email=a@example.com commit -qm a; git archive --prefix=run/ -o a.tgz HEAD"},
		{"git", "export GIT_DIR=g GIT_WORK_TREE=run; git init -q; git add -A; git archive -o a.zip $(git write-tree)"},
	} {
		t.Run(c[1], func(t *testing.T) {
			tools.Need(t, c[0])
			shell(t, filepath.Dir(folder), "rm -rf a a.* g; "+c[1])
			if got := reportOn(t, must(filepath.Glob(filepath.Dir(folder) + "/a*"))[0]); want.Verdict != core.Pass || !reflect.DeepEqual(got, want) {
				t.Errorf("%s\n%+v", got.Headline, got.Files)
			}
		})
	}
}

func TestACheckoutWithAutoCRLFIsExplained(t *testing.T) {
	tools.Need(t, "git")
	folder := writeFiles(t, map[string]string{"a.log": "a\nb\n"})
	shell(t, folder, "sha256sum a.log >SHA256SUMS; git init -q; git add -A; rm a.log SHA256SUMS; git -c core.autocrlf=true checkout-index -a")
	if r := reportOn(t, folder); r.Bundle.Files != 2 || r.Claims[0].Cause != "line-endings" {
		t.Errorf("%+v", r)
	}
}
