// Package overlimit makes one archive past each limit, for the tests of the command, the page and the service.
package overlimit

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Policy lowers the limits whose defaults take long to reach.
const Policy = `{"schema": "assay.policy/v1", "limits": {"files": 1000, "claims": 5000, "document_bytes": 2000000}}`

// Case is an archive past a limit.
type Case struct {
	Name, Flag string
	Data       []byte
	// Refused says that the archive gets no verdict. Otherwise it has an unread document, which alone keeps it from
	// passing.
	Refused bool
}

// Cases makes the archives.
func Cases() []Case {
	many := map[string]string{}
	for i := range 1001 {
		many[strconv.Itoa(i)] = ""
	}
	return []Case{
		{"many.zip", "--max-files", listedZip(many), true},
		{"claims.zip", "--max-claims", listedZip(map[string]string{"a.log": strings.Repeat(strings.Repeat("5a", sha256.Size)+"\n", 5000)}), true},
		{"bomb.zip", "--max-unpack-bytes", zipBomb(), true},
		{"bomb.tar.zst", "--max-unpack-bytes", tarBomb(), true},
		{"deep.zip", "--max-nesting", listedZip(map[string]string{"a.json": strings.Repeat("[", 900_000) + strings.Repeat("]", 900_000)}), false},
		{"large.zip", "--max-document-bytes", zipOf(map[string]string{"a.json": "[" + strings.Repeat("0,", 2_000_000) + "0]", "a.log": "", "SHA256SUMS": listOf(map[string]string{"a.log": ""})}), false},
	}
}

// Writing to memory cannot fail, so no error below is looked at.

func listedZip(files map[string]string) []byte {
	files["SHA256SUMS"] = listOf(files)
	return zipOf(files)
}

func listOf(files map[string]string) string {
	var list strings.Builder
	for name, content := range files {
		fmt.Fprintf(&list, "%x  %s\n", sha256.Sum256([]byte(content)), name)
	}
	return list.String()
}

func zipOf(files map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, content := range files {
		w, _ := archive.Create(name)
		_, _ = io.WriteString(w, content)
	}
	_ = archive.Close()
	return out.Bytes()
}

func zipBomb() []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "a", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	_ = archive.Close()
	return out.Bytes()
}

// tarBomb really unpacks to 64 GiB. It repeats one compressed frame of zeros.
func tarBomb() []byte {
	const frame, frames = 16 << 20, 4096
	var header bytes.Buffer
	_ = tar.NewWriter(&header).WriteHeader(&tar.Header{Name: "a", Size: frame * frames, Format: tar.FormatGNU})
	encoder, _ := zstd.NewWriter(nil)
	return append(encoder.EncodeAll(header.Bytes(), nil), bytes.Repeat(encoder.EncodeAll(make([]byte, frame), nil), frames)...)
}
