package core_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/assay-verify/assay/core"
)

func zipOf(bundle files, header func(name string) *zip.FileHeader) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, path := range bundle.paths() {
		must(must(w.CreateHeader(header(path))).Write([]byte(bundle[path])))
	}
	_ = w.Close()
	return out.String()
}

func TestZipsOfOtherSystemsGiveTheFoldersReport(t *testing.T) {
	bundle := listed(files{"sub/größe.txt": "a"})
	want := encode(t, verify(t, bundle.input(), core.Options{}))
	withUnicodeName := func(stored, checked, name string) *zip.FileHeader {
		field := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len(name)), 0, 1}, crc32.ChecksumIEEE([]byte(checked)))
		return &zip.FileHeader{Name: stored, NonUTF8: true, Extra: append(field, name...)}
	}
	littered := files{"__MACOSX/run/._SHA256SUMS": "\x00\x05\x16\x07", ".DS_Store": "\x00\x00\x00\x01Bud1", "run/sub/Thumbs.db": "\xd0\xcf\x11\xe0", "run/sub/": ""}
	for path, content := range bundle {
		littered["run/"+path] = content
	}
	for kind, archive := range map[string]string{
		"Finder": littered.zip(""),
		"Compress-Archive": zipOf(bundle, func(name string) *zip.FileHeader {
			return &zip.FileHeader{Name: `run\` + strings.ReplaceAll(name, "/", `\`)}
		}),
		"CP437": zipOf(bundle, func(name string) *zip.FileHeader {
			return &zip.FileHeader{Name: must(charmap.CodePage437.NewEncoder().String(name)), NonUTF8: true}
		}),
		"field 0x7075": zipOf(bundle, func(name string) *zip.FileHeader {
			stored := strings.ReplaceAll(name, "öß", "__")
			return withUnicodeName(stored, stored, name)
		}),
		"a stale field 0x7075": zipOf(bundle, func(name string) *zip.FileHeader { return withUnicodeName(name, "old", "old") }),
	} {
		if got := encode(t, verify(t, alone("a.zip", archive), core.Options{})); got != want {
			t.Errorf("%s gives:\n%s", kind, got)
		}
	}
}

func TestALimitIsRefusedBeforeTheRestIsRead(t *testing.T) {
	folders := make([]*tar.Header, 10_000)
	for i := range folders {
		folders[i] = &tar.Header{Name: "folder/", Typeflag: tar.TypeDir}
	}
	two, limits := files{"a": "a", "b": strings.Repeat("b", 100_000)}, core.Limits{Files: 1, UnpackRatio: 1, UnpackBytes: 1000}
	unopened := two.input()
	for i := range unopened.Files {
		unopened.Files[i].Open = func() (core.Content, error) { return nil, errors.New("it was opened") }
	}
	for want, inputs := range map[string][]core.Input{
		"--max-files":        {unopened, alone("a.zip", two.zip("")), alone("a.tar", two.tar(""))},
		"--max-unpack-bytes": {alone("a.zip", files{"b": two["b"]}.zip("")), alone("a.tgz", gzipped(files{"a": "a"}.tar("", folders...)))},
		"no system can":      {alone("a.tar", files{strings.Repeat("a/", 3000) + "a": "a"}.tar(""))},
	} {
		for _, in := range inputs {
			_, err := core.Verify(t.Context(), in, core.Options{Policy: core.Policy{Limits: limits}})
			if _, isRefusal := errors.AsType[*core.Refusal](err); !isRefusal || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want a refusal with %q", in.Files[0].Path, err, want)
			}
		}
	}
}
